package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.calls.Blank;
import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Implementation;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Spec;
import java.util.SplittableRandom;

/** Another answer to a problem, whose distance from F2J's shows how far off F2J's may be. */
final class Opinion {
  /** The powers of the input's scale that an output may be proportional to. */
  private static final double[] DEGREES = {0, 0.5, 1, 2};

  /** Null if F2J could not finish it. */
  final Call call;

  private final double[] factors = new double[DEGREES.length];

  private Opinion(Call call, double scale) {
    this.call = call;
    for (int i = 0; i < factors.length; i++) {
      factors[i] = Math.pow(scale, -DEGREES[i]);
    }
  }

  /**
   * F2J's, once each element but the zeros has moved by a few units in its last place. So small a
   * change often leaves the rounding errors as they were, so the input is also scaled if it can be.
   */
  static Opinion perturbed(Problem problem, SplittableRandom random) {
    Call moved = problem.call();
    double scale = problem.driver.isHomogeneous() ? random.nextDouble(0.6, 0.9) : 1;
    for (Argument array : moved.routine.arrays) {
      double[] data = moved.operands[array.index].data;
      for (int i = 0; array.type.isReal() && array.mayBeInput() && i < data.length; i++) {
        if (data[i] != 0) {
          double step = random.nextInt(-2, 3) * problem.precision.ulp(data[i]);
          data[i] = array.type.round(scale * data[i] + step);
        }
      }
    }
    return new Opinion(Problem.onF2j(moved), scale);
  }

  /** F2J's for the same numbers in double precision. */
  static Opinion inDouble(Problem problem) {
    return new Opinion(Problem.onF2j(problem.callOf(problem.driver.stem)), 1);
  }

  /** For singular values, and for the eigenvalues of a definite matrix, which are the same. */
  static Opinion ofJacobi(Problem problem) {
    Call call = problem.callOf(problem.driver.stem);
    Jacobi jacobi = new Jacobi(call.has("b") ? standardForm(problem) : problem.matrix);
    boolean singular = call.has("vt");
    int count = jacobi.values.length;
    for (String name : problem.driver.outputs) {
      Matrix found;
      if (name.equals(problem.driver.outputs.get(0))) {
        found = Matrix.of(count, 1, (i, j) -> jacobi.values[singular ? i : count - 1 - i]);
      } else if (singular) {
        found = name.equals("u") ? jacobi.left : jacobi.right.transposed();
      } else {
        found = Matrix.of(count, count, (i, j) -> jacobi.right.get(i, count - 1 - j));
      }
      call.array(name).set(found);
    }
    return new Opinion(call, 1);
  }

  /** The symmetric matrix with the eigenvalues of a definite pair. */
  private static Matrix standardForm(Problem problem) {
    Call reduction = problem.callOf("sygst");
    Call cholesky = Blank.of(Spec.find("dpotrf"), problem.scalars);
    cholesky.array("a").set(reduction.array("b"));
    Implementation.F2J.call(cholesky);
    reduction.array("b").set(cholesky.array("a"));
    Implementation.F2J.call(reduction);
    return reduction.matrix("a").symmetric();
  }

  /** How far one of its values is from F2J's, once the input's scale is taken out. */
  double distance(double value, double f2j) {
    double least = Double.POSITIVE_INFINITY;
    for (double factor : factors) {
      least = Math.min(least, Math.abs(value * factor - f2j));
    }
    return least;
  }
}
