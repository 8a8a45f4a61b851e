package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Formula;
import dev.ferroblas.tests.spec.Region;
import dev.ferroblas.tests.spec.Routine;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** The arguments of one call, before it or after. */
public final class Call implements Formula.Values {
  public final Routine routine;
  public final SplittableRandom random;

  /** Numbers, truth values as 0 or 1, and flags as upper-case letters. */
  public final double[] scalars;

  /** Texts; for a flag, a spelling to pass in place of its letter. */
  public final String[] texts;

  public final Operand[] operands;

  /** Which callbacks and {@code &} arguments are passed as null. */
  public final boolean[] absent;

  /** What a function returned. */
  public double result;

  boolean finished;

  /** What fills every real that the routine has no business reading. */
  double poison;

  /** Keeps the arrays in step with scalars that a recipe changes; null once it is done. */
  Layout layout;

  public Call(Routine routine, SplittableRandom random) {
    this.routine = routine;
    this.random = random;
    int count = routine.arguments.size();
    scalars = new double[count];
    texts = new String[count];
    operands = new Operand[count];
    absent = new boolean[count];
  }

  public Call copy() {
    Call copy = new Call(routine, random);
    copy.poison = poison;
    for (int i = 0; i < scalars.length; i++) {
      copy.scalars[i] = scalars[i];
      copy.texts[i] = texts[i];
      copy.absent[i] = absent[i];
      copy.operands[i] = operands[i] == null ? null : operands[i].copy();
    }
    return copy;
  }

  public boolean has(String name) {
    return routine.find(name) != null;
  }

  /** An integer argument. */
  public int get(String name) {
    return (int) real(name);
  }

  public double real(String name) {
    return scalars[scalarNamed(name).index];
  }

  /** Whether a flag is one of these letters. */
  public boolean is(String flag, String letters) {
    return letters.indexOf(get(flag)) >= 0;
  }

  /** Whether a logical argument is true. */
  public boolean is(String logical) {
    return get(logical) != 0;
  }

  /** Sets a number, a letter or a truth value (0 or 1). Arrays follow, keeping their contents. */
  public void set(String name, double value) {
    Argument argument = scalarNamed(name);
    scalars[argument.index] = argument.type.round(value);
    if (layout != null) {
      layout.update();
    }
  }

  /** An array; one that this call does not reference has no elements. */
  public Operand array(String name) {
    Operand operand = operands[routine.argument(name).index];
    if (operand == null) {
      throw new IllegalArgumentException(name + " is no array, or is not allocated yet");
    }
    return operand;
  }

  /** An array as a dense matrix. Before the call, it is zero wherever the routine does not read. */
  public Matrix matrix(String name) {
    Operand array = array(name);
    Region valid = finished || layout != null ? array.region : inputRegion(routine.argument(name));
    return Matrix.of(
        array.rows(), array.cols(), (i, j) -> valid.contains(i, j) ? array.get(i, j) : 0);
  }

  /** The spacing of the routine's reals at 1. */
  public double epsilon() {
    return routine.single ? Math.ulp(1f) : Math.ulp(1d);
  }

  public double uniform(double low, double high) {
    return low + (high - low) * random.nextDouble();
  }

  /** A random integer, both ends included. */
  public int between(int low, int high) {
    return (int) random.nextLong(low, Math.max(low, high) + 1L);
  }

  /** The status after the call; 0 if the routine has none, or left it alone. */
  public int info() {
    Argument info = routine.info();
    return info == null || scalars[info.index] == Layout.UNSET ? 0 : (int) scalars[info.index];
  }

  public boolean isEmpty() {
    return routine.isEmpty(this);
  }

  public Region region(Argument array) {
    return routine.region(array, this);
  }

  /** The elements of this array whose values on entry matter. */
  public Region inputRegion(Argument array) {
    boolean read = operands[array.index].region.extent() > 0 && array.isInput(this);
    return read ? array.reads.in(this) : Region.NONE;
  }

  @Override
  public double scalar(int argument) {
    return scalars[argument];
  }

  @Override
  public double element(int argument, double index) {
    Operand array = operands[argument];
    if (array == null || array.data == null || array.offset < 0) {
      throw new Formula.Unreadable();
    }
    if (index < 1 || array.offset + index > array.data.length) {
      throw new Formula.Unreadable();
    }
    return array.data[array.offset + (int) index - 1];
  }

  @Override
  public boolean isQuery() {
    for (Argument length : routine.lengths) {
      if (scalars[length.index] == -1) {
        return true;
      }
    }
    return false;
  }

  private Argument scalarNamed(String name) {
    Argument argument = routine.argument(name);
    if (!argument.isScalar()) {
      throw new IllegalArgumentException(name + " is no scalar");
    }
    return argument;
  }

  @Override
  public String toString() {
    StringJoiner list = new StringJoiner(", ", routine.name + "(", ")");
    for (Argument argument : routine.arguments) {
      if (argument.kind == Kind.ARRAY || argument.mayBeInput() || absent[argument.index]) {
        list.add(argument + "=" + describe(argument));
      }
    }
    return list.toString();
  }

  private Object describe(Argument argument) {
    double value = scalars[argument.index];
    if (absent[argument.index]) {
      return null;
    } else if (argument.kind == Kind.ARRAY) {
      return operands[argument.index];
    } else if (texts[argument.index] != null) {
      return '"' + texts[argument.index] + '"';
    } else if (argument.isFlag()) {
      return (char) value;
    }
    return argument.type.isReal() ? Float.toString((float) value) : Long.toString((long) value);
  }
}
