package dev.ludovic.netlib;

/**
 * Stands in for netlib 2's class of this name: one nested class for each {@code getInstance()}.
 *
 * <p>Each casts to netlib's type only where it sees it, because a netlib in a child loader finds
 * them too: see {@link dev.ferroblas.register.ChildNetlib}.
 */
final class InstanceBuilder {
  private InstanceBuilder() {}

  /** Answers {@link dev.ludovic.netlib.BLAS#getInstance()}. */
  public static final class BLAS {
    private static final FerroblasLink ferroblas = new FerroblasLink("BLAS");

    public static dev.ludovic.netlib.BLAS getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.BLAS) ferroblas.instance()
          : ferroblas.inChild().netlib2BLAS();
    }
  }

  /** Answers {@link dev.ludovic.netlib.NativeBLAS#getInstance()}. */
  public static final class NativeBLAS {
    private static final FerroblasLink ferroblas = new FerroblasLink("NativeBLAS");

    public static dev.ludovic.netlib.NativeBLAS getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.NativeBLAS) ferroblas.instance()
          : ferroblas.inChild().netlib2NativeBLAS();
    }
  }

  /** Answers {@link dev.ludovic.netlib.JavaBLAS#getInstance()}. */
  public static final class JavaBLAS {
    private static final FerroblasLink ferroblas = new FerroblasLink("JavaBLAS");

    public static dev.ludovic.netlib.JavaBLAS getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.JavaBLAS) ferroblas.instance()
          : ferroblas.inChild().netlib2JavaBLAS();
    }
  }

  /** Answers {@link dev.ludovic.netlib.LAPACK#getInstance()}. */
  public static final class LAPACK {
    private static final FerroblasLink ferroblas = new FerroblasLink("LAPACK");

    public static dev.ludovic.netlib.LAPACK getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.LAPACK) ferroblas.instance()
          : ferroblas.inChild().netlib2LAPACK();
    }
  }

  /** Answers {@link dev.ludovic.netlib.NativeLAPACK#getInstance()}. */
  public static final class NativeLAPACK {
    private static final FerroblasLink ferroblas = new FerroblasLink("NativeLAPACK");

    public static dev.ludovic.netlib.NativeLAPACK getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.NativeLAPACK) ferroblas.instance()
          : ferroblas.inChild().netlib2NativeLAPACK();
    }
  }

  /** Answers {@link dev.ludovic.netlib.JavaLAPACK#getInstance()}. */
  public static final class JavaLAPACK {
    private static final FerroblasLink ferroblas = new FerroblasLink("JavaLAPACK");

    public static dev.ludovic.netlib.JavaLAPACK getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.JavaLAPACK) ferroblas.instance()
          : ferroblas.inChild().netlib2JavaLAPACK();
    }
  }

  /** Answers {@link dev.ludovic.netlib.ARPACK#getInstance()}. */
  public static final class ARPACK {
    private static final FerroblasLink ferroblas = new FerroblasLink("ARPACK");

    public static dev.ludovic.netlib.ARPACK getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.ARPACK) ferroblas.instance()
          : ferroblas.inChild().netlib2ARPACK();
    }
  }

  /** Answers {@link dev.ludovic.netlib.NativeARPACK#getInstance()}. */
  public static final class NativeARPACK {
    private static final FerroblasLink ferroblas = new FerroblasLink("NativeARPACK");

    public static dev.ludovic.netlib.NativeARPACK getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.NativeARPACK) ferroblas.instance()
          : ferroblas.inChild().netlib2NativeARPACK();
    }
  }

  /** Answers {@link dev.ludovic.netlib.JavaARPACK#getInstance()}. */
  public static final class JavaARPACK {
    private static final FerroblasLink ferroblas = new FerroblasLink("JavaARPACK");

    public static dev.ludovic.netlib.JavaARPACK getInstance() {
      return ferroblas.seesType()
          ? (dev.ludovic.netlib.JavaARPACK) ferroblas.instance()
          : ferroblas.inChild().netlib2JavaARPACK();
    }
  }
}
