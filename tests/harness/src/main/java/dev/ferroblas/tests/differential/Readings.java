package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.differential.Output.Kind;
import java.util.Arrays;

/** Reads the outputs of finished calls with the signs and the order that F2J's call chose. */
final class Readings {
  /** Stands among a driver's outputs for what a function returns. */
  static final String RESULT = "result";

  private final Problem problem;
  private final Call f2j;

  Readings(Problem problem, Call f2j) {
    this.problem = problem;
    this.f2j = f2j;
  }

  /** Null if it cannot be compared, as with a factor under other pivots. */
  Output read(Call call, String name) {
    if (name.equals(RESULT)) {
      Output result = new Output(name, Kind.ELEMENTS, 1, 1);
      result.set(0, 0, call.result, Math.abs(call.result));
      return result;
    } else if (name.equals("rcond")) {
      return estimate(call.real(name));
    } else if (call.has("wr")) {
      return name.equals("wr") ? complexValues(call) : complexVectors(call, name);
    } else if (call.routine.iterates && !name.equals(problem.driver.outputs.get(0))) {
      return vectors(call, name);
    } else if (problem.driver.rightHandSides == null && !hasSamePivots(call)) {
      return null;
    } else if (problem.driver.outputs.contains("tau") && !hasSameReflectorSigns(call)) {
      return null;
    }
    Operand array = call.array(name);
    Kind kind = call.routine.iterates ? Kind.SPECTRUM : Kind.ELEMENTS;
    // Below its solution gels leaves residuals, which F2J does not scale back.
    boolean leastSquares = problem.driver.stem.equals("gels");
    int rows = leastSquares ? call.get(call.is("trans", "N") ? "n" : "m") : array.rows();
    Output output = new Output(name, kind, rows, array.cols());
    for (int j = 0; j < array.cols(); j++) {
      for (int i = 0; i < rows; i++) {
        output.set(i, j, array.get(i, j), Math.abs(array.get(i, j)));
      }
    }
    return output;
  }

  private boolean hasSamePivots(Call call) {
    String pivots = call.has("jpvt") ? "jpvt" : "ipiv";
    return !call.has(pivots) || Arrays.equals(call.array(pivots).data, f2j.array(pivots).data);
  }

  /** Each follows the sign of one element, which may be nothing but a rounding error. */
  private boolean hasSameReflectorSigns(Call call) {
    Operand found = call.array("a");
    Operand model = f2j.array("a");
    boolean fromTheEnd = problem.driver.stem.matches("ge(ql|rq)f");
    for (int k = 0; k < Math.min(found.rows(), found.cols()); k++) {
      int i = fromTheEnd ? found.rows() - 1 - k : k;
      int j = fromTheEnd ? found.cols() - 1 - k : k;
      if (found.get(i, j) < 0 != model.get(i, j) < 0) {
        return false;
      }
    }
    return true;
  }

  /** A tie can send an estimator another way, so only the order of magnitude counts. */
  private static Output estimate(double rcond) {
    Output output = new Output("log10 rcond", Kind.ELEMENTS, 1, 1);
    output.set(0, 0, Math.log10(rcond), 1);
    output.slack = 1;
    return output;
  }

  /** Eigenvectors or singular vectors, each with its error relative to its largest element. */
  private Output vectors(Call call, String name) {
    Operand spectrum = f2j.array(problem.driver.outputs.get(0));
    int count = call.has("jobz") && call.is("jobz", "N") ? 0 : spectrum.rows();
    Matrix found = columns(call, name);
    Matrix model = columns(f2j, name);
    Output output = new Output(name, Kind.VECTORS, found.rows, count);
    double largest = spectrum.matrix().largest();
    for (int j = 0; j < count; j++) {
      double product = 0;
      for (int i = 0; i < found.rows; i++) {
        product += found.get(i, j) * model.get(i, j);
      }
      double magnitude = found.block(0, j, found.rows, 1).largest();
      boolean free = isNull(spectrum.get(j), largest);
      for (int i = 0; i < found.rows; i++) {
        output.set(i, j, product < 0 ? -found.get(i, j) : found.get(i, j), free ? 0 : magnitude);
      }
    }
    return output;
  }

  private static Matrix columns(Call call, String name) {
    Matrix stored = call.array(name).matrix();
    return name.equals("vt") ? stored.transposed() : stored;
  }

