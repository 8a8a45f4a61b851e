package dev.ferroblas.tests.gpu;

import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.netlib.util.intW;

/**
 * One call of a given order, and what netlib's F2J code makes of it. Each matrix has an offset and
 * padding, NaN lies wherever the routine must not read, and {@code beta} is neither 0 nor 1.
 */
final class Problem {
  private static final int OFFSET = 5;
  private static final int PADDING = 3;

  final String routine;

  private final int order;
  private final boolean single;
  private final Random random;
  private final List<Object> arguments = new ArrayList<>();
  private final List<Integer> workspaces = new ArrayList<>();
  private final Object[] expected;
  private boolean signsMayDiffer;

  /** The name is a routine and an order, such as {@code dgemm:600}. */
  Problem(String name) {
    routine = name.split(":")[0];
    order = Integer.parseInt(name.split(":")[1]);
    single = routine.startsWith("s");
    random = new Random(name.hashCode());
    describe(order);
    expected = solveWith(f2j());
  }

  /** Makes the call on ferroblas, and throws unless every element of every array is as in F2J. */
  void check() {
    Object[] actual = solveWith(isBlas() ? Blas.class : Lapack.class);
    for (int i = 0; i < actual.length; i++) {
      if (actual[i] instanceof intW) {
        compare("info", ((intW) expected[i]).val, ((intW) actual[i]).val);
      } else if (workspaces.contains(i)) {
        if (!(Array.getDouble(actual[i], OFFSET) >= 1)) {
          throw new AssertionError(routine + " left no length at the start of its workspace");
        }
      } else if (actual[i].getClass().isArray()) {
        for (int at = 0; at < Array.getLength(actual[i]); at++) {
          double right = Array.getDouble(expected[i], at);
          double found = Array.getDouble(actual[i], at);
          if (!agree(right, found)) {
            compare("element " + at + " of parameter " + i, right, found);
          }
        }
      }
    }
  }

  private void describe(int n) {
    switch (routine.substring(1)) {
      case "gemm":
        add("N", "T", n, n, n).real(1.5).general().general().real(-0.5).general();
        break;
      case "symm":
        add("L", "U", n, n).real(1.5).upper().general().real(-0.5).general();
        break;
      case "syrk":
        add("U", "T", n, n).real(1.5).general().real(-0.5).upper();
        break;
      case "syr2k":
        add("U", "N", n, n).real(1.5).general().general().real(-0.5).upper();
        break;
      case "trmm":
      case "trsm":
        add("L", "U", "N", "N", n, n).real(1.5).upper().general();
        break;
      case "getrf":
        add(n, n).pivoting().array(new int[OFFSET + n]).add(new intW(0));
        break;
      case "gesv":
        add(n, n).pivoting().array(new int[OFFSET + n]).general().add(new intW(0));
        break;
      case "potrf":
        add("U", n).upper().add(new intW(0));
        break;
      case "geqrf":
        add(n, n).matrix(this::dominant).vector().work(reals(OFFSET + n)).add(new intW(0));
        break;
      case "syev":
        add("V", "U", n).upper().vector().work(reals(OFFSET + 3 * n)).add(new intW(0));
        signsMayDiffer = true;
        break;
      case "syevd":
        add("V", "U", n).upper().vector().work(reals(OFFSET + 1 + 6 * n + 2 * n * n));
        work(new int[OFFSET + 3 + 5 * n]).add(new intW(0));
        signsMayDiffer = true;
        break;
      case "gesvd":
        add("O", "A", n, n).matrix(this::dominant).vector().general().general();
        work(reals(OFFSET + 5 * n)).add(new intW(0));
        signsMayDiffer = true;
        break;
      default:
        throw new IllegalArgumentException("no GPU backend has " + routine);
    }
  }

  /** Nearly diagonal, with eigenvalues far enough apart to fix the vectors but for their signs. */
  private double dominant(int row, int column) {
    return row == column ? 2 + row : (random.nextDouble() - 0.5) / order;
  }

  private Problem general() {
    return matrix((row, column) -> random.nextDouble() - 0.5);
  }

  private Problem upper() {
    return matrix((row, column) -> row <= column ? dominant(row, column) : Double.NaN);
  }

  private Problem pivoting() {
    return matrix((row, column) -> dominant(order - 1 - row, column));
  }

  private Problem matrix(BiFunction<Integer, Integer, Double> element) {
    int ld = order + PADDING;
    Object array = reals(OFFSET + ld * order);
    for (int column = 0; column < order; column++) {
      for (int row = 0; row < order; row++) {
        Array.set(array, OFFSET + row + column * ld, boxed(element.apply(row, column)));
      }
    }
    return array(array).add(ld);
  }

  private Problem vector() {
    return array(reals(OFFSET + order + PADDING));
  }

  private Problem work(Object array) {
    workspaces.add(arguments.size());
    return array(array).add(Array.getLength(array) - OFFSET);
  }

  private Problem array(Object array) {
    return add(array, OFFSET);
  }

  private Problem real(double value) {
    return add(boxed(value));
  }

  private Problem add(Object... more) {
    arguments.addAll(Arrays.asList(more));
    return this;
  }

  private Object reals(int length) {
    Object array = single ? new float[length] : new double[length];
    for (int i = 0; i < length; i++) {
      Array.setFloat(array, i, Float.NaN);
    }
    return array;
  }

  private Object boxed(double value) {
    return single ? (Object) (float) value : (Object) value;
  }

  private boolean agree(double right, double found) {
    double error = signsMayDiffer ? Math.abs(right) - Math.abs(found) : right - found;
    double tolerance = 32 * order * (single ? Math.ulp(1f) : Math.ulp(1.0));
    return Double.isNaN(right)
        ? Double.isNaN(found)
        : Math.abs(error) <= tolerance * (1 + Math.abs(right));
  }

  private void compare(String what, double right, double found) {
    if (right != found) {
      throw new AssertionError(routine + ": " + what + " is " + found + ", not " + right);
    }
  }

  private boolean isBlas() {
    return routine.matches(".(" + Routines.LEVEL_3 + ")");
  }

  private Class<?> f2j() {
    String name = Character.toUpperCase(routine.charAt(0)) + routine.substring(1);
    try {
      return Class.forName("org.netlib." + (isBlas() ? "blas." : "lapack.") + name);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** Calls that class's method on a copy of the arguments, and returns the copy. */
  private Object[] solveWith(Class<?> owner) {
    Object[] values = arguments.stream().map(Problem::copy).toArray();
    try {
      for (Method method : owner.getMethods()) {
        if (method.getName().equals(routine) && method.getParameterCount() == values.length) {
          method.invoke(null, values);
          return values;
        }
      }
      throw new AssertionError(owner + " has no " + routine);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof RuntimeException) {
        throw (RuntimeException) e.getCause();
      }
      throw new AssertionError(e.getCause());
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  private static Object copy(Object value) {
    if (!value.getClass().isArray()) {
      return value instanceof intW ? new intW(-1) : value;
    }
    int length = Array.getLength(value);
    Object copy = Array.newInstance(value.getClass().getComponentType(), length);
    System.arraycopy(value, 0, copy, 0, length);
    return copy;
  }
}
