package dev.ferroblas.bench.charts;

import java.util.ArrayList;
import java.util.List;

/** A logarithmic axis that spans the ratios given to it, and at least a half to two. */
public final class RatioAxis {
  private double lowest = 0.5;
  private double highest = 2;

  /** Ignores NaN, which stands for what was not measured. */
  public void include(double ratio) {
    if (!Double.isNaN(ratio)) {
      lowest = Math.min(lowest, ratio);
      highest = Math.max(highest, ratio);
    }
  }

  /** Where a ratio lies if the axis runs from {@code start} to {@code end}. */
  public double place(double ratio, double start, double end) {
    return start + (end - start) * Math.log(ratio / lowest) / Math.log(highest / lowest);
  }

  /** The powers of two on the axis. */
  public List<Double> ticks() {
    List<Double> ticks = new ArrayList<>();
    double first = Math.scalb(1.0, (int) (Math.log(lowest) / Math.log(2)));
    for (double tick = first; tick <= highest; tick *= 2) {
      ticks.add(tick);
    }
    return ticks;
  }

  public static String label(double tick) {
    return (tick < 1 ? Double.toString(tick) : Long.toString((long) tick)) + "&#215;";
  }

  public static String colour(double tick) {
    return tick == 1 ? "#333" : "#ddd";
  }
}
