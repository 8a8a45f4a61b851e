package dev.ferroblas.bench.endurance;

import dev.ferroblas.tests.ChildJvm;

/** Benchmark: time and off-heap memory at ten times the usual order. */
public final class Growth {
  private Growth() {}

  public static void main(String[] args) {
    Figures.head(
        "Routine", "Orders", "Time grew", "Work grew", "Off-heap at the larger", "One matrix");
    compare("dspr", 500, 2);
    compare("dppsv", 200, 3);
    compare("dgemm", 300, 3);
    compare("dgesv", 300, 3);
    compare("dsyev", 200, 3);
    compare("dgesdd", 150, 3);
  }

  private static void compare(String routine, int order, int exponent) {
    double[] usual = measure(routine + ":" + order, 100);
    int large = 10 * order;
    double[] larger = measure(routine + ":" + large, 2);
    Figures.row(
        "%s | %d, %d | %.0f× | %.0f× | %.0f MB | %.0f MB",
        routine,
        order,
        large,
        larger[0] / usual[0],
        Math.pow(10, exponent),
        larger[1],
        8.0 * large * large / (1 << 20));
  }

  private static double[] measure(String call, int repeats) {
    ChildJvm child =
        ChildJvm.of(Measured.class, call, "" + repeats).property("ferroblas.threads", 1);
    return Figures.of(child.options("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"));
  }

  /** The heap is touched in advance, so what the process gains lies outside it. */
  static final class Measured {
    public static void main(String[] args) {
      RepeatableCall call = RepeatableCall.of(args[0]);
      RepeatableCall.of("dsyev:40").seconds();
      double before = Figures.megabytes("VmRSS");
      Figures.send(
          call.bestSeconds(Integer.parseInt(args[1])), Figures.megabytes("VmHWM") - before);
    }
  }
}
