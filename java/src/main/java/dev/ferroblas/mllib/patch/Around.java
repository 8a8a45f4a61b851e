package dev.ferroblas.mllib.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a hook replace each method of that name which fits its signature. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(Around.List.class)
public @interface Around {
  String type();

  String method();

  /** Whether it is the method's lambdas that are meant. */
  boolean inLambda() default false;

  /** Holds the repetitions. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface List {
    Around[] value();
  }
}
