package dev.ferroblas.mllib.silhouette;

import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.mllib.rows.HeapShare;
import dev.ferroblas.routines.Blas;
import java.util.Arrays;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.BLAS$;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import scala.Product;
import scala.Tuple2;
import scala.collection.Iterator;

/** The sums of each cluster's rows, from which a row's mean distance to its members follows. */
final class Clusters {
  private final HeapShare share = HeapShare.ofTask();
  private Broadcast<?> source;
  private double[] names;
  private Vector[] sums;
  private double[] weights;

  /** The mean of the rows' squared norms; null for the cosine. */
  private double[] squares;

  private double[] products;

  /** The sums side by side, for dense rows. Empty if the heap has no room. */
  private double[] table;

  /** Takes a map from each cluster to its sum, the sum of squares if Euclidean, and its weight. */
  Clusters of(Broadcast<?> broadcast) {
    if (broadcast != source) {
      source = broadcast;
      scala.collection.Iterable<?> map = (scala.collection.Iterable<?>) broadcast.value();
      int count = 0;
      for (Iterator<?> each = map.iterator(); each.hasNext(); each.next()) {
        count++;
      }
      names = new double[count];
      sums = new Vector[count];
      weights = new double[count];
      squares = new double[count];
      products = new double[count];
      table = null;
      Iterator<?> each = map.iterator();
      for (int i = 0; i < count; i++) {
        Tuple2<?, ?> entry = (Tuple2<?, ?>) each.next();
        Product cluster = (Product) entry._2();
        names[i] = (Double) entry._1();
        sums[i] = (Vector) cluster.productElement(0);
        weights[i] = (Double) cluster.productElement(cluster.productArity() - 1);
        if (cluster instanceof Tuple2) {
          squares = null;
        } else {
          squares[i] = (Double) cluster.productElement(1) / weights[i];
        }
      }
    }
    return this;
  }

  int count() {
    return names.length;
  }

  /** NaN if Spark's own code is to decide. */
  double silhouette(Vector row, double cluster, double weight, double squaredNorm) {
    if (row.size() != sums[0].size()) {
      return Double.NaN;
    }
    multiply(row);
    double own = Double.NaN;
    double nearest = Double.POSITIVE_INFINITY;
    for (int i = 0; i < names.length; i++) {
      double distance =
          squares == null
              ? 1 - products[i] / weights[i]
              : squaredNorm + squares[i] - 2 * products[i] / weights[i];
      if (names[i] != cluster) {
        nearest = Math.min(nearest, distance);
      } else if (weights[i] == weight) {
        return 0;
      } else {
        // The row is no neighbour of its own.
        own = distance * weights[i] / (weights[i] - weight);
      }
    }
    return own < nearest ? 1 - own / nearest : nearest / own - 1;
  }

  private void multiply(Vector row) {
    int features = row.size();
    if (table == null && row instanceof DenseVector) {
      long size = (long) features * sums.length;
      table =
          new double
              [size < Integer.MAX_VALUE / 2 && share.holds(Double.BYTES * size) ? (int) size : 0];
      for (int i = 0; i < sums.length && table.length > 0; i++) {
        Entries.of(sums[i]).copyTo(table, i * features);
      }
    }
    if (row instanceof DenseVector && table.length > 0) {
      Blas.dgemv(
          "T",
          features,
          sums.length,
          1,
          table,
          0,
          features,
          row.toArray(),
          0,
          1,
          0,
          products,
          0,
          1);
    } else {
      Arrays.setAll(products, i -> BLAS$.MODULE$.dot(row, sums[i]));
    }
  }
}
