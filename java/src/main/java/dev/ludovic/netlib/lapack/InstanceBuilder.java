package dev.ludovic.netlib.lapack;

import dev.ferroblas.register.Instances;
import java.util.function.Function;

/** Stands in for netlib 3's class of this name, which answers {@code LAPACK.getInstance()}. */
final class InstanceBuilder {
  /** Set when this class is planted in a loader that may not see {@link Instances}. */
  static volatile Function<Class<?>, Object> ferroblasChooser;

  private static volatile LAPACK lapack;
  private static volatile NativeLAPACK nativeLapack;
  private static volatile JavaLAPACK javaLapack;

  private InstanceBuilder() {}

  public static LAPACK lapack() {
    return lapack != null ? lapack : (lapack = choose(LAPACK.class));
  }

  public static NativeLAPACK nativeLapack() {
    return nativeLapack != null ? nativeLapack : (nativeLapack = choose(NativeLAPACK.class));
  }

  public static JavaLAPACK javaLapack() {
    return javaLapack != null ? javaLapack : (javaLapack = choose(JavaLAPACK.class));
  }

  private static <T> T choose(Class<T> api) {
    return api.cast(ferroblasChooser != null ? ferroblasChooser.apply(api) : Instances.choose(api));
  }
}
