package dev.ferroblas.kernels;

/** Loads the Vector API loops by name, since they cannot be linked before Java 17. */
final class VectorSupport {
  static final boolean USABLE = probe();

  private VectorSupport() {}

  /** The subclass of {@code scalar}'s class that uses the Vector API if usable, else itself. */
  static <T> T best(Class<T> type, T scalar) {
    if (!USABLE) {
      return scalar;
    }
    try {
      Class<?> vector = Class.forName("dev.ferroblas.kernels.Vector" + type.getSimpleName());
      return type.cast(vector.getDeclaredConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("ferroblas: the jar lacks its Vector API loops", e);
    }
  }

  private static boolean probe() {
    try {
      Class.forName("jdk.incubator.vector.VectorSpecies", false, Scalars.class.getClassLoader());
      Class<?> machine = Class.forName("dev.ferroblas.kernels.VectorMachine");
      return (Boolean) machine.getDeclaredMethod("compilesVectors").invoke(null);
    } catch (ReflectiveOperationException | LinkageError absent) {
      // The usual case: the JVM was started without the module, or is older than 17.
      return false;
    }
  }
}
