package dev.ferroblas.spark.report;

import dev.ferroblas.load.Streams;
import dev.ferroblas.spark.activity.Fit;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What our benchmark has gained on one kind of work: a row of {@code gains.tsv}. Spark's fixed
 * costs and the reading of the data remain, and the gain applies to the rest of the time.
 */
final class Gain {
  private static final double MILLIS_OF_FIT = 200;
  private static final double MILLIS_OF_STAGE = 12;

  /** Loading and compiling an estimator's code, which its first fit does with us or without. */
  private static final double MILLIS_OF_FIRST_FIT = 1500;

  /** How much more, and how much less, may remain on another machine or with other data. */
  private static final double AT_WORST = 1.3;

  private static final double AT_BEST = 1 / 1.5;
  private static final double MEBIBYTE = 1 << 20;
  private static final List<Gain> ALL = read();

  private final String names;
  private final double millisOfMebibyte;
  private final double least;
  private final double most;
  private final String scoring;

  private Gain(String line) {
    String[] cells = line.split("\t");
    names = cells[0];
    millisOfMebibyte = Double.parseDouble(cells[1]);
    least = Double.parseDouble(cells[2]);
    most = Double.parseDouble(cells[3]);
    scoring = cells[4];
  }

  /** Null for work that gains nothing. */
  static Gain of(Fit fit) {
    Gain own = named(fit.name);
    if (own != null || !(fit.isEvaluation() || fit.hasFunction)) {
      return own;
    }
    Gain fitting = named(fit.lastFitted);
    return fitting == null ? null : named(fitting.scoring);
  }

  /** For work that has no gain of its own, but follows that fit; or null. */
  static Gain after(Fit fit) {
    return named("after " + fit.name);
  }

  static double millisOf(Fit fit) {
    return fit.jobMillis + fit.driverMillis;
  }

  double longestMillis(Fit fit, boolean isFirst) {
    return millisAfter(fit, isFirst, AT_WORST, least);
  }

  double shortestMillis(Fit fit, boolean isFirst) {
    return millisAfter(fit, isFirst, AT_BEST, most);
  }

  private double millisAfter(Fit fit, boolean isFirst, double margin, double gain) {
    double tasksAtOnce = Math.max(1, fit.taskMillis / Math.max(1, fit.jobMillis));
    double reading = millisOfMebibyte * fit.bytesRead / MEBIBYTE / tasksAtOnce;
    double fixed =
        (isFirst ? MILLIS_OF_FIRST_FIT : MILLIS_OF_FIT) + MILLIS_OF_STAGE * fit.stageCount;
    double remains = Math.min(millisOf(fit), margin * (fixed + reading));
    return remains + (millisOf(fit) - remains) / gain;
  }

  private static Gain named(String name) {
    return ALL.stream()
        .filter(gain -> name != null && name.matches(gain.names))
        .findFirst()
        .orElse(null);
  }

  private static List<Gain> read() {
    try (InputStream table = Gain.class.getResourceAsStream("gains.tsv")) {
      return Arrays.stream(
              new String(Streams.readAll(table), StandardCharsets.UTF_8).split("\r?\n"))
          .filter(line -> !line.startsWith("#"))
          .map(Gain::new)
          .collect(Collectors.toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
