package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Implementation;
import dev.ferroblas.tests.spec.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Runs the drivers whose names match its argument beside F2J, on each input at each size, and
 * prints a line for each routine and input with a fault.
 */
final class Differential {
  static final String FAULT = "FAULT ";

  private static final long SEED = Long.getLong("differential.seed", 1);

  /** Problems for each routine, input and size. */
  private static final int ROUNDS = Integer.getInteger("differential.rounds", 1);

  /** The most operations in a call. */
  private static final double COST_LIMIT =
      Double.parseDouble(System.getProperty("differential.cost", "4e7"));

  /** A pattern for the inputs' names, such as {@code SUBNORMAL.*}. */
  private static final String INPUTS = System.getProperty("differential.inputs", ".*");

  /** Above this cost, only the essential inputs are taken. */
  private static final double ALL_INPUTS_LIMIT =
      Double.parseDouble(System.getProperty("differential.allInputsCost", "Infinity"));

  /** What making and reading an element of a matrix costs, in F2J's operations. */
  private static final double COST_OF_AN_ELEMENT = 50;

  private static final int MOST_SINGULAR_SAMPLES = 100;

  private final Driver driver;
  private final Precision precision;
  private final Routine routine;
  private final Input input;
  private final double limit;
  private final List<Integer> faultyOrders = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();
  private int compared;

  private Differential(Driver driver, Precision precision, Input input) {
    this.driver = driver;
    this.precision = precision;
    this.input = input;
    routine = driver.routine(precision);
    limit = input.isEssentialTo(driver) ? COST_LIMIT : Math.min(COST_LIMIT, ALL_INPUTS_LIMIT);
  }

  public static void main(String[] args) {
    int compared = 0;
    for (Driver driver : Drivers.all()) {
      for (Precision precision : Precision.values()) {
        if (driver.stem.matches(args[0]) || driver.routine(precision).name.matches(args[0])) {
          compared += run(driver, precision);
        }
      }
    }
    System.out.println(compared + " calls compared");
  }

  private static int run(Driver driver, Precision precision) {
    int compared = 0;
    for (Input input : Input.values()) {
      if (input.suits(driver) && input.name().matches(INPUTS)) {
        compared += new Differential(driver, precision, input).run();
      }
    }
    if (compared == 0) {
      System.out.println(FAULT + driver.routine(precision) + " was never compared");
    }
    return compared;
  }

  private int run() {
    List<Size> sizes = limit > 0 ? Size.of(routine, limit) : new ArrayList<>();
    for (int i = 0; i < sizes.size(); i++) {
      // What a spectrum loses depends on flags, which are drawn at random.
      int rounds = routine.iterates && i < Size.ORDERS.length ? 2 * ROUNDS : ROUNDS;
      for (int round = 0; round < rounds; round++) {
        // Each case has a seed of its own, so it is the same in a run of one routine.
        long seed = Objects.hash(routine.name, input.name(), i, round) + (SEED << 32);
        compareAt(sizes.get(i), new SplittableRandom(seed));
      }
    }
    if (!faults.isEmpty()) {
      System.out.printf(
          "%s%s %s at orders %s; %s%n",
          FAULT, routine, input, faultyOrders, faults.get(faults.size() - 1));
    }
    return compared;
  }

  private void compareAt(Size size, SplittableRandom random) {
    Problem problem = draw(size, random);
    if (problem == null) {
      return;
    }
    Reports reports = new Reports();
    compare(problem, reports, random);
    if (input.isSingularByCancellation() && driver.reportsSingularity()) {
      countReports(size, problem, reports, random);
    }
  }

  /** Takes more problems like the first, for as long as it seems that we report too few. */
  private void countReports(Size size, Problem first, Reports reports, SplittableRandom random) {
    int least = first.order <= 64 ? 6 : 1;
    for (int i = 1; i < MOST_SINGULAR_SAMPLES && (i < least || reports.weTrail()); i++) {
      Problem next = draw(size, random);
      Call f2j = next == null ? null : Problem.onF2j(next.call());
      if (f2j != null) {
        Call ours = next.call();
        Implementation.OURS.call(ours);
        reports.add(ours.info(), f2j.info());
      }
      if (reports.weTrailBeyondChance()) {
        record(first, reports.toString());
        return;
      }
    }
  }

  /** A problem in a random mode that is within the limit; null if none turns up. */
  private Problem draw(Size size, SplittableRandom random) {
    for (int attempt = 0; attempt < 8; attempt++) {
      Mode mode = new Mode(driver, random);
      int order = size.order(mode);
      if (order > 0 && cost(mode, order) <= limit) {
        Problem problem = new Problem(driver, precision, input, mode, order, random.split());
        return problem.isPosed() ? problem : null;
      }
    }
    return null;
  }

  private double cost(Mode mode, int order) {
    boolean onVectors = driver.stem.matches("dot|nrm2|axpy|scal");
    double elements = onVectors ? order : (double) order * order;
    double first = Size.cost(driver.first(precision), mode, order);
    return Math.max(
        COST_OF_AN_ELEMENT * elements, Math.max(first, Size.cost(routine, mode, order)));
  }

  private void compare(Problem problem, Reports reports, SplittableRandom random) {
    Judge judge = new Judge(problem, random);
    if (judge.canJudge()) {
      compared++;
      Call ours = problem.call();
      RuntimeException thrown = Implementation.OURS.call(ours);
      reports.add(ours.info(), judge.f2j.info());
      record(problem, thrown == null ? judge.faultOf(ours) : "throws " + thrown);
    }
  }

  private void record(Problem problem, String fault) {
    if (fault != null) {
      faultyOrders.add(problem.order);
      faults.add(problem + ": " + fault);
    }
  }
}
