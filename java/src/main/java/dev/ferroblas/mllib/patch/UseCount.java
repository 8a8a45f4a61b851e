package dev.ferroblas.mllib.patch;

import dev.ferroblas.route.Routine;

/**
 * Counts in the statistics the rows or blocks that a replacement has taken. Their time is counted
 * under the BLAS routines.
 */
public final class UseCount {
  private final Routine routine;

  /** Takes the class with {@link Replaces}, and does not initialise it. */
  public UseCount(Class<?> hooks) {
    String name = null;
    for (Replacement replacement : Catalogue.ours().replacements) {
      name = replacement.hooksClass.equals(hooks.getName()) ? replacement.name : name;
    }
    if (name == null) {
      throw new IllegalArgumentException(hooks + " has no @Replaces");
    }
    routine = new Routine("mllib-" + name, 0, false);
  }

  public void count() {
    routine.countUse();
  }
}
