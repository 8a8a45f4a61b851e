package dev.ferroblas.mllib.products;

import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.rows.DoubleProducts;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.mllib.rows.FeatureTable;
import dev.ferroblas.mllib.rows.RowBatch;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.mllib.linalg.DenseVector;
import org.apache.spark.mllib.linalg.Vector;
import scala.collection.Iterator;
import scala.collection.JavaConverters;

/**
 * Rows times a matrix, a batch at a time. Batches start small, since a reader may want few rows.
 */
final class RowProducts implements java.util.Iterator<Vector> {
  private final Iterator<Vector> rows;
  private final double[] factor;
  private final int features;
  private final int columns;

  /** Spark's own code, from an iterator of rows to one of products. */
  private final MethodHandle sparks;

  private final FeatureTable forSparseRows;

  /** Null if the heap has no room. */
  private final RowBatch batch;

  private final List<Vector> ready = new ArrayList<>();
  private int taken;
  private double[] products = {};

  RowProducts(
      Iterator<Vector> rows, double[] factor, int features, int columns, MethodHandle sparks) {
    this.rows = rows;
    this.factor = factor;
    this.features = features;
    this.columns = columns;
    this.sparks = sparks;
    forSparseRows = new FeatureTable(columns, features);
    batch = RowBatch.of(features, 2L * Double.BYTES * columns);
  }

  @Override
  public boolean hasNext() {
    return taken < ready.size() || rows.hasNext();
  }

  @Override
  public Vector next() {
    if (taken == ready.size()) {
      int count = batch == null ? 1 : Math.min(batch.capacity, 2 * taken);
      ready.clear();
      taken = 0;
      do {
        ready.add(take(rows.next()));
      } while (ready.size() < count && rows.hasNext());
      multiplyBatch();
    }
    return ready.get(taken++);
  }

  /** The product, or null if the row has gone into the batch. */
  private Vector take(Vector vector) {
    Entries row = vector == null ? null : Entries.of(vector);
    if (row != null && row.size == features && row.isWellFormed()) {
      if (row.indices == null && batch != null) {
        batch.add(row, 1);
        return null;
      }
      double[] product = forSparseRows.times(factor, row);
      if (product != null) {
        return new DenseVector(product);
      }
    }
    try {
      Iterator<Vector> one =
          JavaConverters.asScalaIterator(Collections.singleton(vector).iterator());
      return (Vector) ((Iterator<?>) sparks.invoke(one)).next();
    } catch (Throwable thrown) {
      throw SparkMembers.<RuntimeException>unchecked(thrown);
    }
  }

  private void multiplyBatch() {
    int count = batch == null ? 0 : batch.count();
    if (count == 0) {
      return;
    }
    products = products.length < columns * count ? new double[columns * count] : products;
    ProductHooks.USES.enter(2L * count * features * columns);
    DoubleProducts.multiply(
        "T",
        "N",
        columns,
        count,
        features,
        1,
        factor,
        0,
        features,
        batch.rows(),
        0,
        features,
        0,
        products,
        0,
        columns);
    batch.clear();
    for (int i = 0, at = 0; i < ready.size(); i++) {
      if (ready.get(i) == null) {
        ready.set(i, new DenseVector(Arrays.copyOfRange(products, at, at + columns)));
        at += columns;
      }
    }
    ProductHooks.USES.leave();
  }
}
