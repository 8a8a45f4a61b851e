package dev.ferroblas.register;

import dev.ferroblas.log.Log;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.reflect.InvocationTargetException;
import java.security.ProtectionDomain;

/**
 * Keeps our service entry from harming a Log4j 2 in a child loader. That finds the entry through
 * its parent, which cannot load it without Log4j's types. So the agent defines it beside Log4j just
 * before Log4j asks for it. It changes no class.
 */
final class TriggerWatch implements ClassFileTransformer {
  private static final String TRIGGER = "dev.ferroblas.register.Log4jTrigger";

  /** The internal name of the class that comes before the trigger in our service file. */
  private static final String PREDECESSOR =
      "org/apache/logging/log4j/util/SystemPropertiesPropertySource";

  private final AgentClassInjector injector;

  TriggerWatch(AgentClassInjector injector) {
    this.injector = injector;
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] code) {
    // A Log4j that cannot see our classes cannot see our service file either.
    if (PREDECESSOR.equals(name)
        && redefined == null
        && loader != Loaders.ours()
        && Loaders.find(Registration.class.getName(), loader) != null) {
      try {
        injector.inject(
            loader, TRIGGER, ClassFiles.of(TRIGGER), TriggerWatch.class.getProtectionDomain());
      } catch (IOException | ReflectiveOperationException | RuntimeException e) {
        Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
        Log.warnOnce(TRIGGER, "cannot define " + TRIGGER + " in " + loader + ": " + cause);
      }
    }
    return null;
  }
}
