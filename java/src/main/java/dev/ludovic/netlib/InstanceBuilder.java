package dev.ludovic.netlib;

import dev.ferroblas.register.Instances;
import java.util.function.Function;

/** Stands in for netlib 2's class of this name: one nested class for each {@code getInstance()}. */
final class InstanceBuilder {
  /** Set when this class is planted in a loader that may not see {@link Instances}. */
  static volatile Function<Class<?>, Object> ferroblasChooser;

  private InstanceBuilder() {}

  /** Not private: the nested classes are planted one by one and must need no synthetic access. */
  static <T> T choose(Class<T> api) {
    return api.cast(ferroblasChooser != null ? ferroblasChooser.apply(api) : Instances.choose(api));
  }

  /** Answers {@link dev.ludovic.netlib.BLAS#getInstance()}. */
  public static final class BLAS {
    private static final dev.ludovic.netlib.BLAS ferroblasChoice =
        choose(dev.ludovic.netlib.BLAS.class);

    public static dev.ludovic.netlib.BLAS getInstance() {
      return ferroblasChoice;
    }
  }

  /** Answers {@link dev.ludovic.netlib.NativeBLAS#getInstance()}. */
  public static final class NativeBLAS {
    private static final dev.ludovic.netlib.NativeBLAS ferroblasChoice =
        choose(dev.ludovic.netlib.NativeBLAS.class);

    public static dev.ludovic.netlib.NativeBLAS getInstance() {
      return ferroblasChoice;
    }
  }

  /** Answers {@link dev.ludovic.netlib.JavaBLAS#getInstance()}. */
  public static final class JavaBLAS {
    private static final dev.ludovic.netlib.JavaBLAS ferroblasChoice =
        choose(dev.ludovic.netlib.JavaBLAS.class);

    public static dev.ludovic.netlib.JavaBLAS getInstance() {
      return ferroblasChoice;
    }
  }

  /** Answers {@link dev.ludovic.netlib.LAPACK#getInstance()}. */
  public static final class LAPACK {
    private static final dev.ludovic.netlib.LAPACK ferroblasChoice =
        choose(dev.ludovic.netlib.LAPACK.class);

    public static dev.ludovic.netlib.LAPACK getInstance() {
      return ferroblasChoice;
    }
  }

  /** Answers {@link dev.ludovic.netlib.NativeLAPACK#getInstance()}. */
  public static final class NativeLAPACK {
    private static final dev.ludovic.netlib.NativeLAPACK ferroblasChoice =
        choose(dev.ludovic.netlib.NativeLAPACK.class);

    public static dev.ludovic.netlib.NativeLAPACK getInstance() {
      return ferroblasChoice;
    }
  }

  /** Answers {@link dev.ludovic.netlib.JavaLAPACK#getInstance()}. */
  public static final class JavaLAPACK {
    private static final dev.ludovic.netlib.JavaLAPACK ferroblasChoice =
        choose(dev.ludovic.netlib.JavaLAPACK.class);

    public static dev.ludovic.netlib.JavaLAPACK getInstance() {
      return ferroblasChoice;
    }
  }

  /** Answers {@link dev.ludovic.netlib.ARPACK#getInstance()}. */
  public static final class ARPACK {
    private static final dev.ludovic.netlib.ARPACK ferroblasChoice =
        choose(dev.ludovic.netlib.ARPACK.class);

    public static dev.ludovic.netlib.ARPACK getInstance() {
      return ferroblasChoice;
    }
  }

  /** Answers {@link dev.ludovic.netlib.NativeARPACK#getInstance()}. */
  public static final class NativeARPACK {
    private static final dev.ludovic.netlib.NativeARPACK ferroblasChoice =
        choose(dev.ludovic.netlib.NativeARPACK.class);

    public static dev.ludovic.netlib.NativeARPACK getInstance() {
      return ferroblasChoice;
    }
  }

  /** Answers {@link dev.ludovic.netlib.JavaARPACK#getInstance()}. */
  public static final class JavaARPACK {
    private static final dev.ludovic.netlib.JavaARPACK ferroblasChoice =
        choose(dev.ludovic.netlib.JavaARPACK.class);

    public static dev.ludovic.netlib.JavaARPACK getInstance() {
      return ferroblasChoice;
    }
  }
}
