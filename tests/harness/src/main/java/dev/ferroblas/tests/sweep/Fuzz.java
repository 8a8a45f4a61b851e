package dev.ferroblas.tests.sweep;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Footprint;
import dev.ferroblas.tests.calls.Implementation;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import dev.ferroblas.tests.calls.Sampler;
import dev.ferroblas.tests.calls.Sizes;
import dev.ferroblas.tests.calls.Verdict;
import dev.ferroblas.tests.calls.Verdict.Fault;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Routine;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Makes tiny calls at and just past the limits of the spec. A legal one must return and write only
 * its outputs, whatever its data; an illegal one must be refused and write nothing.
 */
final class Fuzz extends Check {
  private static final int VARIANTS = 8;

  /** A legal call with a larger size is one over no elements, which may loop for minutes. */
  private static final int LARGEST_SIZE = 1000;

  private final int calls = Integer.getInteger("sweep.calls", 200);
  private final Mutations mutations = new Mutations(random);
  private final List<Argument> numbers;
  private final List<Argument> sizes;
  private int made;

  Fuzz(Routine routine) {
    super(routine);
    numbers = routine.select(a -> a.isScalar() && a.mayBeInput() && !a.isFlag());
    sizes = routine.select(a -> a.isScalar() && a.mayBeInput() && a.type == Type.INT);
    sizes.removeIf(a -> a.name.startsWith("ld") || a.name.startsWith("inc"));
  }

  /** ARPACK gets illegal calls only, and reports illegal scalars itself. */
  static boolean hasCalls(Routine routine) {
    return !routine.isArpack() || !routine.arrays.isEmpty();
  }

  @Override
  void run() {
    if (!hasCalls(routine)) {
      return;
    }
    Sampler bare = new Sampler(routine, new Recipe(), random);
    Sampler meaningful = new Sampler(routine, Recipes.of(routine), random);
    for (int attempt = 0; made < calls; attempt++) {
      if (attempt > 100 * calls) {
        throw new AssertionError("too few calls to make; last obstacle: " + bare.obstacle());
      }
      current = null;
      Call seed =
          random.nextInt(8) == 0
              ? meaningful.sample(meaningful.anyMode(), Sizes.SMALL)
              : bare.sample(oddMode(bare), random.nextBoolean() ? Sizes.TINY : Sizes.SMALL);
      for (int i = 0; seed != null && i < VARIANTS && made < calls; i++) {
        Call call = seed.copy();
        for (int count = i == 0 ? 0 : 1 + random.nextInt(2); count > 0; count--) {
          mutations.apply(call);
        }
        judge(call);
      }
    }
  }

  /** Often pins one number to an odd value, so that the arrays are sized to go with it. */
  private Map<String, Object> oddMode(Sampler sampler) {
    Map<String, Object> mode = sampler.anyMode();
    if (!numbers.isEmpty() && random.nextInt(3) == 0) {
      Argument number = numbers.get(random.nextInt(numbers.size()));
      mode.put(
          number.name,
          number.type.isReal()
              ? mutations.oddReal(number.type)
              : number.type == Type.BOOL ? 0 : random.nextInt(-2, 3));
    }
    return mode;
  }

  private void judge(Call before) {
    Verdict verdict = Verdict.of(before);
    if (verdict != null && verdict.fault != Fault.SCALAR && before.isEmpty()) {
      // The spec leaves open whether an empty call needs its workspace.
      return;
    } else if (verdict != null && verdict.isOpen(before)) {
      return;
    } else if (verdict == null && (needsEarlierCalls(before) || isHuge(before))) {
      return;
    }
    begin(before);
    made++;
    Call after = before.copy();
    RuntimeException thrown = Implementation.OURS.call(after);
    if (verdict == null) {
      if (isComplaint(thrown) && Recipes.of(routine).mayComplain(before)) {
        count("stopped by LAPACK's own xerbla");
      } else if (thrown != null) {
        throw new AssertionError("a legal call throws " + thrown + " at " + origin(thrown));
      }
      Footprint.check(before, after, "a legal call");
      count("legal");
    } else {
      if (!isRefusal(thrown)) {
        throw new AssertionError(
            "a " + verdict + " gives " + (thrown == null ? "no error" : thrown));
      }
      Footprint.checkUntouched(before, after);
      count("illegal");
    }
  }

  /** ARPACK keeps its state in its arrays, and lacon between calls: only a whole solve sets it. */
  private boolean needsEarlierCalls(Call call) {
    return routine.isArpack() || !routine.starts.holds(call);
  }

  private boolean isHuge(Call call) {
    return sizes.stream().anyMatch(size -> call.scalars[size.index] > LARGEST_SIZE);
  }

  private static boolean isComplaint(RuntimeException thrown) {
    return thrown instanceof IllegalArgumentException
        && thrown.getMessage().endsWith("has an illegal value");
  }

  /** Ours name the routine, unlike an exception that escapes from F2J. */
  private boolean isRefusal(RuntimeException thrown) {
    return Arrays.stream(Fault.values()).anyMatch(fault -> fault.exception.isInstance(thrown))
        && String.valueOf(thrown.getMessage()).startsWith(routine.name);
  }
}
