package dev.ferroblas.mllib.lda;

import breeze.linalg.DenseMatrix;
import breeze.linalg.DenseVector;
import breeze.linalg.Vector;
import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.mllib.rows.TaskLocal;
import dev.ferroblas.routines.Blas;
import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.immutable.List;
import scala.runtime.LongRef;

/** Online LDA: each document's topics on plain arrays, and a vectorised digamma. */
@Replaces(name = "lda", estimators = "ml.clustering.LDA")
final class LdaHooks {
  private static final String OPTIMIZER = "mllib.clustering.OnlineLDAOptimizer";

  private static final TaskLocal<TopicInference> INFERENCE = new TaskLocal<>(TopicInference::new);

  private LdaHooks() {}

  @Around(type = OPTIMIZER, method = "submitMiniBatch", inLambda = true)
  static void learnDocument(
      MethodHandle original,
      LongRef documents,
      Broadcast<DenseMatrix<?>> topics,
      Vector<Object> prior,
      double shape,
      int k,
      long seed,
      int partition,
      DenseMatrix<?> sums,
      Option<DenseVector<?>> logarithmSums,
      Tuple2<?, org.apache.spark.mllib.linalg.Vector> document)
      throws Throwable {
    TopicInference inference = INFERENCE.get();
    Entries words = Entries.of(document._2());
    if (inference == null
        || !inference.infer(words, topics.value(), prior, shape, seed + partition)) {
      original.invokeExact(
          documents, topics, prior, shape, k, seed, partition, sums, logarithmSums, document);
      return;
    }
    documents.elem++;
    // Spark has just made both, so they are laid out plainly.
    inference.addShares(words, (double[]) sums.data());
    if (logarithmSums.isDefined()) {
      double[] logarithms = new double[k];
      TopicInference.dirichlet("L", inference.mixture(), logarithms);
      Blas.daxpy(k, 1, logarithms, 0, 1, (double[]) logarithmSums.get().data(), 0, 1);
    }
  }

  /** For {@code transform} and the likelihood. */
  @Around(type = OPTIMIZER + "$", method = "variationalTopicInference")
  static Object inferTopics(
      MethodHandle original,
      Object companion,
      List<Integer> ids,
      double[] counts,
      DenseMatrix<?> topics,
      Vector<Object> prior,
      double shape,
      int k,
      long seed)
      throws Throwable {
    TopicInference inference = INFERENCE.get();
    int[] indices = new int[ids.length()];
    scala.collection.Iterator<Integer> each = ids.iterator();
    for (int entry = 0; entry < indices.length; entry++) {
      indices[entry] = each.next();
    }
    Entries words = new Entries(topics.rows(), indices, counts);
    if (inference == null || !inference.infer(words, topics, prior, shape, seed)) {
      return original.invokeExact(companion, ids, counts, topics, prior, shape, k, seed);
    }
    double[] shares = new double[k * counts.length];
    inference.addShares(new Entries(counts.length, null, counts), shares);
    Object mixture = new org.apache.spark.mllib.linalg.DenseVector(inference.mixture()).asBreeze();
    return new Tuple3<>(mixture, matrix(k, counts.length, shares), ids);
  }

  /** Of the Dirichlet variable that each row describes. */
  @Around(type = "mllib.clustering.LDAUtils$", method = "dirichletExpectation")
  static Object meanLogarithms(MethodHandle original, Object companion, DenseMatrix<?> parameters)
      throws Throwable {
    int rows = parameters.rows();
    int columns = parameters.cols();
    double[] result = new double[rows * columns];
    double[] row = new double[columns];
    for (int i = 0; i < rows; i++) {
      TopicInference.copyRow(parameters, i, row, 0);
      if (!TopicInference.areFiniteFrom(Double.MIN_NORMAL, row)) {
        return original.invokeExact(companion, parameters);
      }
      TopicInference.dirichlet("L", row, row);
      Blas.dcopy(columns, row, 0, 1, result, i, rows);
    }
    return matrix(rows, columns, result);
  }

  private static Object matrix(int rows, int columns, double[] values) {
    return new org.apache.spark.mllib.linalg.DenseMatrix(rows, columns, values).asBreeze();
  }
}
