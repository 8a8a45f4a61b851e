package dev.ferroblas.tests.sweep;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Footprint;
import dev.ferroblas.tests.calls.Implementation;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipes;
import dev.ferroblas.tests.calls.Sampler;
import dev.ferroblas.tests.calls.Sizes;
import dev.ferroblas.tests.calls.Verdict;
import dev.ferroblas.tests.calls.Verdict.Fault;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Rule;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Spoils legal calls in one argument at a time, and expects a refusal that names it. */
final class Refusal extends Check {
  private static final int MOST_MODES = 12;
  private static final double[] SUSPECTS = {-1, 0, 1000, Double.NaN, Double.POSITIVE_INFINITY};

  Refusal(Routine routine) {
    super(routine);
  }

  @Override
  void run() {
    Sampler sampler = new Sampler(routine, Recipes.of(routine), random);
    for (Map<String, Object> mode : sampler.modes(MOST_MODES)) {
      int spoilt = 0;
      for (int attempt = 0; spoilt < 2 && attempt < 10; attempt++) {
        Call legal = sampler.sample(mode, Sizes.SMALL);
        if (legal != null && !legal.isEmpty()) {
          spoilt++;
          routine.arrays.forEach(array -> spoilArray(legal, array));
          routine.select(Argument::isScalar).forEach(scalar -> spoilScalar(legal, scalar));
        }
      }
    }
  }

  private void spoilArray(Call legal, Argument array) {
    Operand whole = legal.operands[array.index];
    if (whole.region.extent() <= 0) {
      return;
    }
    double[] shorter = Arrays.copyOf(whole.data, whole.data.length - 1);
    expectRefusal(legal, array, call -> call.operands[array.index].data = shorter);
    expectRefusal(legal, array, call -> call.operands[array.index].offset++);
    expectRefusal(legal, array, call -> call.operands[array.index].offset = -1);
    expectRefusal(legal, array, call -> call.operands[array.index].data = null);
    if (!array.rules.isEmpty()) {
      for (double value : SUSPECTS) {
        int row = random.nextInt(whole.rows());
        expectRefusal(legal, array, call -> call.operands[array.index].set(row, value));
      }
    }
  }

  private void spoilScalar(Call legal, Argument scalar) {
    if (scalar.letters != null) {
      expectRefusal(legal, scalar, call -> call.set(scalar.name, '#'));
    }
    for (Rule rule : scalar.rules) {
      double[] values = SUSPECTS;
      if (rule.test != Rule.Test.REQUIRE && rule.when.holds(legal)) {
        double bound = rule.value.of(legal);
        values = new double[] {bound - 1, bound, bound + 1};
      }
      for (double value : values) {
        expectRefusal(legal, scalar, call -> call.set(scalar.name, value));
      }
    }
  }

  /** Does nothing unless the spec blames this very argument for the spoilt call. */
  private void expectRefusal(Call legal, Argument argument, Consumer<Call> spoil) {
    Call before = legal.copy();
    spoil.accept(before);
    Verdict verdict = Verdict.of(before);
    if (verdict == null || verdict.argument != argument || verdict.isOpen(before)) {
      return;
    }
    begin(before);
    Call after = before.copy();
    RuntimeException thrown = Implementation.OURS.call(after);
    if (!verdict.fault.exception.isInstance(thrown) || !names(thrown, argument)) {
      throw new AssertionError("a " + verdict + " gives " + (thrown == null ? "no error" : thrown));
    }
    Footprint.checkUntouched(before, after);
    boolean illegal = verdict.fault == Fault.SCALAR || verdict.fault == Fault.CONTENTS;
    if (illegal && routine.info() != null && after.info() != -(argument.index + 1)) {
      throw new AssertionError("a " + verdict + " gives info = " + after.info());
    }
    count(verdict.fault.name().toLowerCase(Locale.ROOT));
  }

  private boolean names(RuntimeException thrown, Argument argument) {
    String message = String.valueOf(thrown.getMessage());
    return message.contains(routine.name)
        && Pattern.compile("\\b" + argument.name + "\\b").matcher(message).find();
  }
}
