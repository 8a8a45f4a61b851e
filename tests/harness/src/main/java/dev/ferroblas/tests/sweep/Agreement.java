package dev.ferroblas.tests.sweep;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Footprint;
import dev.ferroblas.tests.calls.Implementation;
import dev.ferroblas.tests.calls.Outputs;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import dev.ferroblas.tests.calls.Sampler;
import dev.ferroblas.tests.calls.Sizes;
import dev.ferroblas.tests.calls.Verdict;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Routine;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes legal calls in every mode, on ours and on F2J, and compares what they compute and touch.
 */
final class Agreement extends Check {
  private static final int MOST_MODES = 96;
  private static final int LEAST_SMALL_CALLS = 12;

  private final Recipe recipe;
  private final Sampler sampler;
  private final boolean f2jAlone;
  private final Set<String> exercised = new HashSet<>();

  /** With {@code f2jAlone} it tests just the spec and the recipe. */
  Agreement(Routine routine, boolean f2jAlone) {
    super(routine);
    this.f2jAlone = f2jAlone;
    recipe = Recipes.of(routine);
    sampler = new Sampler(routine, recipe, random);
  }

  @Override
  void run() {
    if (routine.isArpack()) {
      // A call makes sense only as a step of a whole solve, and other tests run those.
      return;
    }
    List<Map<String, Object>> modes = sampler.modes(MOST_MODES);
    for (int i = 0; i < Math.max(modes.size(), LEAST_SMALL_CALLS); i++) {
      judge(modes.get(i % modes.size()), Sizes.SMALL);
    }
    // Our own kernels have a path for each remainder; a library's are tested by its makers.
    boolean ourCode = routine.hasKernel || routine.family.equals("blas");
    judgeSome(ourCode ? 32 : 3, Sizes.MEDIUM);
    judgeSome(Integer.getInteger("sweep.large", 0), Sizes.LARGE);
    for (Argument size : sampler.sizeArguments()) {
      if (recipe.allowsEmpty()) {
        judgeWith(size, 0);
      }
    }
    routine.lengths.forEach(length -> judgeWith(length, -1));
    requireEveryChoice();
  }

  /** Draws modes until this many calls are made, since some combinations of flags are illegal. */
  private void judgeSome(int calls, Sizes sizes) {
    int made = 0;
    for (int attempt = 0; made < calls && attempt < 4 * calls; attempt++) {
      made += judge(sampler.anyMode(), sizes) ? 1 : 0;
    }
  }

  private void judgeWith(Argument argument, double value) {
    for (int i = 0; i < 2; i++) {
      Map<String, Object> mode = sampler.anyMode();
      mode.put(argument.name, value);
      judge(mode, Sizes.SMALL);
    }
  }

  private boolean judge(Map<String, Object> mode, Sizes sizes) {
    current = null;
    Call before = sampler.sample(mode, sizes);
    if (before == null) {
      return false;
    }
    begin(before);
    count("calls");
    Outputs outputs = new Outputs(recipe, before);
    Call expected = outputs.trustsF2j() ? make(Implementation.F2J, before, outputs) : null;
    Call actual = f2jAlone ? expected : make(Implementation.OURS, before, outputs);
    if (before.isQuery()) {
      checkQuery(before, expected, actual);
      return true;
    }
    mode.forEach((name, value) -> exercised.add(name + "=" + value));
    if (expected != null) {
      outputs.compare(expected, actual);
    }
    if (outputs.compared > 0) {
      count("compared");
    }
    if (outputs.residuals > 0) {
      count("residual");
    }
    return true;
  }

  private Call make(Implementation implementation, Call before, Outputs outputs) {
    String who = implementation == Implementation.F2J ? "F2J" : "ferroblas";
    Call after = before.copy();
    RuntimeException thrown = implementation.call(after);
    if (thrown != null) {
      throw new AssertionError(who + " throws " + thrown + " at " + origin(thrown), thrown);
    }
    Footprint.check(before, after, who);
    if (!before.isQuery()) {
      outputs.checkResiduals(after, who);
    }
    return after;
  }

  /** A query succeeds, and a call with the lengths that it gives is legal. */
  private void checkQuery(Call before, Call expected, Call actual) {
    if (actual == null) {
      return;
    }
    count("queries");
    if (actual.info() != 0) {
      throw new AssertionError("the query gives info = " + actual.info());
    }
    boolean f2jSuffices = expected == null || refusedLength(before, expected) == null;
    String refused = refusedLength(before, actual);
    if (f2jSuffices && refused != null) {
      throw new AssertionError("the query gives " + refused + ", which is illegal");
    }
  }

  private String refusedLength(Call before, Call answered) {
    Call next = before.copy();
    routine.lengths.forEach(
        length -> next.set(length.name, answered.array(length.lengthOf).get(0)));
    Verdict verdict = Verdict.of(next);
    boolean refused = verdict != null && routine.lengths.contains(verdict.argument);
    return refused ? verdict.argument + " = " + next.get(verdict.argument.name) : null;
  }

  /** Sampling gives up quietly on an illegal mode, which must not hide a whole flag value. */
  private void requireEveryChoice() {
    current = null;
    if (!tally.containsKey("calls")) {
      throw new AssertionError("no legal call was found; last obstacle: " + sampler.obstacle());
    }
    sampler.choices.forEach(
        (name, values) -> {
          for (Object value : values) {
            for (int i = 0; i < 20 && !exercised.contains(name + "=" + value); i++) {
              Map<String, Object> mode = sampler.anyMode();
              mode.put(name, value);
              judge(mode, Sizes.SMALL);
            }
            if (!exercised.contains(name + "=" + value)) {
              Object shown =
                  routine.argument(name).isFlag() ? (char) (double) (Double) value : value;
              String format = "no legal call with %s = %s was found; last obstacle: %s";
              throw new AssertionError(String.format(format, name, shown, sampler.obstacle()));
            }
          }
        });
  }
}
