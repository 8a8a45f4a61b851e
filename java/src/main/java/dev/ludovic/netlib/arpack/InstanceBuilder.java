package dev.ludovic.netlib.arpack;

/**
 * Stands in for netlib 3's class of this name, which answers {@code ARPACK.getInstance()}.
 *
 * <p>It is public, and casts to netlib's types only where it sees them, because a netlib in a child
 * loader finds it too: see {@link dev.ferroblas.register.ChildNetlib}.
 */
public final class InstanceBuilder {
  private static final FerroblasLink ferroblasAny = new FerroblasLink("ARPACK");
  private static final FerroblasLink ferroblasNative = new FerroblasLink("NativeARPACK");
  private static final FerroblasLink ferroblasJava = new FerroblasLink("JavaARPACK");

  private InstanceBuilder() {}

  public static ARPACK arpack() {
    return ferroblasAny.seesType()
        ? (ARPACK) ferroblasAny.instance()
        : ferroblasAny.inChild().netlib3ARPACK();
  }

  public static NativeARPACK nativeArpack() {
    return ferroblasNative.seesType()
        ? (NativeARPACK) ferroblasNative.instance()
        : ferroblasNative.inChild().netlib3NativeARPACK();
  }

  public static JavaARPACK javaArpack() {
    return ferroblasJava.seesType()
        ? (JavaARPACK) ferroblasJava.instance()
        : ferroblasJava.inChild().netlib3JavaARPACK();
  }
}
