package dev.ludovic.netlib.blas;

/**
 * Stands in for netlib 3's class of this name, which answers {@code BLAS.getInstance()}.
 *
 * <p>It is public, and casts to netlib's types only where it sees them, because a netlib in a child
 * loader finds it too: see {@link dev.ferroblas.register.ChildNetlib}.
 */
public final class InstanceBuilder {
  private static final FerroblasLink ferroblasAny = new FerroblasLink("BLAS");
  private static final FerroblasLink ferroblasNative = new FerroblasLink("NativeBLAS");
  private static final FerroblasLink ferroblasJava = new FerroblasLink("JavaBLAS");

  private InstanceBuilder() {}

  public static BLAS blas() {
    return ferroblasAny.seesType()
        ? (BLAS) ferroblasAny.instance()
        : ferroblasAny.inChild().netlib3BLAS();
  }

  public static NativeBLAS nativeBlas() {
    return ferroblasNative.seesType()
        ? (NativeBLAS) ferroblasNative.instance()
        : ferroblasNative.inChild().netlib3NativeBLAS();
  }

  public static JavaBLAS javaBlas() {
    return ferroblasJava.seesType()
        ? (JavaBLAS) ferroblasJava.instance()
        : ferroblasJava.inChild().netlib3JavaBLAS();
  }
}
