package dev.ferroblas.register;

/** The entry points of {@code -javaagent:ferroblas.jar}. */
public final class Agent {
  private Agent() {}

  /** Registers before the application's {@code main}. */
  public static void premain(String options) {
    Registration.installAtStartup();
  }

  /** Registers when attached to a running JVM. */
  public static void agentmain(String options) {
    Registration.install();
  }
}
