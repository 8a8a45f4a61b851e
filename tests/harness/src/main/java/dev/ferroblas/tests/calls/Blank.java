package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Region;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Rule;
import java.util.Map;

/** Calls with stated scalars and arrays of zeros, for a test that brings its own data. */
public final class Blank {
  private Blank() {}

  /** A call without arrays, which is enough to ask its cost. Scalars not given are 0. */
  public static Call scalars(Routine routine, Map<String, Double> values) {
    Call call = new Call(routine, null);
    for (Argument scalar : routine.select(Argument::isScalar)) {
      call.set(scalar.name, values.getOrDefault(scalar.name, 0.0));
    }
    return call;
  }

  /** A legal call: leading dimensions and workspaces have the least sizes that are allowed. */
  public static Call of(Routine routine, Map<String, Double> values) {
    Call call = scalars(routine, values);
    for (Argument size : routine.select(Scalars::isStorageSize)) {
      double least = 1;
      for (Rule rule : size.rules) {
        if (rule.test == Rule.Test.AT_LEAST && rule.when.holds(call)) {
          least = Math.max(least, rule.value.of(call));
        }
      }
      for (Argument array : routine.arrays) {
        if (array.shape.steps.contains(size.name)) {
          least = Math.max(least, array.shape.in(call).storedRows());
        }
      }
      call.set(size.name, least);
    }
    for (Argument array : routine.arrays) {
      Region region = call.region(array);
      double[] zeros = new double[(int) Math.max(1, region.extent())];
      call.operands[array.index] = new Operand(array.type, region, zeros, 0);
    }
    return call;
  }
}
