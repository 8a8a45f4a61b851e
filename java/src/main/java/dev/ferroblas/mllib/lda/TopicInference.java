package dev.ferroblas.mllib.lda;

import breeze.linalg.DenseMatrix;
import breeze.linalg.DenseVector;
import breeze.linalg.Vector;
import breeze.stats.distributions.Gamma;
import breeze.stats.distributions.RandBasis;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Ml;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.spark.mllib.linalg.Vectors$;
import scala.reflect.ClassTag$;

/**
 * The variational fixed point for one document's mixture of topics (Hoffman, Blei and Bach, 2010).
 */
final class TopicInference {
  /** Spark's: the mean change at which it stops, and what keeps a word's probability above zero. */
  private static final double TOLERANCE = 1e-3;

  private static final double LEAST_PROBABILITY = 1e-100;

  /** In a longer document, rounding alone could keep the change above the tolerance for ever. */
  private static final double MOST_WORDS = 1e11;

  private static final int DIGAMMA_OPERATIONS = 120;
  private static final int USUAL_STEPS = 50;
  private static final int MOST_ELEMENTS = 1 << 21;
  private static final UseCount USES = new UseCount(LdaHooks.class);
  private static final Runnable UNSUITED =
      USES.declining("a document is very long, or has negative counts");

  /** Spark seeds a generator afresh for each document, so all of a partition's start alike. */
  private double[] start = {};

  private double startShape;
  private long startSeed;

  private int topicCount;
  private int wordCount;
  private double[] mixture;
  private double[] weights;
  private double[] pull;

  /** A column of topics for each of the document's words. */
  private double[] table = {};

  /** Each word's count over its probability. */
  private double[] ratios = {};

  /**
   * Returns false if Spark's own code should do it.
   *
   * @param topics a row for each word of the vocabulary, and a column for each topic
   */
  boolean infer(
      Entries words, DenseMatrix<?> topics, Vector<Object> priorVector, double shape, long seed) {
    topicCount = topics.cols();
    wordCount = words.values.length;
    double[] prior = Vectors$.MODULE$.fromBreeze(priorVector).toArray();
    if (!words.isWellFormed()
        || words.size != topics.rows()
        || prior.length != topicCount
        || wordCount == 0
        || (long) topicCount * wordCount > MOST_ELEMENTS
        || Blas.dasum(wordCount, words.values, 0, 1) > MOST_WORDS
        || !areFiniteFrom(0, words.values)
        || !areFiniteFrom(Double.MIN_NORMAL, prior)) {
      if (wordCount > 0) {
        UNSUITED.run();
      }
      return false;
    }
    USES.enter(USUAL_STEPS * (long) topicCount * (wordCount + DIGAMMA_OPERATIONS));
    prepare(shape, seed);
    for (int entry = 0; entry < wordCount; entry++) {
      copyRow(topics, words.index(entry), table, entry * topicCount);
    }
    mixture = start.clone();
    weigh(words.values);
    double change;
    do {
      change = 0;
      for (int topic = 0; topic < topicCount; topic++) {
        double next = weights[topic] * pull[topic] + prior[topic];
        change += Math.abs(next - mixture[topic]);
        mixture[topic] = next;
      }
      weigh(words.values);
    } while (change / topicCount > TOLERANCE);
    USES.leave();
    USES.count();
    return true;
  }

  /** The document's mixture, in a new array that the caller may keep. */
  double[] mixture() {
    return mixture;
  }

  /** Adds what the document says of each of its words to that word's column of topics. */
  void addShares(Entries words, double[] sums) {
    if (words.indices == null) {
      Blas.dger(topicCount, wordCount, 1, weights, 0, 1, ratios, 0, 1, sums, 0, topicCount);
    } else {
      Ml.dscatter(
          topicCount,
          1,
          words.size,
          new int[] {0, wordCount},
          0,
          words.indices,
          0,
          ratios,
          0,
          weights,
          0,
          sums,
          0);
    }
  }

  /** As {@code ddirichlet}, in parts, since a vocabulary may be too long for one pin. */
  static void dirichlet(String job, double[] parameters, double[] result) {
    int count = parameters.length;
    double total = Blas.dasum(count, parameters, 0, 1);
    int atOnce = BatchSize.pinned(count, DIGAMMA_OPERATIONS);
    for (int first = 0; first < count; first += atOnce) {
      Ml.ddirichlet(job, Math.min(atOnce, count - first), total, parameters, first, result, first);
    }
  }

  static void copyRow(DenseMatrix<?> matrix, int row, double[] target, int offset) {
    int down = matrix.isTranspose() ? matrix.majorStride() : 1;
    int across = matrix.isTranspose() ? 1 : matrix.majorStride();
    Blas.dcopy(
        matrix.cols(),
        (double[]) matrix.data(),
        matrix.offset() + row * down,
        across,
        target,
        offset,
        1);
  }

  static boolean areFiniteFrom(double least, double[] values) {
    for (double value : values) {
      if (!(value >= least && value <= Double.MAX_VALUE)) {
        return false;
      }
    }
    return true;
  }

  private void weigh(double[] counts) {
    dirichlet("E", mixture, weights);
    Ml.dldastep(
        topicCount,
        wordCount,
        table,
        0,
        weights,
        0,
        counts,
        0,
        LEAST_PROBABILITY,
        ratios,
        0,
        pull,
        0);
  }

  private void prepare(double shape, long seed) {
    if (start.length != topicCount || shape != startShape || seed != startSeed) {
      Gamma gamma = new Gamma(shape, 1 / shape, new RandBasis(new MersenneTwister(seed)));
      DenseVector<Object> drawn =
          gamma.samplesVector(topicCount, ClassTag$.MODULE$.apply(double.class));
      start = (double[]) drawn.data();
      startShape = shape;
      startSeed = seed;
      weights = new double[topicCount];
      pull = new double[topicCount];
    }
    if (ratios.length < wordCount || table.length < wordCount * topicCount) {
      ratios = new double[wordCount];
      table = new double[wordCount * topicCount];
    }
  }
}
