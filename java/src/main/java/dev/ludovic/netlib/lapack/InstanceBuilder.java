package dev.ludovic.netlib.lapack;

/**
 * Stands in for netlib 3's class of this name, which answers {@code LAPACK.getInstance()}.
 *
 * <p>It is public, and casts to netlib's types only where it sees them, because a netlib in a child
 * loader finds it too: see {@link dev.ferroblas.register.ChildNetlib}.
 */
public final class InstanceBuilder {
  private static final FerroblasLink ferroblasAny = new FerroblasLink("LAPACK");
  private static final FerroblasLink ferroblasNative = new FerroblasLink("NativeLAPACK");
  private static final FerroblasLink ferroblasJava = new FerroblasLink("JavaLAPACK");

  private InstanceBuilder() {}

  public static LAPACK lapack() {
    return ferroblasAny.seesType()
        ? (LAPACK) ferroblasAny.instance()
        : ferroblasAny.inChild().netlib3LAPACK();
  }

  public static NativeLAPACK nativeLapack() {
    return ferroblasNative.seesType()
        ? (NativeLAPACK) ferroblasNative.instance()
        : ferroblasNative.inChild().netlib3NativeLAPACK();
  }

  public static JavaLAPACK javaLapack() {
    return ferroblasJava.seesType()
        ? (JavaLAPACK) ferroblasJava.instance()
        : ferroblasJava.inChild().netlib3JavaLAPACK();
  }
}
