package dev.ferroblas.register;

import dev.ferroblas.bytecode.DefineClass;
import dev.ferroblas.environment.JavaVersion;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** Defines a class in any loader, which after Java 8 only an agent may do. */
final class AgentClassInjector {
  private final Instrumentation instrumentation;
  private volatile Method defineClass;

  AgentClassInjector(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Does nothing if the loader has a class of that name already. */
  void inject(ClassLoader loader, String name, byte[] code, ProtectionDomain domain)
      throws ReflectiveOperationException {
    if (defineClass == null) {
      defineClass = defineClassMethod();
    }
    try {
      defineClass.invoke(loader, name, code, 0, code.length, domain);
    } catch (InvocationTargetException e) {
      if (!DefineClass.isDuplicate(e)) {
        throw e;
      }
    }
  }

  /**
   * A {@code Lookup} needs a class of the package, and there is none yet. So open {@code
   * java.lang}: not to our own module, which is the application's too, but to a private loader's.
   */
  private Method defineClassMethod() throws ReflectiveOperationException {
    if (JavaVersion.MAJOR == 8) {
      return DefineClass.method();
    }
    Class<?> copy = new CopyLoader(Loaders.ours()).loadClass(DefineClass.class.getName());
    Method getModule = Class.class.getMethod("getModule");
    Object javaBase = getModule.invoke(Object.class);
    Map<String, Set<Object>> opens =
        Collections.singletonMap("java.lang", Collections.singleton(getModule.invoke(copy)));
    Set<?> none = Collections.emptySet();
    Map<?, ?> noMore = Collections.emptyMap();
    Instrumentation.class
        .getMethod(
            "redefineModule",
            javaBase.getClass(),
            Set.class,
            Map.class,
            Map.class,
            Set.class,
            Map.class)
        .invoke(instrumentation, javaBase, none, noMore, opens, none, noMore);
    return (Method) copy.getMethod("method").invoke(null);
  }
}
