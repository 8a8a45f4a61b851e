package dev.ferroblas.bench.mllib;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * How many times as long one contender takes as another, with a 95% interval: Student's t for two
 * samples of log times. Rounds are not paired, so a drift of the machine widens the interval.
 */
final class Ratio {
  /** How many degrees of freedom a job's variance may borrow from the other jobs of its set. */
  private static final int MOST_BORROWED = 4;

  private final double log;
  private final double halfWidth;

  private Ratio(double log, double halfWidth) {
    this.log = log;
    this.halfWidth = halfWidth;
  }

  /** Two contenders' log times for the same work, one element for each run. */
  static final class Samples {
    private final double[] peer;
    private final double[] ours;

    Samples(double[] peer, double[] ours) {
      this.peer = peer;
      this.ours = ours;
    }

    private double difference() {
      return mean(peer) - mean(ours);
    }

    private int freedom() {
      return Math.max(0, peer.length - 1) + Math.max(0, ours.length - 1);
    }

    private double squares() {
      return squaresAboutMean(peer) + squaresAboutMean(ours);
    }

    private double halfWidth(double squares, int freedom) {
      if (peer.length < 2 || ours.length < 2) {
        return Double.NaN;
      }
      double variance = squares / freedom * (1.0 / peer.length + 1.0 / ours.length);
      return new TDistribution(freedom).inverseCumulativeProbability(0.975) * Math.sqrt(variance);
    }
  }

  /**
   * One job's ratio. Two or three runs say little of a variance, so the job's own is averaged with
   * that of the set's other jobs. Pooling them outright would flatter the noisy jobs.
   */
  static Ratio ofJob(Samples job, List<Samples> set) {
    int othersFreedom = set.stream().mapToInt(Samples::freedom).sum() - job.freedom();
    double othersSquares = set.stream().mapToDouble(Samples::squares).sum() - job.squares();
    int borrowed = Math.min(MOST_BORROWED, othersFreedom);
    double squares = job.squares() + (borrowed == 0 ? 0 : othersSquares * borrowed / othersFreedom);
    return new Ratio(job.difference(), job.halfWidth(squares, job.freedom() + borrowed));
  }

  /**
   * The geometric mean of the jobs' ratios. The jobs of one JVM are slow or fast together, so the
   * interval counts each run once, by its mean log time, and does not narrow with more jobs.
   */
  static Ratio ofSet(List<Samples> jobs, Samples wholeRuns) {
    return new Ratio(
        mean(jobs.stream().mapToDouble(Samples::difference).toArray()),
        wholeRuns.halfWidth(wholeRuns.squares(), wholeRuns.freedom()));
  }

  /** As in {@code 1.52 (1.31-1.76)}; without the interval after one round, "-" after none. */
  @Override
  public String toString() {
    if (Double.isNaN(log)) {
      return "-";
    }
    return String.format(
        Locale.ROOT,
        Double.isNaN(halfWidth) ? "%.2f" : "%.2f (%.2f-%.2f)",
        Math.exp(log),
        Math.exp(log - halfWidth),
        Math.exp(log + halfWidth));
  }

  static double mean(double[] values) {
    return Arrays.stream(values).average().orElse(Double.NaN);
  }

  private static double squaresAboutMean(double[] values) {
    double mean = mean(values);
    return Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
  }
}
