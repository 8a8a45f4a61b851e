package dev.ferroblas.register;

import java.lang.instrument.Instrumentation;

/** The entry points of {@code -javaagent:ferroblas.jar}. */
public final class Agent {
  private Agent() {}

  /** Registers before the application's {@code main}. */
  public static void premain(String options, Instrumentation instrumentation) {
    Registration.installAtStartup();
    watchChildLoaders(instrumentation);
  }

  /** Registers when attached to a running JVM. */
  public static void agentmain(String options, Instrumentation instrumentation) {
    Registration.install();
    watchChildLoaders(instrumentation);
  }

  private static void watchChildLoaders(Instrumentation instrumentation) {
    AgentPlanter planter = new AgentPlanter(instrumentation);
    instrumentation.addTransformer(new ChildLoaderWatch(planter));
    instrumentation.addTransformer(new TriggerWatch(planter));
  }
}
