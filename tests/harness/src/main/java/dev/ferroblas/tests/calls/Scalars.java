package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Formula.Unreadable;
import dev.ferroblas.tests.spec.Region;
import dev.ferroblas.tests.spec.Rule;
import dev.ferroblas.tests.spec.Rule.Test;
import java.util.Map;

/** Finds legal scalars for one call: draws them at random, then redraws those that break a rule. */
final class Scalars {
  private static final int PASSES = 4;
  private static final int REDRAWS = 8;
  private static final int[] STRIDES = {1, 1, 1, 2, 3, -1, -2};

  private final Call call;
  private final Recipe recipe;
  private final Map<String, Object> fixed;
  private final int least;
  private final int most;
  private final int[] padding;

  Scalars(Call call, Recipe recipe, Map<String, Object> fixed, Sizes sizes) {
    this.call = call;
    this.recipe = recipe;
    this.fixed = fixed;
    most = Math.max(recipe.smallest, Math.min(sizes.most, recipe.largest));
    least = Math.max(recipe.smallest, sizes.least > most ? most / 2 : sizes.least);
    padding = new int[call.scalars.length];
  }

  /** Whether it is a leading dimension or a workspace length, which follow from the sizes. */
  static boolean isStorageSize(Argument argument) {
    return argument.type == Type.INT
        && argument.isScalar()
        && argument.mayBeInput()
        && (argument.name.startsWith("ld") || isLength(argument));
  }

  private static boolean isLength(Argument argument) {
    return argument.kind == Kind.LENGTH || argument.name.endsWith("work");
  }

  /** Returns whether it found legal values. */
  boolean draw() {
    for (Argument argument : call.routine.arguments) {
      Object value = fixed.get(argument.name);
      if (value instanceof String) {
        call.texts[argument.index] = (String) value;
      } else if (value != null) {
        call.scalars[argument.index] = argument.type.round((Double) value);
      } else if (isStorageSize(argument)) {
        int room = isLength(argument) ? 100 * most + 100 : 3;
        padding[argument.index] = call.random.nextBoolean() ? 0 : call.between(1, room);
      } else if (isFree(argument)) {
        call.scalars[argument.index] = argument.type.round(firstDraw(argument));
      }
    }
    for (int pass = 0; pass < PASSES; pass++) {
      derive();
      for (Argument argument : call.routine.arguments) {
        for (int i = 0; i < REDRAWS && isFree(argument) && isIllegal(argument); i++) {
          call.scalars[argument.index] = argument.type.round(redraw(argument));
        }
      }
      derive();
      for (Argument argument : call.routine.arguments) {
        if (isStorageSize(argument) && isUnclaimed(argument)) {
          call.scalars[argument.index] = leastStorage(argument) + padding[argument.index];
        }
      }
      if (Verdict.ofScalars(call) == null) {
        return recipe.conditions.stream().allMatch(condition -> condition.test(call));
      }
    }
    return false;
  }

  /** Keeps leading dimensions and lengths legal after a recipe has changed a size. */
  void raiseStorageSizes() {
    for (Argument argument : call.routine.arguments) {
      if (isStorageSize(argument) && isUnclaimed(argument)) {
        double needed = leastStorage(argument);
        call.scalars[argument.index] = Math.max(call.scalars[argument.index], needed);
      }
    }
  }

  private void derive() {
    recipe.derived.forEach(
        (name, formula) -> {
          if (call.has(name) && !fixed.containsKey(name)) {
            call.set(name, formula.applyAsDouble(call));
          }
        });
  }

  private boolean isUnclaimed(Argument argument) {
    return !fixed.containsKey(argument.name) && !recipe.derived.containsKey(argument.name);
  }

  private boolean isFree(Argument argument) {
    return argument.isScalar()
        && argument.mayBeInput()
        && !isStorageSize(argument)
        && isUnclaimed(argument);
  }

  private boolean isIllegal(Argument argument) {
    return !Verdict.allowsScalar(call, argument);
  }

  private double firstDraw(Argument argument) {
    if (argument.type.isReal()) {
      return call.uniform(0.5, 1.5);
    } else if (argument.name.startsWith("inc")) {
      return STRIDES[call.random.nextInt(STRIDES.length)];
    } else if (argument.name.equals("nrhs") || argument.name.equals("ilo")) {
      // Large values of these would only slow a sample down, or leave it nothing to do.
      return call.between(Math.min(least, 1), Math.min(most, 4));
    }
    return call.between(least, most);
  }

  private double redraw(Argument argument) {
    if (argument.type.isReal()) {
      return call.uniform(-2, 5);
    } else if (call.between(0, 3) == 0) {
      // A `require` often asks for the value of another argument.
      Argument other = call.routine.arguments.get(call.random.nextInt(call.scalars.length));
      if (other.type == Type.INT && other.kind == Kind.VALUE && !isStorageSize(other)) {
        return call.scalars[other.index];
      }
    }
    int low = (int) bound(argument, Test.AT_LEAST, Test.ABOVE, 1, 0);
    int high = (int) Math.min(bound(argument, Test.AT_MOST, Test.BELOW, -1, most), low + most);
    return call.between(low, high);
  }

  private double leastStorage(Argument argument) {
    double needed = bound(argument, Test.AT_LEAST, Test.ABOVE, 1, 1);
    for (Argument array : call.routine.arrays) {
      if (array.shape.steps.contains(argument.name)) {
        try {
          Region region = call.region(array);
          needed = Math.max(needed, region.cols > 1 ? region.storedRows() : 0);
        } catch (Unreadable e) {
          // Asked again once the array that gives the size is there.
          continue;
        }
      }
    }
    return Math.max(needed, 0);
  }

  /** The tightest lower ({@code sign} 1) or upper (-1) bound that applies, else {@code none}. */
  private double bound(Argument argument, Test closed, Test open, int sign, double none) {
    double tightest = Double.NEGATIVE_INFINITY;
    for (Rule rule : argument.rules) {
      try {
        if ((rule.test == closed || rule.test == open) && rule.when.holds(call)) {
          tightest = Math.max(tightest, sign * rule.value.of(call) + (rule.test == open ? 1 : 0));
        }
      } catch (Unreadable e) {
        // Asked again once the array that gives the bound is there.
        continue;
      }
    }
    return tightest == Double.NEGATIVE_INFINITY ? none : sign * tightest;
  }
}
