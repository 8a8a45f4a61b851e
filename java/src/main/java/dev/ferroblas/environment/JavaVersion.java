package dev.ferroblas.environment;

/** The running Java's major version, found in a way that Java 8 allows. */
public final class JavaVersion {
  public static final int MAJOR =
      Integer.parseInt(System.getProperty("java.specification.version").replaceFirst("^1\\.", ""));

  private JavaVersion() {}
}
