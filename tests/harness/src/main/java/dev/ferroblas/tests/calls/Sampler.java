package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Routine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Makes legal calls of one routine from its spec and its recipe. */
public final class Sampler {
  private static final int ATTEMPTS = 40;
  private static final Map<String, String> USUAL_LETTERS = new HashMap<>();

  static {
    for (String flag : "uplo=UL diag=NU trans=NT side=LR direct=FB storev=CR".split(" ")) {
      USUAL_LETTERS.put(flag.split("=")[0], flag.split("=")[1]);
    }
  }

  /** The values of each argument that selects a mode. */
  public final Map<String, List<Object>> choices = new LinkedHashMap<>();

  private final Routine routine;
  private final Recipe recipe;
  private final SplittableRandom random;
  private String obstacle = "none";

  public Sampler(Routine routine, Recipe recipe, SplittableRandom random) {
    this.routine = routine;
    this.recipe = recipe;
    this.random = random;
    for (Argument argument : routine.select(Argument::mayBeInput)) {
      List<Object> values = recipe.choices.getOrDefault(argument.name, usualChoices(argument));
      if (values != null && !recipe.derived.containsKey(argument.name)) {
        choices.put(argument.name, values);
      }
    }
  }

  private static List<Object> usualChoices(Argument argument) {
    if (argument.isFlag()) {
      String usual = USUAL_LETTERS.getOrDefault(argument.name, "ABN");
      return Recipe.letters(argument.letters == null ? usual : argument.letters);
    } else if (argument.kind == Kind.TEXT) {
      return Arrays.asList("DGETRF", "N");
    }
    return argument.isScalar() && argument.type == Type.BOOL ? Arrays.asList(0.0, 1.0) : null;
  }

  /** Every combination of the choices, or {@code limit} random ones if there are more. */
  public List<Map<String, Object>> modes(int limit) {
    long count = 1;
    for (List<Object> values : choices.values()) {
      count *= values.size();
    }
    List<Map<String, Object>> modes = new ArrayList<>();
    for (long i = 0; i < Math.min(count, limit); i++) {
      modes.add(count <= limit ? mode(i) : anyMode());
    }
    return modes;
  }

  public Map<String, Object> anyMode() {
    return mode(random.nextLong(Long.MAX_VALUE));
  }

  private Map<String, Object> mode(long number) {
    Map<String, Object> mode = new HashMap<>();
    long rest = number;
    for (Map.Entry<String, List<Object>> choice : choices.entrySet()) {
      mode.put(choice.getKey(), choice.getValue().get((int) (rest % choice.getValue().size())));
      rest /= choice.getValue().size();
    }
    return mode;
  }

  /** The integer inputs that count the rows, columns or diagonals of some array. */
  public List<Argument> sizeArguments() {
    return routine.select(
        argument ->
            argument.type == Type.INT
                && argument.isScalar()
                && !Scalars.isStorageSize(argument)
                && !choices.containsKey(argument.name)
                && !recipe.derived.containsKey(argument.name)
                && routine.arrays.stream().anyMatch(a -> a.shape.sizes.contains(argument.name)));
  }

  /** A legal call with these arguments fixed, or null if none turns up. */
  public Call sample(Map<String, Object> fixed, Sizes sizes) {
    return sample(fixed, sizes, call -> {});
  }

  /** {@code lastStep} follows the recipe's own steps. */
  Call sample(Map<String, Object> fixed, Sizes sizes, Consumer<Call> lastStep) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Call call = new Call(routine, random);
      // NaN shows a stray read; only a number shows a stray scaling.
      call.poison = random.nextBoolean() ? Double.NaN : Layout.UNSET;
      Scalars scalars = new Scalars(call, recipe, fixed, sizes);
      if (!scalars.draw()) {
        Verdict verdict = Verdict.ofScalars(call);
        obstacle = verdict == null ? "the recipe's `where`" : verdict.toString();
      } else if (fillArrays(call, new Layout(call, scalars), lastStep)) {
        return call;
      }
    }
    return null;
  }

  /** Why the last attempt that failed did so. */
  public String obstacle() {
    return obstacle;
  }

  private boolean fillArrays(Call call, Layout layout, Consumer<Call> lastStep) {
    call.layout = layout;
    layout.update();
    try {
      if (!call.isQuery() && !call.isEmpty()) {
        for (Consumer<Call> step : recipe.steps) {
          step.accept(call);
          layout.update();
        }
      }
      lastStep.accept(call);
    } catch (Producer.Failed e) {
      obstacle = e.getMessage();
      return false;
    }
    call.layout = null;
    Verdict verdict = Verdict.of(call);
    if (verdict != null) {
      obstacle = verdict + " of " + call;
      return false;
    }
    layout.poisonOutputs();
    return true;
  }
}
