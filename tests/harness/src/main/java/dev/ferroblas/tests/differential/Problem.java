package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.calls.Blank;
import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Implementation;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Region;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.util.Map;
import java.util.SplittableRandom;

/** One call of a driver on one input, which can be made again and again. */
final class Problem {
  final Driver driver;
  final Precision precision;
  final Input input;
  final int order;
  final Map<String, Double> scalars;

  /** The input in full, before any factorization. */
  final Matrix matrix;

  private final SplittableRandom random;
  private final Call call;
  private boolean posed = true;

  Problem(
      Driver driver,
      Precision precision,
      Input input,
      Mode mode,
      int order,
      SplittableRandom random) {
    this.driver = driver;
    this.precision = precision;
    this.input = input;
    this.order = order;
    this.random = random;
    scalars = mode.scalars(order);
    Call first = Blank.of(driver.first(precision), scalars);
    fillPlainly(first);
    Matrix exact = first.has("d") ? putTridiagonal(first) : putMatrix(first);
    Argument.Type type = first.routine.arrays.get(0).type;
    matrix = Matrix.of(exact.rows, exact.cols, (i, j) -> type.round(exact.get(i, j)));
    if (driver.factorization == null) {
      call = first;
    } else {
      posed = onF2j(first) != null && first.info() == 0 && isFinite(first);
      scalars.put("anorm", norm(is("norm", 'I') ? matrix.transposed() : matrix));
      call = Blank.of(driver.routine(precision), scalars);
      copyInputs(first, call);
    }
    if (driver.rightHandSides != null) {
      putRightHandSides();
    } else if (driver.stem.equals("sygv")) {
      call.array("b").set(matrices(order, order, (i, j) -> true).of(Input.PLAIN));
    }
  }

  /** False if the factorization failed, after which a caller would not make this call. */
  boolean isPosed() {
    return posed;
  }

  /** A fresh copy of the call, not yet made. */
  Call call() {
    return call.copy();
  }

  /** A call of a routine in double precision, with the arguments that it shares with this one. */
  Call callOf(String stem) {
    Call other = Blank.of(Spec.find("d" + stem), scalars);
    copyInputs(call, other);
    return other;
  }

  /** Returns the call finished, or null if F2J leaves its arrays, as it may once it meets NaN. */
  static Call onF2j(Call call) {
    RuntimeException thrown = Implementation.F2J.call(call);
    if (thrown != null && !(thrown instanceof IndexOutOfBoundsException)) {
      throw new IllegalStateException("F2J refuses " + call, thrown);
    }
    return thrown == null ? call : null;
  }

  /** Whether a finished call has left only numbers in its results and its factors. */
  static boolean isFinite(Call call) {
    boolean finite = !call.has("rcond") || Double.isFinite(call.real("rcond"));
    for (Argument array : call.routine.arrays) {
      // The error bounds overflow long before a solution does.
      if (array.intent.isOutput() && !array.name.endsWith("err")) {
        for (double value : call.operands[array.index].data) {
          finite &= Double.isFinite(value);
        }
      }
    }
    return finite;
  }

  private static void copyInputs(Call from, Call to) {
    for (Argument array : to.routine.arrays) {
      if (array.mayBeInput() && from.has(array.name)) {
        to.operands[array.index].set(from.array(array.name));
      }
    }
  }

  private void fillPlainly(Call target) {
    for (Argument array : target.routine.arrays) {
      if (array.type.isReal() && array.isInput(target)) {
        Operand operand = target.operands[array.index];
        operand.region.forEach((i, j) -> operand.set(i, j, random.nextDouble(-1, 1)));
      }
    }
  }

  /** The first array is the matrix, or in level 1 and a rank update the vector. */
  private Matrix putMatrix(Call target) {
    Routine routine = target.routine;
    Operand array = target.operands[routine.arrays.get(0).index];
    Region part = target.inputRegion(routine.arrays.get(0));
    boolean mirrored = driver.structure.isSymmetric();
    Matrices.Pattern pattern = (i, j) -> part.contains(i, j) || mirrored && part.contains(j, i);
    Matrix a = matrices(array.rows(), array.cols(), pattern).of(input);
    array.set(a);
    return a;
  }

  private Matrix putTridiagonal(Call target) {
    Matrix a = matrices(order, order, (i, j) -> Math.abs(i - j) <= 1).of(input);
    for (int i = 0; i < order; i++) {
      target.array("d").set(i, a.get(i, i));
      target.array(target.has("e") ? "e" : "dl").set(i, a.get(i + 1, i));
      target.array(target.has("e") ? "e" : "du").set(i, a.get(i, i + 1));
    }
    return a;
  }

  private Matrices matrices(int rows, int cols, Matrices.Pattern pattern) {
    return new Matrices(precision, driver.structure, rows, cols, pattern, random);
  }

  /** Each on the scale of its equation, and all so small that no unknown overflows. */
  private void putRightHandSides() {
    boolean fromRight = is("side", 'R');
    boolean transposed = (is("trans", 'T') || is("transa", 'T')) != fromRight;
    Matrix a = transposed ? matrix.transposed() : matrix;
    double[] scales = new double[Math.max(a.rows, a.cols)];
    for (int j = 0; j < a.cols; j++) {
      for (int i = 0; i < a.rows; i++) {
        scales[i] = Math.abs(a.get(i, j)) > scales[i] ? Math.abs(a.get(i, j)) : scales[i];
      }
    }
    double damping = 1;
    for (int j = 0; j < a.cols; j++) {
      double weight = 0;
      for (int i = 0; i < a.rows; i++) {
        weight = Math.max(weight, a.get(i, j) == 0 ? 0 : Math.abs(a.get(i, j)) / scales[i]);
      }
      damping = weight > 0 ? Math.min(damping, weight * precision.largest * 0x1p-16) : damping;
    }
    double factor = damping;
    Operand b = call.array(driver.rightHandSides);
    b.region.forEach(
        (i, j) -> b.set(i, j, factor * scales[fromRight ? j : i] * random.nextDouble(-1, 1)));
  }

  /** The largest sum over a column. */
  private static double norm(Matrix a) {
    double norm = 0;
    for (int j = 0; j < a.cols; j++) {
      double sum = 0;
      for (int i = 0; i < a.rows; i++) {
        sum += Math.abs(a.get(i, j));
      }
      norm = Math.max(norm, sum);
    }
    return norm;
  }

  private boolean is(String flag, char letter) {
    return scalars.getOrDefault(flag, 0.0) == letter;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (Argument argument : call.routine.select(a -> a.isScalar() && a.mayBeInput())) {
      if (argument.isFlag() && !argument.name.equals("equed")) {
        text.append(' ').append(argument).append('=').append((char) call.get(argument.name));
      } else if (argument.name.matches("[mn]|k.?|nrhs|itype")) {
        text.append(' ').append(argument).append('=').append(call.get(argument.name));
      }
    }
    return text.toString().trim();
  }
}
