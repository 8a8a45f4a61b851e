package dev.ferroblas.spark.compare;

import dev.ferroblas.status.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One estimator's fits without ferroblas and with it. */
public final class StageComparison {
  /** Two fits that differ this much less than ours does are too steady to explain it. */
  private static final int STEADY = 10;

  private final String name;
  private double stockSeconds = Double.POSITIVE_INFINITY;
  private double ourSeconds = Double.POSITIVE_INFINITY;
  private Object firstStockModel;
  private Object stockModel;
  private Object ourModel;
  private boolean isUnreadable;
  private double difference = Double.NaN;
  private boolean agrees;
  private String obstacle;

  StageComparison(String name) {
    this.name = name;
  }

  /** The estimator's class. */
  public String name() {
    return name;
  }

  /** The best time without ferroblas. */
  public double stockSeconds() {
    return stockSeconds;
  }

  /** The best time with it. */
  public double ferroblasSeconds() {
    return ourSeconds;
  }

  /** The largest relative difference between the models; NaN if they could not be read. */
  public double difference() {
    return difference;
  }

  /** False also if they could not be compared. */
  public boolean agrees() {
    return agrees;
  }

  /** Why they could not be compared; or null. */
  public String obstacle() {
    return obstacle;
  }

  void add(boolean isServed, boolean isTimed, double seconds, Object model) {
    isUnreadable |= model == null;
    if (isServed) {
      ourSeconds = isTimed ? Math.min(ourSeconds, seconds) : ourSeconds;
      ourModel = model;
    } else {
      stockSeconds = isTimed ? Math.min(stockSeconds, seconds) : stockSeconds;
      firstStockModel = firstStockModel == null ? model : firstStockModel;
      stockModel = model;
    }
  }

  /** Lets the models go, since some hold cached data. */
  void judge() {
    if (isUnreadable) {
      obstacle = "its model is not one of Spark's JVM";
    } else {
      Difference found = new Difference(stockModel, ourModel);
      boolean isClose = found.overTolerance <= 1;
      difference = isClose && found.obstacle != null ? Double.NaN : found.relative;
      obstacle = isClose ? found.obstacle : unsteadiness(found);
      agrees = isClose && obstacle == null;
    }
    firstStockModel = null;
    stockModel = null;
    ourModel = null;
  }

  List<String> cells() {
    String verdict = agrees ? "agree" : obstacle == null ? "DIFFER" : "not compared";
    List<String> cells = times(name, stockSeconds, ourSeconds);
    cells.addAll(Arrays.asList(Double.isNaN(difference) ? "-" : brief(difference), verdict));
    return cells;
  }

  Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("name", name);
    facts.put("stock_seconds", stockSeconds);
    facts.put("ferroblas_seconds", ourSeconds);
    facts.put("difference", Double.isNaN(difference) ? null : (Object) difference);
    facts.put("agrees", agrees);
    facts.put("obstacle", obstacle);
    return facts;
  }

  static List<String> times(String name, double stock, double ours) {
    String speedup = String.format(Locale.ROOT, "%.1f", stock / ours);
    return new ArrayList<>(
        Arrays.asList(name, Units.ofMillis(1e3 * stock), Units.ofMillis(1e3 * ours), speedup));
  }

  /** An estimator without a seed, or an ill-posed problem, gives a new model each time. */
  private String unsteadiness(Difference found) {
    double own = new Difference(firstStockModel, stockModel).relative;
    return STEADY * own < found.relative
        ? null
        : "two fits without ferroblas differ too, by " + brief(own);
  }

  private static String brief(double difference) {
    if (difference == 0 || Double.isInfinite(difference)) {
      return difference == 0 ? "0" : "shape";
    }
    return String.format(Locale.ROOT, "%.0e", difference);
  }
}
