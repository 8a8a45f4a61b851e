package dev.ferroblas.examples.hadoop;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up the terms of one block of the product. It calls no BLAS, so it claims no GPU. */
public final class SummingReducer extends Reducer<Text, Block, Text, Block> {
  @Override
  protected void reduce(Text place, Iterable<Block> terms, Context context)
      throws IOException, InterruptedException {
    Block sum = null;
    for (Block term : terms) {
      if (sum == null) {
        sum = new Block(term.firstRow, term.firstColumn, term.rows, term.columns);
      }
      for (int i = 0; i < sum.values.length; i++) {
        sum.values[i] += term.values[i];
      }
    }
    context.write(place, sum);
  }
}
