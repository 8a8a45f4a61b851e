package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * A set of recipes. Each class in the package {@code recipes} that extends this states them in its
 * constructor.
 */
public abstract class Recipes {
  private static final String PACKAGE = "dev.ferroblas.tests.recipes";
  private static final Map<String, Recipe> BY_NAME = new HashMap<>();
  private static boolean loaded;

  /**
   * Starts the one recipe of these routines: "getrf getf2" for both precisions, "dgetrf" for one.
   */
  protected static Recipe recipe(String routines) {
    Recipe recipe = new Recipe();
    for (String name : Recipe.words(routines)) {
      if (BY_NAME.put(name, recipe) != null) {
        throw new IllegalStateException(name + " has two recipes");
      }
    }
    return recipe;
  }

  /** The routine's recipe; an empty one if it needs none. */
  public static synchronized Recipe of(Routine routine) {
    load();
    Recipe recipe = BY_NAME.getOrDefault(routine.id, BY_NAME.get(routine.stem));
    return recipe == null ? new Recipe() : recipe;
  }

  /** The routines and arguments that recipes name but the spec does not have. */
  public static synchronized List<String> misspelt() {
    load();
    Set<String> routines = new HashSet<>();
    Map<Recipe, Set<String>> arguments = new HashMap<>();
    for (Routine routine : Spec.routines()) {
      routines.add(routine.id);
      routines.add(routine.stem);
      Set<String> names = arguments.computeIfAbsent(of(routine), recipe -> new HashSet<>());
      names.add(Outputs.RESULT);
      routine.arguments.forEach(argument -> names.add(argument.name));
    }
    List<String> misspelt = new ArrayList<>();
    BY_NAME.forEach(
        (routine, recipe) -> {
          if (!routines.contains(routine)) {
            misspelt.add(routine);
          }
          Set<String> known = arguments.getOrDefault(recipe, recipe.mentioned);
          recipe.mentioned.stream()
              .filter(name -> !known.contains(name))
              .forEach(name -> misspelt.add(routine + "." + name));
        });
    return misspelt;
  }

  private static void load() {
    if (loaded) {
      return;
    }
    loaded = true;
    ReflectionSupport.findAllClassesInPackage(
            PACKAGE, Recipes.class::isAssignableFrom, name -> true)
        .forEach(ReflectionSupport::newInstance);
  }
}
