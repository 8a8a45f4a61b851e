package dev.ferroblas.mllib.als;

import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.rows.RowBatch;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import org.apache.spark.ml.recommendation.ALS.NormalEquation;
import org.netlib.util.intW;

/**
 * Normal equations that gather their ratings before summing them. They are local to one method, so
 * they are never serialised.
 */
@SuppressWarnings("serial")
@ReliesOn(
    type = "ml.recommendation.ALS$NormalEquation",
    methods = {"<init>", "add", "copyToDouble", "merge", "reset"})
@ReliesOn(type = "ml.recommendation.ALS$CholeskySolver", methods = "solve")
@ReliesOn(
    type = "mllib.linalg.CholeskyDecomposition$",
    methods = {"solve", "checkReturnValue"})
final class BatchedNormalEquation extends NormalEquation {
  /** Up to this condition number, the dual system's answer has Spark's single-precision digits. */
  private static final double WORST_CONDITION = 1e7;

  /** With fewer ratings, all their products take no longer than a triangle of them. */
  private static final int TRIANGLE_FROM = 32;

  private final int rank;
  private final RowBatch batch;
  private final double[] targets;
  private final double[] solution;
  private final intW info = new intW(0);
  private double[] products = {};
  private boolean areSumsZero = true;

  private BatchedNormalEquation(int rank, RowBatch batch) {
    super(rank);
    this.rank = rank;
    this.batch = batch;
    targets = new double[batch.capacity];
    solution = new double[rank];
  }

  /** Spark's own, if the heap has no room for these. */
  static NormalEquation of(int rank) {
    // A rating's factors in single precision, and its column of the dual system.
    RowBatch batch = RowBatch.of(rank, (long) (Float.BYTES + Double.BYTES) * rank);
    return batch == null ? new NormalEquation(rank) : new BatchedNormalEquation(rank, batch);
  }

  @Override
  public NormalEquation add(float[] factor, double target, double weight) {
    if (!(weight > 0) || factor.length != rank) {
      areSumsZero = false;
      return super.add(factor, target, weight);
    }
    if (batch.isFull()) {
      flush();
    }
    targets[batch.count()] = target;
    batch.add(factor, weight);
    return this;
  }

  @Override
  public NormalEquation merge(NormalEquation other) {
    areSumsZero = false;
    return super.merge(other);
  }

  @Override
  public void reset() {
    if (!areSumsZero) {
      super.reset();
    }
    areSumsZero = true;
    batch.clear();
  }

  /** Of {@link #flush}, in operations. */
  long cost() {
    return (long) rank * rank * (batch.count() + 1);
  }

  /** Adds the gathered ratings to the sums that a solver reads. */
  void flush() {
    batch.addOuterProducts(batch.weights, 0, ata());
    int lead = Math.max(rank, 1);
    Blas.dgemv("N", rank, batch.count(), 1, batch.rows(), 0, lead, targets, 0, 1, 1, atb(), 0, 1);
    areSumsZero = false;
    batch.clear();
  }

  /**
   * With fewer ratings than the rank, Y (Y'Y + lambda)^-1 b is the same answer from a smaller
   * system. Null, with nothing changed, where that does not apply.
   */
  float[] solveDual(double lambda) {
    int count = batch.count();
    if (!areSumsZero || count == 0 || count >= rank) {
      return null;
    }
    if (products.length < count * count) {
      products = new double[count * count];
    }
    double[] factors = batch.rows();
    if (count < TRIANGLE_FROM) {
      Blas.dgemm(
          "T", "N", count, count, rank, 1, factors, 0, rank, factors, 0, rank, 0, products, 0,
          count);
    } else {
      Blas.dsyrk("U", "T", count, rank, 1, factors, 0, rank, 0, products, 0, count);
    }
    double trace = 0;
    boolean isPlain = true;
    for (int i = 0; i < count; i++) {
      trace += products[i * (count + 1)];
      products[i * (count + 1)] += lambda;
      isPlain &= batch.weights[i] == 1 && Double.isFinite(targets[i]);
    }
    if (!(isPlain && trace < WORST_CONDITION * lambda && Double.isFinite(lambda))) {
      return null;
    }
    Lapack.dposv("U", count, 1, products, 0, count, targets, 0, count, info);
    Blas.dgemv("N", rank, count, 1, factors, 0, rank, targets, 0, 1, 0, solution, 0, 1);
    float[] rounded = new float[rank];
    for (int i = 0; i < rank; i++) {
      rounded[i] = (float) solution[i];
    }
    batch.clear();
    return rounded;
  }
}
