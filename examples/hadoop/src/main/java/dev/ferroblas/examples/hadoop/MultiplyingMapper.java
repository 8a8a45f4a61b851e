package dev.ferroblas.examples.hadoop;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.stats.CallTotals;
import dev.ludovic.netlib.blas.BLAS;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Takes a block A(i,k), and for each block B(k,j) emits their product, a term of C(i,j). */
public final class MultiplyingMapper extends Mapper<Text, Block, Text, Block> {
  /** The configuration's key for the folder of B. */
  static final String RIGHT_FACTOR = "blockproduct.right";

  static final String TASKS_BY_BACKEND = "Map tasks by backend";
  static final String CALLS_BY_TIER = "dgemm calls by tier";

  private StoredMatrix right;

  @Override
  protected void setup(Context context) {
    Configuration conf = context.getConfiguration();
    // Hadoop carries the job's configuration to every task; ferroblas reads system properties.
    conf.getPropsWithPrefix("ferroblas.")
        .forEach((key, value) -> System.setProperty("ferroblas." + key, value));
    Ferroblas.install();

    right = new StoredMatrix(conf, new Path(conf.get(RIGHT_FACTOR)));
    // In the local runner, this JVM's statistics include earlier tasks.
    countCalls(context, -1);
  }

  @Override
  protected void map(Text place, Block a, Context context)
      throws IOException, InterruptedException {
    try (SequenceFile.Reader panel = right.openPanel(a.firstColumn)) {
      Block b = new Block();
      while (panel.next(new Text(), b)) {
        Block term = multiply(a, b);
        context.write(term.place(), term);
      }
    }
  }

  @Override
  protected void cleanup(Context context) {
    context.getCounter(TASKS_BY_BACKEND, Ferroblas.backend()).increment(1);
    countCalls(context, 1);
  }

  private static Block multiply(Block a, Block b) {
    int m = a.rows;
    int n = b.columns;
    int k = a.columns;
    Block c = new Block(a.firstRow, b.firstColumn, m, n);
    BLAS.getInstance().dgemm("N", "N", m, n, k, 1, a.values, m, b.values, k, 0, c.values, m);
    return c;
  }

  private static void countCalls(Context context, int sign) {
    for (CallTotals totals : Ferroblas.statistics()) {
      if (totals.routine().equals("dgemm")) {
        String tier = totals.tier().name().toLowerCase(Locale.ROOT);
        context.getCounter(CALLS_BY_TIER, tier).increment(sign * totals.calls());
      }
    }
  }
}
