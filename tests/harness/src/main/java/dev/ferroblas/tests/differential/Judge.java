package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.calls.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Compares an answer to one problem with F2J's, element by element.
 *
 * <p>F2J's own error is taken to be its greatest distance from several {@link Opinion}s. These are
 * fetched only while a difference is unexplained.
 */
final class Judge {
  /** How many times F2J's error ours may be. */
  private static final double MARGIN = 200;

  /** The relative error up to which F2J's value counts as right. */
  private static final double SMALL = 1e-3;

  private static final int PERTURBATIONS = 12;

  /** Null if F2J could not finish. */
  final Call f2j;

  private final Problem problem;
  private final Readings readings;
  private final List<Supplier<Opinion>> sources = new ArrayList<>();
  private final List<Opinion> opinions = new ArrayList<>();

  Judge(Problem problem, SplittableRandom random) {
    this.problem = problem;
    f2j = Problem.onF2j(problem.call());
    readings = new Readings(problem, f2j);
    for (int i = 0; i < PERTURBATIONS; i++) {
      sources.add(() -> Opinion.perturbed(problem, random));
    }
    // These two show the errors that F2J makes in the same way each time. One perturbation often
    // settles the matter, so they come second.
    if (problem.precision == Precision.SINGLE) {
      sources.add(1, () -> Opinion.inDouble(problem));
    }
    if (f2j != null && (f2j.has("jobz") || f2j.has("jobu"))) {
      sources.add(2, () -> Opinion.ofJacobi(problem));
    }
  }

  /** Whether F2J has an answer to compare with: it neither overflowed nor made NaN of numbers. */
  boolean canJudge() {
    return f2j != null && (problem.input == Input.NAN_DIAGONAL || Problem.isFinite(f2j));
  }

  /** What is wrong with this finished call, or null. */
  String faultOf(Call ours) {
    if (ours.info() != f2j.info()) {
      return isInfoCertain() ? "info is " + ours.info() + ", F2J's is " + f2j.info() : null;
    }
    if (isSolved(f2j) && problem.input.hasAnswerFrom(f2j.routine)) {
      for (String name : problem.driver.outputs) {
        String fault = faultOf(ours, name);
        if (fault != null) {
          return fault;
        }
      }
    }
    return null;
  }

  /** An expert driver that warns of ill-conditioning has still solved. */
  private boolean isSolved(Call call) {
    return call.info() == 0 || call.has("rcond") && call.info() > problem.order;
  }

  private boolean isInfoCertain() {
    // Where F2J fails to converge, succeeding is no fault.
    boolean certain =
        !problem.input.isSingularByCancellation() && !(f2j.routine.iterates && f2j.info() != 0);
    for (int i = 0; certain && i < sources.size(); i++) {
      Call other = opinion(i).call;
      certain = other != null && (other.routine != f2j.routine || other.info() == f2j.info());
    }
    return certain;
  }

  private String faultOf(Call ours, String name) {
    Output expected = readings.read(f2j, name);
    Output actual = readings.read(ours, name);
    if (actual == null) {
      return null;
    }
    double[] errors = new double[expected.values.length];
    int worst = worst(expected, actual, errors);
    for (int i = 0; worst >= 0 && i < sources.size(); i++) {
      Opinion opinion = opinion(i);
      boolean solved = opinion.call != null && isSolved(opinion.call);
      Output other = solved ? readings.read(opinion.call, name) : null;
      if (other == null) {
        return null;
      }
      for (int k = 0; k < errors.length; k++) {
        errors[k] = Math.max(errors[k], opinion.distance(other.values[k], expected.values[k]));
      }
      expected.spread(errors);
      worst = worst(expected, actual, errors);
    }
    return worst < 0
        ? null
        : String.format(
            Locale.ROOT,
            "%s is %.15g, F2J's is %.15g +- %.1g",
            expected.element(worst),
            actual.values[worst],
            expected.values[worst],
            errors[worst]);
  }

  /** The element that most exceeds what F2J's errors allow it, or -1 if none does. */
  private int worst(Output expected, Output actual, double[] errors) {
    Precision precision = problem.precision;
    int worst = -1;
    double worstExcess = 1;
    for (int k = 0; k < errors.length; k++) {
      double magnitude = expected.magnitudes[k];
      double difference = Math.abs(actual.values[k] - expected.values[k]);
      boolean trusted = Double.isFinite(expected.values[k]) && errors[k] <= SMALL * magnitude;
      // Zero has no relative error, but NaN or infinity in its place is still wrong.
      if (!trusted || magnitude == 0 && Double.isFinite(difference)) {
        continue;
      }
      double allowed = MARGIN * (errors[k] + precision.ulp(magnitude)) + expected.slack;
      double excess = Double.isNaN(difference) ? Double.POSITIVE_INFINITY : difference / allowed;
      if (excess > worstExcess) {
        worstExcess = excess;
        worst = k;
      }
    }
    return worst;
  }

  private Opinion opinion(int index) {
    if (index == opinions.size()) {
      opinions.add(sources.get(index).get());
    }
    return opinions.get(index);
  }
}
