package dev.ferroblas.tests.spark.replacements;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;

/** Seeded rows for the cases, and ways to lay their results out. */
final class Samples {
  private Samples() {}

  static List<Vector> blobs(int count, int features, double offset) {
    Random random = new Random(features);
    List<Vector> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Random centre = new Random(random.nextInt(40) * 7919L);
      rows.add(
          Vectors.dense(
              random
                  .doubles(features, -1, 1)
                  .map(noise -> offset + centre.nextGaussian() + noise)
                  .toArray()));
    }
    return rows;
  }

  static List<Vector> rounded(List<Vector> rows) {
    rows.replaceAll(row -> Vectors.dense(Arrays.stream(row.toArray()).map(Math::rint).toArray()));
    return rows;
  }

  /**
   * Every so many rows are mostly zero; they are sparse, but for one in ten if others are dense.
   */
  static List<Vector> mixed(List<Vector> rows, int every) {
    for (int i = 0; i < rows.size(); i += every) {
      Vector thin =
          Vectors.dense(Arrays.stream(rows.get(i).toArray()).map(x -> x > 1.5 ? x : 0).toArray());
      rows.set(i, every > 1 && i % 10 == 0 ? thin : thin.toSparse());
    }
    return rows;
  }

  static List<Vector> plus(List<Vector> rows, Vector last) {
    rows.add(last);
    return rows;
  }

  /** A prime step visits every column, at ever other rows. */
  static double[] sample(double[] elements) {
    double[] some = new double[elements.length / 53];
    Arrays.setAll(some, i -> elements[53 * i]);
    return some;
  }

  /** Every element passed through a function. */
  static List<Vector> with(List<Vector> rows, DoubleUnaryOperator change) {
    rows.replaceAll(row -> Vectors.dense(Arrays.stream(row.toArray()).map(change).toArray()));
    return rows;
  }

  /** Sparse counts of about twenty words, around one of seven topics. */
  static List<Vector> words(int count, int vocabulary) {
    Random random = new Random(vocabulary);
    List<Vector> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      double[] counts = new double[vocabulary];
      int topic = random.nextInt(7) * vocabulary / 7;
      for (int word = random.nextInt(40); word >= 0; word--) {
        counts[(topic + (int) Math.pow(vocabulary, random.nextDouble())) % vocabulary]++;
      }
      rows.add(Vectors.dense(counts).toSparse());
    }
    return rows;
  }

  static double[] joined(double[]... parts) {
    return Arrays.stream(parts).flatMapToDouble(Arrays::stream).toArray();
  }
}
