package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Intent;
import dev.ferroblas.tests.spec.Region;

/** Checks that a call changed no element that the spec does not let it change. */
public final class Footprint {
  private Footprint() {}

  /** After a legal call, only outputs and workspace may differ, and only within their shapes. */
  public static void check(Call before, Call after, String who) {
    for (Argument array : before.routine.arrays) {
      boolean writable = array.intent.isOutput() || array.intent == Intent.WORK;
      check(array, writable ? before.region(array) : Region.NONE, before, after, who);
    }
  }

  private static void check(Argument array, Region free, Call before, Call after, String who) {
    Operand old = before.operands[array.index];
    double[] now = after.operands[array.index].data;
    if (now == null) {
      return;
    }
    double[] allowed = old.data.clone();
    free.forEach(
        (row, col) -> {
          int index = old.offset + free.index(row, col);
          allowed[index] = now[index];
        });
    for (int i = 0; i < now.length; i++) {
      if (Double.compare(allowed[i], now[i]) != 0) {
        String where = free.extent() == 0 ? "which it must leave alone" : "outside its shape";
        String format = "%s changed %s[offset + %d], %s, from %s to %s";
        throw new AssertionError(
            String.format(format, who, array, i - old.offset, where, allowed[i], now[i]));
      }
    }
  }

  /** After a refused call, nothing may differ. */
  public static void checkUntouched(Call before, Call after) {
    for (Argument array : before.routine.arrays) {
      check(array, Region.NONE, before, after, "the refused call");
    }
  }
}
