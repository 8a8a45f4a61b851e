package dev.ferroblas.mllib.rows;

import dev.ferroblas.mllib.patch.UseCount;

/** {@link OuterProducts} on behalf of one replacement, whose uses and time they count as. */
public final class CountedProducts {
  private final UseCount uses;
  private final Runnable tooNarrow;
  private final Runnable unsuited;

  public CountedProducts(UseCount uses) {
    this.uses = uses;
    tooNarrow =
        uses.declining("there are fewer than " + OuterProducts.LEAST_FEATURES + " features");
    unsuited = uses.declining("rows are short and sparse, or not finite, or the heap has no room");
  }

  /** Returns false, with the triangle unchanged, if Spark's own code should add this row. */
  public boolean add(double weight, Entries row, double[] triangle) {
    uses.enter(8L * row.values.length);
    boolean isAdded = OuterProducts.add(weight, row, triangle);
    uses.leave();
    if (isAdded) {
      uses.count();
    } else if (row.size < OuterProducts.LEAST_FEATURES) {
      tooNarrow.run();
    } else if (weight != 0 && row.countNonZero() > 0) {
      unsuited.run();
    }
    return isAdded;
  }

  public void flush() {
    uses.enter(Long.MAX_VALUE);
    OuterProducts.flush();
    uses.leave();
  }
}
