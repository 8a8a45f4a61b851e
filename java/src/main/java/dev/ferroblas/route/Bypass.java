package dev.ferroblas.route;

import dev.ferroblas.environment.SparkLoader;
import java.util.function.BooleanSupplier;

/** Says whether the calling thread's work is to go past us, to stock netlib and Spark's loops. */
public final class Bypass {
  /** Outside Spark, the JIT removes the question altogether. */
  private static final boolean IS_IN_SPARK = SparkLoader.find() != null;

  /**
   * Null until a program first asks for a bypass. It is not volatile, so that the JIT can move the
   * read out of a loop: a thread learns of the rule before its work starts, as it gets that work.
   */
  private static BooleanSupplier rule;

  private Bypass() {}

  public static void follow(BooleanSupplier newRule) {
    rule = newRule;
  }

  public static boolean applies() {
    BooleanSupplier current = IS_IN_SPARK ? rule : null;
    return current != null && current.getAsBoolean();
  }
}