  /** Whether this value's vector lies in a null space, of which any basis is right. */
  private boolean isNull(double value, double largest) {
    return value == 0 || problem.input.isSingular() && isNegligible(value, largest);
  }

  private boolean isNegligible(double value, double largest) {
    return Math.abs(value) <= 16 * problem.order * problem.precision.epsilon * largest;
  }

  /** Each as a vector of its real and imaginary parts. */
  private Output complexValues(Call call) {
    int[] places = places(call);
    Output output = new Output("[wr; wi]", Kind.VECTORS, 2, places.length);
    for (int j = 0; j < places.length; j++) {
      double real = call.array("wr").get(places[j]);
      double imaginary = call.array("wi").get(places[j]);
      output.set(0, j, real, Math.hypot(real, imaginary));
      output.set(1, j, imaginary, Math.hypot(real, imaginary));
    }
    if (problem.input == Input.SUBNORMAL_COLUMN || problem.input == Input.SUBNORMAL_ROW) {
      // F2J's iteration takes anything below this for zero, so a smaller eigenvalue is noise.
      output.slack = problem.order * problem.precision.leastNormal / problem.precision.epsilon;
    }
    return output;
  }

  /** The moduli of the elements, which no choice of phase changes. */
  private Output complexVectors(Call call, String name) {
    int[] places = places(call);
    Operand vectors = call.array(name);
    Matrix given = problem.call().matrix("a");
    Output output = new Output(name, Kind.VECTORS, vectors.rows(), vectors.cols());
    double largest = Math.max(f2j.matrix("wr").largest(), f2j.matrix("wi").largest());
    for (int j = 0; j < vectors.cols(); j++) {
      // Nothing here tells whether F2J has kept so small an eigenvalue apart from its like.
      double modulus = Math.hypot(f2j.array("wr").get(j), f2j.array("wi").get(j));
      boolean isRight =
          isEigenvector(given, name, j) && isEigenvector(given, name, partner(f2j, j));
      double magnitude = isRight && !isNegligible(modulus, largest) ? 1 : 0;
      int own = places[j];
      int partner = partner(call, own);
      for (int i = 0; i < vectors.rows(); i++) {
        double other = partner == own ? 0 : vectors.get(i, partner);
        output.set(i, j, Math.hypot(vectors.get(i, own), other), magnitude);
      }
    }
    return output;
  }

  /**
   * Whether this column of F2J's is part of an eigenvector at all. Where a row or column is tiny,
   * its balancing returns that axis for every eigenvalue, and does so again after any perturbation.
   */
  private boolean isEigenvector(Matrix given, String name, int j) {
    boolean isLeft = name.equals("vl");
    double scale = given.largest();
    double real = f2j.array("wr").get(j) / scale;
    double imaginary = f2j.array("wi").get(j) / scale;
    int partner = partner(f2j, j);
    Operand vectors = f2j.array(name);
    for (int i = 0; i < given.rows; i++) {
      double residual =
          (isLeft ? -imaginary : imaginary) * vectors.get(i, partner) - real * vectors.get(i, j);
      for (int k = 0; k < given.rows; k++) {
        residual += (isLeft ? given.get(k, i) : given.get(i, k)) / scale * vectors.get(k, j);
      }
      if (Math.abs(residual) > Math.sqrt(problem.precision.epsilon)) {
        return false;
      }
    }
    return true;
  }

  /** The column with the other part of a complex vector, or the same column for a real one. */
  private static int partner(Call call, int j) {
    return j + (int) Math.signum(call.array("wi").get(j));
  }

  /** For each of F2J's eigenvalues, the place of this call's nearest. */
  private int[] places(Call call) {
    double[] modelReal = f2j.array("wr").data;
    double[] modelImaginary = f2j.array("wi").data;
    double[] real = call.array("wr").data;
    double[] imaginary = call.array("wi").data;
    int[] places = new int[real.length];
    for (int i = 0; i < places.length; i++) {
      double least = Double.POSITIVE_INFINITY;
      for (int j = 0; j < places.length; j++) {
        double distance =
            Math.abs(real[j] - modelReal[i]) + Math.abs(imaginary[j] - modelImaginary[i]);
        if (distance < least) {
          least = distance;
          places[i] = j;
        }
      }
    }
    return places;
  }
}
