package dev.ferroblas.mllib.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a hook replace each such call in a method that fits its signature. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(AtCall.List.class)
public @interface AtCall {
  String type();

  String method();

  /** Whether it is the method's lambdas that are meant. */
  boolean inLambda() default false;

  /**
   * A class and its method. With {@code <init>} for the method it is a {@code new}, whose arguments
   * must not branch.
   */
  String call();

  /** Whether only some releases make the call. */
  boolean optional() default false;

  /** Holds the repetitions. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface List {
    AtCall[] value();
  }
}
