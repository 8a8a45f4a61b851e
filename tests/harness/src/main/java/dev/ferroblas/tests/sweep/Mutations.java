package dev.ferroblas.tests.sweep;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.JavaValues;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Small random changes to a call, which may or may not leave it legal. */
final class Mutations {
  /** Values at which 32-bit products wrap around, and the ends of the range. */
  private static final int[] EXTREMES = {
    46341, 65536, 65537, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE, -Integer.MAX_VALUE
  };

  private static final String LETTERS = "ABCEFILNORSTUV1#";

  private final SplittableRandom random;

  Mutations(SplittableRandom random) {
    this.random = random;
  }

  void apply(Call call) {
    if (call.scalars.length == 0) {
      return;
    }
    Argument argument = call.routine.arguments.get(random.nextInt(call.scalars.length));
    boolean nullable = argument.kind == Kind.SELECT || JavaValues.isWrapped(argument);
    if (argument.kind == Kind.ARRAY) {
      changeArray(call.operands[argument.index], argument.mayBeInput());
    } else if (nullable && random.nextInt(4) == 0) {
      call.absent[argument.index] = true;
    } else if (argument.isFlag()) {
      changeFlag(call, argument.index);
    } else if (argument.kind == Kind.TEXT) {
      call.texts[argument.index] = "dSytrd long".substring(0, random.nextInt(1, 11));
    } else if (argument.isScalar()) {
      call.scalars[argument.index] = changed(argument.type, call.scalars[argument.index]);
    }
  }

  double oddReal(Type type) {
    double largest = type == Type.FLOAT ? Float.MAX_VALUE : Double.MAX_VALUE;
    double least = type == Type.FLOAT ? Float.MIN_VALUE : Double.MIN_VALUE;
    double[] values = {Double.NaN, Double.NaN, Double.POSITIVE_INFINITY, 0, 1, largest, least};
    return values[random.nextInt(values.length)] * (random.nextInt(4) == 0 ? -1 : 1);
  }

  private double changed(Type type, double value) {
    if (type.isReal()) {
      return oddReal(type);
    } else if (type == Type.BOOL) {
      return 1 - value;
    }
    switch (random.nextInt(6)) {
      case 0:
        return EXTREMES[random.nextInt(EXTREMES.length)];
      case 1:
        return type.round(-value);
      case 2:
        return random.nextInt(-2, 3);
      default:
        return type.round(value + (random.nextBoolean() ? 1 : -1));
    }
  }

  /** Either another letter, or the same one spelt as callers do. */
  private void changeFlag(Call call, int index) {
    if (random.nextBoolean()) {
      call.scalars[index] = LETTERS.charAt(random.nextInt(LETTERS.length()));
      call.texts[index] = null;
    } else {
      call.texts[index] = Character.toLowerCase((char) call.scalars[index]) + "word";
    }
  }

  private void changeArray(Operand array, boolean input) {
    if (array.data == null) {
      array.data = new double[random.nextInt(3)];
      return;
    }
    int choice = random.nextInt(input && array.data.length > 0 ? 12 : 4);
    if (choice == 0) {
      array.data = null;
    } else if (choice == 1) {
      array.data = Arrays.copyOf(array.data, Math.max(0, array.data.length - 1));
    } else if (choice == 2) {
      array.data = Arrays.copyOf(array.data, array.data.length + random.nextInt(1, 40));
    } else if (choice == 3) {
      array.offset = (int) changed(Type.INT, array.offset);
    } else if (choice == 4) {
      Arrays.fill(array.data, changed(array.type, array.data[array.data.length - 1]));
    } else {
      int index = random.nextInt(array.data.length);
      array.data[index] = changed(array.type, array.data[index]);
    }
  }
}
