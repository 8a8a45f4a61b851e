package dev.ferroblas.tests.calls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * What the spec cannot say about testing some routines; see RECIPES.md. Where a method takes names,
 * they are separated by spaces, and each routine heeds those that it has.
 */
public final class Recipe {
  /** Says which elements of an output count. */
  public interface Part {
    boolean contains(Call f2jResult, int row, int col);
  }

  final Map<String, List<Object>> choices = new HashMap<>();
  final Map<String, ToDoubleFunction<Call>> derived = new LinkedHashMap<>();
  final List<Predicate<Call>> conditions = new ArrayList<>();
  final List<Consumer<Call>> steps = new ArrayList<>();
  final Map<String, Comparison> comparisons = new HashMap<>();
  final Map<String, Comparison> groups = new LinkedHashMap<>();
  final Map<String, Part> parts = new HashMap<>();
  final Map<String, ToDoubleBiFunction<Call, Call>> residuals = new LinkedHashMap<>();
  final Set<String> mentioned = new HashSet<>();
  int smallest;
  int largest = Integer.MAX_VALUE;
  double slack = 1;
  private Predicate<Call> complains = call -> false;
  final Map<String, Predicate<Call>> f2jFaults = new HashMap<>();

  /** The letters to try for these flags. */
  public Recipe flags(String names, String letters) {
    return each(names, name -> choices.put(name, letters(letters)));
  }

  /** The values to try for these integers, reals or logicals (0 or 1). */
  public Recipe values(String names, double... values) {
    List<Object> list = Arrays.stream(values).boxed().collect(Collectors.toList());
    return each(names, name -> choices.put(name, list));
  }

  /** The strings to try for these {@code text} arguments. */
  public Recipe texts(String names, String... values) {
    return each(names, name -> choices.put(name, new ArrayList<>(Arrays.asList(values))));
  }

  public Recipe set(String names, double value) {
    return set(names, call -> value);
  }

  /** Derives scalars from other scalars; the arrays do not exist yet. */
  public Recipe set(String names, ToDoubleFunction<Call> formula) {
    return each(names, name -> derived.put(name, formula));
  }

  /** Discards samples whose scalars fail this. */
  public Recipe where(Predicate<Call> condition) {
    conditions.add(condition);
    return this;
  }

  /** Draws no size below this, so makes no empty call. */
  public Recipe smallest(int size) {
    smallest = size;
    return this;
  }

  /** Draws no size above this. */
  public Recipe largest(int size) {
    largest = size;
    return this;
  }

  public Recipe fill(String names, Fill fill) {
    return each(names, name -> prepare(call -> fillIfPresent(call, name, fill)));
  }

  /** Makes inputs by first running this routine on F2J. */
  public Recipe after(String routine) {
    return after(routine, "");
  }

  public Recipe after(String routine, String links) {
    return afterIf(call -> true, routine, links);
  }

  public Recipe afterIf(Predicate<Call> condition, String routine, String links) {
    return prepare(
        call -> {
          if (condition.test(call)) {
            Producer.run(call, routine, links);
          }
        });
  }

  /** Any other step; it may set elements and scalars. */
  public Recipe prepare(Consumer<Call> step) {
    steps.add(step);
    return this;
  }

  /** How to compare these outputs; a function's value is called {@code result}. */
  public Recipe compare(String names, Comparison comparison) {
    return each(names, name -> comparisons.put(name, comparison));
  }

  /** Compares these vectors as the columns of one matrix, such as real and imaginary parts. */
  public Recipe compareTogether(String names, Comparison comparison) {
    groups.put(names, comparison);
    mentioned.addAll(words(names));
    return this;
  }

  /** Compares only these elements of these outputs. */
  public Recipe only(String names, Part part) {
    return each(names, name -> parts.put(name, part));
  }

  /** Does not compare these outputs: they are scratch, or a residual covers them. */
  public Recipe ignore(String names) {
    return only(names, (call, row, col) -> false);
  }

  /** A function of the call before and after that must be within the tolerance, on F2J too. */
  public Recipe residual(String name, ToDoubleBiFunction<Call, Call> residual) {
    residuals.put(name, residual);
    return this;
  }

  /** Multiplies the tolerance of every comparison and residual. */
  public Recipe looser(double factor) {
    slack = factor;
    return this;
  }

  /** For the calls that F2J gets wrong: only the residuals judge them. */
  public Recipe withoutF2jIf(Predicate<Call> condition, String reason) {
    f2jFaults.put(reason, condition);
    return this;
  }

  /** Legal calls on which LAPACK may reach xerbla, which only running them can tell. */
  public Recipe mayComplainIf(Predicate<Call> condition) {
    complains = complains.or(condition);
    return this;
  }

  public boolean mayComplain(Call call) {
    return complains.test(call);
  }

  public boolean allowsEmpty() {
    return smallest == 0;
  }

  /** Only how to make the inputs, for use as a producer, whose sizes its consumer sets. */
  Recipe unlimited() {
    Recipe inputs = new Recipe();
    inputs.choices.putAll(choices);
    inputs.derived.putAll(derived);
    inputs.steps.addAll(steps);
    return inputs;
  }

  static List<Object> letters(String letters) {
    return letters.chars().asDoubleStream().boxed().collect(Collectors.toList());
  }

  static List<String> words(String text) {
    return text.isEmpty() ? Collections.emptyList() : Arrays.asList(text.trim().split("\\s+"));
  }

  private Recipe each(String names, Consumer<String> action) {
    mentioned.addAll(words(names));
    words(names).forEach(action);
    return this;
  }

  private static void fillIfPresent(Call call, String name, Fill fill) {
    if (call.has(name) && call.array(name).region.extent() > 0) {
      fill.fill(call, call.array(name));
    }
  }
}
