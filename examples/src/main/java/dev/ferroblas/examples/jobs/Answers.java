package dev.ferroblas.examples.jobs;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.ml.clustering.GaussianMixtureModel;
import org.apache.spark.ml.clustering.KMeansModel;
import org.apache.spark.ml.feature.PCAModel;
import org.apache.spark.ml.recommendation.ALSModel;
import org.apache.spark.sql.functions;

/** Reduces models to numbers that two correct runs agree on. */
final class Answers {
  private static final int MOST = 10_000;
  private static final int RECOMMENDATIONS = 10;

  private Answers() {}

  /** A component's sign is arbitrary, and two LAPACKs may choose differently. */
  static double[] components(PCAModel model) {
    return sample(Arrays.stream(model.pc().toArray()).map(Math::abs).toArray());
  }

  static double[] centres(KMeansModel model) {
    return sample(
        Arrays.stream(model.clusterCenters())
            .flatMapToDouble(centre -> Arrays.stream(centre.toArray()))
            .toArray());
  }

  static double[] means(GaussianMixtureModel model) {
    return Arrays.stream(model.gaussians())
        .flatMapToDouble(gaussian -> Arrays.stream(gaussian.mean().toArray()))
        .toArray();
  }

  /** The scores of every user's best items. Not the items: near ties may come in either order. */
  static double[] topScores(ALSModel model) {
    return sample(
        model
            .recommendForAllUsers(RECOMMENDATIONS)
            .select(functions.col("user"), functions.col("recommendations.rating"))
            .collectAsList()
            .stream()
            .sorted((one, other) -> Integer.compare(one.getInt(0), other.getInt(0)))
            .flatMap(user -> user.<Float>getList(1).stream())
            .mapToDouble(Float::doubleValue)
            .toArray());
  }

  /** Elements from all over the array, which keeps the reports small. */
  static double[] sample(double[] all) {
    int count = Math.min(all.length, MOST);
    // The offset within each gap varies, or all samples of a matrix could fall in one row.
    long length = all.length;
    int gap = all.length / count;
    return IntStream.range(0, count)
        .mapToDouble(i -> all[(int) (i * length / count) + i % gap])
        .toArray();
  }
}
