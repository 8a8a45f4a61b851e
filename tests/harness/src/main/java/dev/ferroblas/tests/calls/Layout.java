package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Formula.Unreadable;
import dev.ferroblas.tests.spec.Region;
import java.util.Arrays;

/** Gives a call arrays of exactly the stated extents: data in the inputs, poison elsewhere. */
final class Layout {
  /** The poison for integers, and for reals where it is not NaN. No routine computes it. */
  static final double UNSET = -777_777;

  /** A longer array is left empty, so the sample is discarded as illegal. */
  private static final long LONGEST = 1 << 24;

  private final Call call;
  private final Scalars scalars;

  Layout(Call call, Scalars scalars) {
    this.call = call;
    this.scalars = scalars;
  }

  /** Allocates each array whose shape is new or has changed. */
  void update() {
    // Integers first, as their contents may size the others.
    for (boolean integers : new boolean[] {true, false}) {
      scalars.raiseStorageSizes();
      for (Argument array : call.routine.arrays) {
        if (integers == (array.type == Type.INT)) {
          update(array);
        }
      }
    }
  }

  private void update(Argument array) {
    Region region;
    try {
      region = call.region(array);
    } catch (Unreadable e) {
      region = Region.NONE;
    }
    if (region.extent() > LONGEST) {
      region = Region.NONE;
    }
    Operand old = call.operands[array.index];
    if (old != null && old.region.isSameAs(region)) {
      return;
    }
    Operand operand = poisoned(array, region);
    call.operands[array.index] = operand;
    if (array.mayBeInput() && region.extent() > 0) {
      fillLegally(array, operand);
      if (old != null) {
        operand.set(old);
      }
    }
    operand.prepared = old != null && old.prepared;
  }

  private Operand poisoned(Argument array, Region region) {
    long extent = region.extent();
    if (extent <= 0) {
      return new Operand(array.type, region, call.between(0, 3) == 0 ? new double[0] : null, 0);
    }
    int offset = call.random.nextBoolean() ? 0 : call.between(1, 3);
    double[] data = new double[offset + (int) extent];
    Arrays.fill(data, poisonFor(array));
    return new Operand(array.type, region, data, offset);
  }

  /** Tries the default fill, then others until one satisfies the array's {@code require}. */
  private void fillLegally(Argument array, Operand operand) {
    for (Fill fill : Fills.candidates(call, array)) {
      fill.fill(call, operand);
      if (Verdict.allowsContents(call, array)) {
        return;
      }
    }
  }

  /** Poisons the outputs, and whatever a recipe wrote outside what the routine reads. */
  void poisonOutputs() {
    for (Argument argument : call.routine.arguments) {
      Operand operand = call.operands[argument.index];
      if (operand != null && argument.mayBeInput()) {
        Region input = call.inputRegion(argument);
        if (!input.isSameAs(operand.region)) {
          double[] data = new double[operand.data == null ? 0 : operand.data.length];
          Arrays.fill(data, poisonFor(argument));
          input.forEach(
              (row, col) -> {
                int index = operand.offset + input.index(row, col);
                data[index] = operand.data[index];
              });
          operand.data = operand.data == null ? null : data;
        }
      } else if (argument.isScalar() && !argument.isInput(call)) {
        call.scalars[argument.index] = poisonFor(argument);
      }
    }
  }

  private double poisonFor(Argument argument) {
    if (argument.type == Type.BOOL) {
      return call.between(0, 1);
    }
    return argument.isFlag() ? '?' : argument.type.isReal() ? call.poison : UNSET;
  }
}
