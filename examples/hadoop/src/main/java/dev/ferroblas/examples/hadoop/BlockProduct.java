package dev.ferroblas.examples.hadoop;

import dev.ferroblas.examples.hadoop.StoredMatrix.Panels;
import java.io.IOException;
import java.util.Random;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** A MapReduce job that multiplies two random matrices block by block, and checks the product. */
public final class BlockProduct extends Configured implements Tool {
  private static final String USAGE =
      "usage: hadoop jar block-product.jar [-D ferroblas.backend=NAME] [ORDER [BLOCK_ORDER]]";
  private static final int DEFAULT_ORDER = 2000;
  private static final int DEFAULT_BLOCK_ORDER = 1024;

  /** A block's bytes must fit in one array. */
  private static final int LARGEST_BLOCK_ORDER = 16_000;

  private static final double TOLERANCE = 1e-12;

  /** Exits with 1 if the job fails or the product is wrong, and with 2 for bad arguments. */
  public static void main(String[] args) throws Exception {
    int status = ToolRunner.run(new BlockProduct(), args);
    if (status != 0) {
      System.exit(status);
    }
  }

  @Override
  public int run(String[] args) throws IOException, InterruptedException, ClassNotFoundException {
    int order = args.length > 0 ? parseOrder(args[0]) : DEFAULT_ORDER;
    int blockOrder = args.length > 1 ? parseOrder(args[1]) : DEFAULT_BLOCK_ORDER;
    if (args.length > 2 || order < 1 || blockOrder < 1 || blockOrder > LARGEST_BLOCK_ORDER) {
      System.err.println(USAGE);
      System.err.println("Orders are positive; a block's is at most " + LARGEST_BLOCK_ORDER + ".");
      return 2;
    }
    FileSystem files = FileSystem.get(getConf());
    Path work = files.makeQualified(new Path("block-product-" + UUID.randomUUID()));
    try {
      return multiplyAndCheck(work, order, blockOrder) ? 0 : 1;
    } finally {
      files.delete(work, true);
    }
  }

  /** Zero if malformed. */
  private static int parseOrder(String text) {
    return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
  }

  private boolean multiplyAndCheck(Path work, int order, int blockOrder)
      throws IOException, InterruptedException, ClassNotFoundException {
    StoredMatrix a = new StoredMatrix(getConf(), new Path(work, "a"));
    StoredMatrix b = new StoredMatrix(getConf(), new Path(work, "b"));
    StoredMatrix c = new StoredMatrix(getConf(), new Path(work, "c"));
    Random random = new Random(1);
    a.fill(order, blockOrder, Panels.COLUMNS, random);
    b.fill(order, blockOrder, Panels.ROWS, random);

    Job job = job(a, b, c);
    if (!job.waitForCompletion(true)) {
      System.err.println("The job failed.");
      return false;
    }
    Counters counters = job.getCounters();
    print(counters, MultiplyingMapper.TASKS_BY_BACKEND);
    print(counters, MultiplyingMapper.CALLS_BY_TIER);

    // Freivalds' test. No element of x is near zero, so a wrong element of C cannot hide.
    double[] x = random.doubles(order, 1, 2).toArray();
    double difference = relativeDifference(c.times(x), a.times(b.times(x)));
    boolean right = difference <= TOLERANCE;
    System.out.printf(
        "The product of order %d is %s: Cx and A(Bx) differ by %.0e, limit %.0e%n",
        order, right ? "right" : "WRONG", difference, TOLERANCE);
    return right;
  }

  private Job job(StoredMatrix a, StoredMatrix b, StoredMatrix c) throws IOException {
    Job job = Job.getInstance(getConf(), "block product");
    Configuration conf = job.getConfiguration();
    conf.set(MultiplyingMapper.RIGHT_FACTOR, b.folder().toString());
    conf.setIfUnset("ferroblas.stats", "true"); // the counters of tiers come from the statistics
    job.setJarByClass(BlockProduct.class);
    job.setInputFormatClass(SequenceFileInputFormat.class);
    SequenceFileInputFormat.addInputPath(job, a.folder());
    job.setMapperClass(MultiplyingMapper.class);
    job.setReducerClass(SummingReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Block.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    SequenceFileOutputFormat.setOutputPath(job, c.folder());
    return job;
  }

  private static void print(Counters counters, String group) {
    StringBuilder line = new StringBuilder(group + ":");
    for (Counter counter : counters.getGroup(group)) {
      line.append(' ').append(counter.getName()).append('=').append(counter.getValue());
    }
    System.out.println(line);
  }

  private static double relativeDifference(double[] actual, double[] expected) {
    double difference = 0;
    double largest = 0;
    for (int i = 0; i < actual.length; i++) {
      difference = Math.max(difference, Math.abs(actual[i] - expected[i]));
      largest = Math.max(largest, Math.abs(expected[i]));
    }
    return difference / largest;
  }
}
