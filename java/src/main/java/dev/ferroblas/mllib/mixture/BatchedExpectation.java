package dev.ferroblas.mllib.mixture;

import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.DoubleProducts;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.mllib.rows.HeapShare;
import dev.ferroblas.mllib.rows.RowBatch;
import dev.ferroblas.routines.Blas;
import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.clustering.ExpectationAggregator;
import org.apache.spark.ml.impl.Utils;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.stat.distribution.MultivariateGaussian;
import scala.Tuple2;
import scala.Tuple3;

/**
 * A partition's sums. Rows are gathered, and added before each reading. This object is never
 * serialised.
 */
@SuppressWarnings("serial")
@ReliesOn(
    type = "ml.clustering.ExpectationAggregator",
    methods = {"<init>", "add", "count", "logLikelihood", "weights", "means", "covs", "gaussians"})
@ReliesOn(
    type = "ml.stat.distribution.MultivariateGaussian",
    methods = {"pdf", "logpdf", "tuple"})
@ReliesOn(type = "ml.linalg.BLAS$", methods = "spr")
final class BatchedExpectation extends ExpectationAggregator {
  private static final UseCount USES = new UseCount(MixtureHooks.class);
  private static final Runnable NO_ROOM = USES.declining("the heap has no room for its buffers");
  private static final Runnable SPARSE = USES.declining("rows are mostly zero");
  private static final MethodHandle GAUSSIANS =
      SparkMembers.method(ExpectationAggregator.class, "gaussians");

  /** A matrix that whitens, the logarithm of the density at the mean, and the whitened mean. */
  private static final MethodHandle CONSTANTS =
      SparkMembers.method(MultivariateGaussian.class, "tuple");

  private final int features;
  private final double[] priors;
  private final RowBatch batch;
  private final Whitening[] whitenings;

  /** A column for each component: first its densities, then its shares of the rows. */
  private final double[] shares;

  private final double[] rowSums;

  private long count;
  private double logLikelihood;

  private BatchedExpectation(
      RowBatch batch,
      int features,
      Broadcast<double[]> weights,
      Broadcast<Tuple2<DenseVector, DenseVector>[]> gaussians) {
    super(features, weights, gaussians);
    this.features = features;
    priors = weights.value();
    this.batch = batch;
    whitenings = new Whitening[priors.length];
    shares = new double[batch.capacity * priors.length];
    rowSums = new double[features * priors.length];
  }

  /** Spark's own, if the heap has no room for these. */
  static ExpectationAggregator of(
      int features,
      Broadcast<double[]> weights,
      Broadcast<Tuple2<DenseVector, DenseVector>[]> gaussians) {
    int components = weights.value().length;
    boolean hasRoom = HeapShare.ofTask().holds(components * Whitening.bytes(features));
    RowBatch batch = hasRoom ? RowBatch.of(features, (long) Double.BYTES * components) : null;
    if (batch == null) {
      NO_ROOM.run();
      return new ExpectationAggregator(features, weights, gaussians);
    }
    return new BatchedExpectation(batch, features, weights, gaussians);
  }

  @Override
  public ExpectationAggregator add(Tuple2<Vector, Object> instance) {
    Vector row = instance._1();
    if (row == null
        || row.size() != features
        || row.numActives() <= features / RowBatch.SPARSE_FROM) {
      SPARSE.run();
      return super.add(instance);
    }
    batch.add(Entries.of(row), instance._2$mcD$sp());
    if (batch.isFull()) {
      flush();
    }
    return this;
  }

  @Override
  public long count() {
    flush();
    return super.count() + count;
  }

  @Override
  public double logLikelihood() {
    flush();
    return super.logLikelihood() + logLikelihood;
  }

  @Override
  public double[] weights() {
    flush();
    return super.weights();
  }

  @Override
  public DenseVector[] means() {
    flush();
    return super.means();
  }

  @Override
  public DenseVector[] covs() {
    flush();
    return super.covs();
  }

  private void flush() {
    int gathered = batch.count();
    if (gathered == 0) {
      return;
    }
    USES.count();
    USES.enter(Long.MAX_VALUE);
    for (int component = 0; component < priors.length; component++) {
      findDensities(component);
    }
    for (int row = 0; row < gathered; row++) {
      double density = 0;
      for (int at = row; at < priors.length * gathered; at += gathered) {
        density += shares[at];
      }
      logLikelihood += Math.log(density) * batch.weights[row];
      for (int component = 0, at = row; component < priors.length; component++, at += gathered) {
        shares[at] = shares[at] / density * batch.weights[row];
        super.weights()[component] += shares[at];
      }
    }
    DoubleProducts.multiply(
        "N",
        "N",
        features,
        priors.length,
        gathered,
        1,
        batch.rows(),
        0,
        features,
        shares,
        0,
        gathered,
        0,
        rowSums,
        0,
        features);
    for (int component = 0; component < priors.length; component++) {
      Blas.daxpy(
          features, 1, rowSums, component * features, 1, super.means()[component].values(), 0, 1);
      batch.addOuterProducts(shares, component * gathered, super.covs()[component].values());
    }
    count += gathered;
    batch.clear();
    USES.leave();
  }

  private void findDensities(int component) {
    int gathered = batch.count();
    Tuple3<?, ?, ?> constants = constantsOf(component);
    if (whitenings[component] == null) {
      whitenings[component] =
          new Whitening((DenseMatrix) constants._1(), ((DenseVector) constants._3()).values());
    }
    int first = component * gathered;
    whitenings[component].squaredDistances(batch.rows(), gathered, shares, first);
    double logPeak = (Double) constants._2();
    for (int at = first; at < first + gathered; at++) {
      shares[at] = Utils.EPSILON() + priors[component] * Math.exp(logPeak - 0.5 * shares[at]);
    }
  }

  private Tuple3<?, ?, ?> constantsOf(int component) {
    try {
      MultivariateGaussian[] all =
          (MultivariateGaussian[]) GAUSSIANS.invokeExact((ExpectationAggregator) this);
      return (Tuple3<?, ?, ?>) CONSTANTS.invokeExact(all[component]);
    } catch (Throwable sparks) {
      throw SparkMembers.<RuntimeException>unchecked(sparks);
    }
  }
}
