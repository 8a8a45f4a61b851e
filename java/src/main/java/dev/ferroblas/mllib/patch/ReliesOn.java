package dev.ferroblas.mllib.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names methods of Spark's that this class imitates or makes assumptions about. With their lambdas,
 * they count in the fingerprint of every replacement that uses the class. A hooked method counts
 * without being named here.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(ReliesOn.List.class)
public @interface ReliesOn {
  String type();

  String[] methods();

  /** Holds the repetitions. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface List {
    ReliesOn[] value();
  }
}
