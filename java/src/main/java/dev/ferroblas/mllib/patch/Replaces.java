package dev.ferroblas.mllib.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the class that holds a replacement's hooks. A hook is a static method with {@link Around}
 * or {@link AtCall}. It takes a handle of the original code, typed as the hook itself is, and then
 * the original's receiver and arguments. {@code Object} stands for any reference.
 *
 * <p>In all these annotations, Spark's classes are named without {@code org.apache.spark}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Replaces {
  /** Its name in settings, statistics and messages. */
  String name();

  /** Estimators that reach it, which the generated tests fit. */
  String[] estimators();

  /** The first line of Spark's releases that has the loop. */
  String since() default "3.1";
}
