package dev.ludovic.netlib.blas;

import dev.ferroblas.register.Instances;
import java.util.function.Function;

/** Stands in for netlib 3's class of this name, which answers {@code BLAS.getInstance()}. */
final class InstanceBuilder {
  /** Set when this class is planted in a loader that may not see {@link Instances}. */
  static volatile Function<Class<?>, Object> ferroblasChooser;

  private static volatile BLAS blas;
  private static volatile NativeBLAS nativeBlas;
  private static volatile JavaBLAS javaBlas;

  private InstanceBuilder() {}

  public static BLAS blas() {
    return blas != null ? blas : (blas = choose(BLAS.class));
  }

  public static NativeBLAS nativeBlas() {
    return nativeBlas != null ? nativeBlas : (nativeBlas = choose(NativeBLAS.class));
  }

  public static JavaBLAS javaBlas() {
    return javaBlas != null ? javaBlas : (javaBlas = choose(JavaBLAS.class));
  }

  private static <T> T choose(Class<T> api) {
    return api.cast(ferroblasChooser != null ? ferroblasChooser.apply(api) : Instances.choose(api));
  }
}
