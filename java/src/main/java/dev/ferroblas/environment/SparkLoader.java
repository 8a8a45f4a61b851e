package dev.ferroblas.environment;

/** Finds the class loader of the Spark that ferroblas runs in. */
public final class SparkLoader {
  private SparkLoader() {}

  /** Null outside Spark. */
  public static ClassLoader find() {
    try {
      return Class.forName("org.apache.spark.SparkEnv", false, SparkLoader.class.getClassLoader())
          .getClassLoader();
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }
}
