package dev.ferroblas.mllib.scoring;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.mllib.rows.FeatureTable;
import dev.ferroblas.mllib.rows.TaskLocal;
import dev.ferroblas.routines.Blas;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.SparseMatrix;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;

/**
 * Linear models' scores of sparse rows, with Spark's bits. A model of hashed text is sparse itself,
 * and Spark then walks along all of it for each row.
 */
@Replaces(
    name = "sparse-scoring",
    estimators = {
      "ml.classification.LogisticRegression",
      "ml.classification.NaiveBayes",
      "ml.regression.LinearRegression"
    })
@ReliesOn(
    type = "ml.linalg.BLAS$",
    methods = {"gemv", "gemvImpl", "dot"})
final class ScoringHooks {
  private static final String LOGISTIC = "ml.classification.LogisticRegressionModel";
  private static final String BAYES = "ml.classification.NaiveBayesModel";
  private static final String GEMV = "ml.linalg.BLAS$.gemv";
  private static final String DOT = "ml.linalg.BLAS$.dot";

  /** A smaller model is in the cache, and quickly walked. */
  private static final int LEAST_VALUES = 256;

  /** With fewer classes, a column of the table saves no more than a call of ours costs. */
  private static final int LEAST_DENSE_ROWS = 4;

  private static final UseCount USES = new UseCount(ScoringHooks.class);

  /** By the array of a model's values, which no task changes. */
  private static final TaskLocal<Map<double[], FeatureTable>> TABLES =
      new TaskLocal<>(WeakHashMap::new);

  private ScoringHooks() {}

  @AtCall(type = LOGISTIC, method = "margins", inLambda = true, call = GEMV)
  @AtCall(type = BAYES, method = "multinomialCalculation", call = GEMV)
  @AtCall(type = BAYES, method = "bernoulliCalculation", call = GEMV)
  static void margins(
      MethodHandle original,
      Object blas,
      double alpha,
      Matrix model,
      Vector row,
      double beta,
      DenseVector margins)
      throws Throwable {
    boolean suits =
        row instanceof SparseVector
            && model.isTransposed()
            && alpha == 1
            && beta == 1
            && margins.size() == model.numRows();
    double[] product = null;
    if (suits && model instanceof SparseMatrix) {
      SparseMatrix sparse = (SparseMatrix) model;
      product =
          times(
              sparse.values(),
              row,
              () ->
                  new FeatureTable(
                      model.numRows(), model.numCols(), sparse.colPtrs(), sparse.rowIndices()));
    } else if (suits && model.numRows() >= LEAST_DENSE_ROWS) {
      product =
          times(
              ((DenseMatrix) model).values(),
              row,
              () -> new FeatureTable(model.numRows(), model.numCols()));
    }
    if (product == null) {
      original.invokeExact(blas, alpha, model, row, beta, margins);
    } else {
      Blas.daxpy(product.length, 1, product, 0, 1, margins.values(), 0, 1);
    }
  }

  @AtCall(type = LOGISTIC, method = "margin", inLambda = true, call = DOT)
  @AtCall(type = "ml.regression.LinearRegressionModel", method = "predict", call = DOT)
  static double margin(MethodHandle original, Object blas, Vector row, Vector model)
      throws Throwable {
    if (row instanceof SparseVector && model instanceof SparseVector) {
      int[] indices = ((SparseVector) model).indices();
      double[] product =
          times(
              ((SparseVector) model).values(),
              row,
              () -> new FeatureTable(1, model.size(), new int[] {0, indices.length}, indices));
      if (product != null) {
        return product[0];
      }
    }
    return (double) original.invokeExact(blas, row, model);
  }

  /** Spark's check makes a pair of boxes for each element. It is left to say what is wrong. */
  @Around(type = "ml.classification.NaiveBayes$", method = "requireNonnegativeValues")
  static void requireCounts(MethodHandle original, Object bayes, Vector row) throws Throwable {
    boolean areCounts = row != null;
    if (areCounts) {
      for (double value : Entries.of(row).values) {
        areCounts &= value >= 0;
      }
    }
    if (!areCounts) {
      original.invokeExact(bayes, row);
    }
  }

  private static double[] times(double[] values, Vector row, Supplier<FeatureTable> create) {
    Map<double[], FeatureTable> tables = values.length < LEAST_VALUES ? null : TABLES.get();
    if (tables == null) {
      return null;
    }
    USES.enter(64L * row.numActives());
    double[] product =
        tables.computeIfAbsent(values, first -> create.get()).times(values, Entries.of(row));
    USES.leave();
    if (product != null) {
      USES.count();
    }
    return product;
  }
}
