package dev.ferroblas.mllib.summarizer;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Ml;
import java.lang.invoke.MethodHandle;
import java.util.Collections;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.stat.SummarizerBuffer;
import scala.Function2;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.JavaConverters;

/**
 * Column statistics without a boxed pair for each element. They have the bits that Spark's have.
 */
@Replaces(name = "summarizer", estimators = "ml.feature.StandardScaler")
final class SummarizerHooks {
  /** A shorter row does not repay the call, and a longer one would hold its pin for too long. */
  private static final int KERNEL_FROM = 32;

  private static final int KERNEL_TO = BatchSize.pinned(Integer.MAX_VALUE, 40);
  private static final double[] NONE = {};
  private static final UseCount USES = new UseCount(SummarizerHooks.class);
  private static final Iterator<Tuple2<Object, Object>> NO_ELEMENTS =
      JavaConverters.asScalaIterator(Collections.emptyIterator());

  private static final MethodHandle WEIGHTS = array("currWeightSum");
  private static final MethodHandle MEANS = array("currMean");
  private static final MethodHandle DEVIATIONS = array("currM2n");
  private static final MethodHandle SQUARES = array("currM2");
  private static final MethodHandle MAGNITUDES = array("currL1");
  private static final MethodHandle MAXIMA = array("currMax");
  private static final MethodHandle MINIMA = array("currMin");
  private static final MethodHandle COUNTS = array("nnz");

  private SummarizerHooks() {}

  @Around(type = "ml.stat.SummarizerBuffer", method = "add")
  static Object add(MethodHandle original, SummarizerBuffer buffer, Vector row, double weight)
      throws Throwable {
    return row == null
        ? original.invokeExact(buffer, row, weight)
        : update(buffer, Entries.of(row), weight);
  }

  @Around(type = "mllib.stat.Statistics$", method = "colStats", inLambda = true)
  static Object addPair(
      MethodHandle original,
      SummarizerBuffer buffer,
      Tuple2<org.apache.spark.mllib.linalg.Vector, Double> pair)
      throws Throwable {
    return pair._1() == null
        ? original.invokeExact(buffer, pair)
        : update(buffer, Entries.of(pair._1()), pair._2());
  }

  @AtCall(
      type = "mllib.stat.MultivariateOnlineSummarizer",
      method = "add",
      call = "mllib.linalg.Vector.foreachNonZero")
  static void forEachNonZero(
      MethodHandle original, org.apache.spark.mllib.linalg.Vector row, Function2<?, ?, ?> action) {
    USES.count();
    Entries.of(row).forEachNonZero(action);
  }

  private static Object update(SummarizerBuffer buffer, Entries row, double weight)
      throws Throwable {
    // Spark's own code checks the row, makes the arrays and keeps the totals.
    buffer.add(NO_ELEMENTS, row.size, weight);
    if (weight != 0) {
      USES.count();
      USES.enter(8L * row.values.length);
      double[] weights = (double[]) WEIGHTS.invokeExact(buffer);
      if (weights != null) {
        updateMoments(
            row,
            weight,
            weights,
            (double[]) MEANS.invokeExact(buffer),
            (double[]) DEVIATIONS.invokeExact(buffer));
      }
      updateOthers(row, weight, buffer);
      USES.leave();
    }
    return buffer;
  }

  /** Welford's recurrence, over the elements that are not zero. */
  private static void updateMoments(
      Entries row, double weight, double[] weights, double[] means, double[] deviations) {
    if (row.indices == null && row.size >= KERNEL_FROM && row.size <= KERNEL_TO && means != null) {
      boolean isSpread = deviations != null;
      Ml.dmoments(
          row.size,
          isSpread ? row.size : 0,
          weight,
          row.values,
          0,
          weights,
          0,
          means,
          0,
          isSpread ? deviations : NONE,
          0);
      return;
    }
    for (int entry = 0; entry < row.values.length; entry++) {
      double value = row.values[entry];
      if (value != 0) {
        int i = row.index(entry);
        weights[i] += weight;
        if (means != null) {
          double step = value - means[i];
          means[i] += weight * step / weights[i];
          if (deviations != null) {
            deviations[i] += weight * (value - means[i]) * step;
          }
        }
      }
    }
  }

  private static void updateOthers(Entries row, double weight, SummarizerBuffer buffer)
      throws Throwable {
    double[] squares = (double[]) SQUARES.invokeExact(buffer);
    double[] magnitudes = (double[]) MAGNITUDES.invokeExact(buffer);
    double[] maxima = (double[]) MAXIMA.invokeExact(buffer);
    double[] minima = (double[]) MINIMA.invokeExact(buffer);
    long[] counts = (long[]) COUNTS.invokeExact(buffer);
    if (squares == null
        && magnitudes == null
        && maxima == null
        && minima == null
        && counts == null) {
      return;
    }
    for (int entry = 0; entry < row.values.length; entry++) {
      double value = row.values[entry];
      if (value == 0) {
        continue;
      }
      int i = row.index(entry);
      if (squares != null) {
        squares[i] += weight * value * value;
      }
      if (magnitudes != null) {
        magnitudes[i] += weight * Math.abs(value);
      }
      if (maxima != null && value > maxima[i]) {
        maxima[i] = value;
      }
      if (minima != null && value < minima[i]) {
        minima[i] = value;
      }
      if (counts != null) {
        counts[i]++;
      }
    }
  }

  private static MethodHandle array(String name) {
    return SparkMembers.field(SummarizerBuffer.class, name);
  }
}
