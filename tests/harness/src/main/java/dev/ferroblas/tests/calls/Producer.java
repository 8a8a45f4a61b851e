package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Intent;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Makes the inputs of one call by running another routine on F2J, as getrf does for getrs. */
public final class Producer {
  /** This sample cannot be produced; another may. */
  static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Failed(String reason) {
      super(reason, null, false, false);
    }
  }

  private final Call consumer;
  private final Routine routine;
  private final Map<String, Object> literals = new HashMap<>();
  private final Map<Argument, String> sources = new HashMap<>();
  private final Map<Argument, String> targets = new HashMap<>();
  private final Set<Argument> forced = new HashSet<>();

  private Producer(Call consumer, String name, String links) {
    this.consumer = consumer;
    Routine twin = Spec.find((consumer.routine.single ? "s" : "d") + name);
    routine = twin == null ? Spec.find(name) : twin;
    if (routine == null) {
      throw new IllegalArgumentException("the spec has no routine " + name);
    }
    for (Argument argument : routine.arguments) {
      Argument same = consumer.routine.find(argument.name);
      boolean own = Scalars.isStorageSize(argument) || argument.intent == Intent.WORK;
      if (same != null && same.mayBeInput() && !own && same.isScalar() == argument.isScalar()) {
        sources.put(argument, argument.name);
        targets.put(argument, argument.name);
      }
    }
    for (String link : Recipe.words(links)) {
      link(routine.argument(link.split("=", 2)[0]), link.split("=", 2)[1]);
    }
  }

  /**
   * Runs a routine on inputs of {@code consumer} and stores its results there; RECIPES.md explains
   * the links. Returns that call, finished.
   */
  public static Call run(Call consumer, String routine, String links) {
    return new Producer(consumer, routine, links).run();
  }

  private Call run() {
    Sampler sampler = new Sampler(routine, Recipes.of(routine).unlimited(), consumer.random);
    Map<String, Object> fixed = sampler.anyMode();
    fixed.putAll(literals);
    sources.forEach(
        (argument, name) -> {
          if (argument.isScalar() && argument.mayBeInput()) {
            fixed.put(argument.name, consumer.real(name));
          }
        });
    Call call = sampler.sample(fixed, Sizes.SMALL, this::takeInputs);
    if (call == null) {
      throw new Failed(
          "no legal call of " + routine + " with " + fixed + ": " + sampler.obstacle());
    }
    RuntimeException thrown = Implementation.F2J.call(call);
    if (thrown != null) {
      throw new IllegalStateException("F2J throws " + thrown + " in the producer " + call, thrown);
    } else if (call.info() != 0) {
      throw new Failed(call + " gives info = " + call.info());
    }
    giveResults(call);
    return call;
  }

  private void link(Argument argument, String value) {
    sources.remove(argument);
    targets.remove(argument);
    if (value.matches("[A-Z]") || argument.isFlag() && value.matches("[0-9]")) {
      literals.put(argument.name, (double) value.charAt(0));
    } else if (value.matches("-?[0-9].*")) {
      literals.put(argument.name, Double.parseDouble(value));
    } else if (!value.isEmpty()) {
      String[] ends = value.split(">", -1);
      if (!ends[0].isEmpty()) {
        sources.put(argument, ends[0]);
      }
      if (!ends[ends.length - 1].isEmpty()) {
        targets.put(argument, ends[ends.length - 1]);
      }
      if (ends.length > 1) {
        forced.add(argument);
      }
    }
  }

  private void takeInputs(Call call) {
    for (Argument array : routine.arrays) {
      Operand source = sources.containsKey(array) ? consumer.array(sources.get(array)) : null;
      if (source != null && array.mayBeInput() && (source.prepared || forced.contains(array))) {
        call.operands[array.index].set(source);
      }
    }
  }

  /** Scalars, then integer arrays, then the rest: each may size the next. */
  private void giveResults(Call call) {
    for (Argument argument : routine.select(a -> a.isScalar() && a.intent.isOutput())) {
      if (targets.containsKey(argument) && argument.kind != Kind.INFO) {
        consumer.set(targets.get(argument), call.scalars[argument.index]);
      }
    }
    for (boolean integers : new boolean[] {true, false}) {
      for (Argument array : routine.arrays) {
        if (targets.containsKey(array) && integers == (array.type == Type.INT)) {
          giveWritten(call, call.operands[array.index], consumer.array(targets.get(array)));
        }
      }
      consumer.layout.update();
    }
  }

  private static void giveWritten(Call call, Operand from, Operand to) {
    from.region.forEach(
        (row, col) -> {
          if (!Outputs.isPoison(call, from.get(row, col))) {
            to.set(row, col, from.get(row, col));
          }
        });
  }
}
