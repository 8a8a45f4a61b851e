package dev.ludovic.netlib.arpack;

import dev.ferroblas.register.Instances;
import java.util.function.Function;

/** Stands in for netlib 3's class of this name, which answers {@code ARPACK.getInstance()}. */
final class InstanceBuilder {
  /** Set when this class is planted in a loader that may not see {@link Instances}. */
  static volatile Function<Class<?>, Object> ferroblasChooser;

  private static volatile ARPACK arpack;
  private static volatile NativeARPACK nativeArpack;
  private static volatile JavaARPACK javaArpack;

  private InstanceBuilder() {}

  public static ARPACK arpack() {
    return arpack != null ? arpack : (arpack = choose(ARPACK.class));
  }

  public static NativeARPACK nativeArpack() {
    return nativeArpack != null ? nativeArpack : (nativeArpack = choose(NativeARPACK.class));
  }

  public static JavaARPACK javaArpack() {
    return javaArpack != null ? javaArpack : (javaArpack = choose(JavaARPACK.class));
  }

  private static <T> T choose(Class<T> api) {
    return api.cast(ferroblasChooser != null ? ferroblasChooser.apply(api) : Instances.choose(api));
  }
}
