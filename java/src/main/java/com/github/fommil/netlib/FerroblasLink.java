package com.github.fommil.netlib;

import dev.ferroblas.register.Instances;
import java.util.function.Function;

/**
 * Leads the generated forwarding classes of this package back to ferroblas. They cannot hold the
 * chooser themselves: setting a field of theirs would initialise netlib-java too early.
 */
final class FerroblasLink {
  /** Set when this class is planted in a loader that may not see {@link Instances}. */
  static volatile Function<Class<?>, Object> ferroblasChooser;

  private FerroblasLink() {}

  static <T> T choose(Class<T> api) {
    return api.cast(ferroblasChooser != null ? ferroblasChooser.apply(api) : Instances.choose(api));
  }
}
