package dev.ferroblas.register;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Lets the agent register with a netlib 2 or 3 that a child loader loads later, as Spring Boot's
 * and {@code hadoop jar}'s do. It changes no class.
 *
 * <p>Such a loader would otherwise ask its parent for {@code InstanceBuilder}, get ours from the
 * agent's jar, and fail with an {@code IllegalAccessError}.
 */
final class ChildLoaderWatch implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final Map<String, Api> apisByInternalName = new HashMap<>();

  ChildLoaderWatch(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
    for (Api api : Api.ALL) {
      if (api.generation != Api.Generation.NETLIB_JAVA) {
        apisByInternalName.put(api.typeName().replace('.', '/'), api);
      }
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] code) {
    Api api = apisByInternalName.get(name);
    // The builders' chooser cannot be set while their API's type is still loading, so they must
    // find Instances by name. A loader that cannot see it cannot see our builders either.
    if (api != null
        && redefined == null
        && Loaders.find(Instances.class.getName(), loader) != null) {
      try {
        Method defineClass = defineClassMethod();
        for (String builder : api.builderNames()) {
          plant(defineClass, loader, builder, domain);
        }
      } catch (IOException | ReflectiveOperationException | RuntimeException e) {
        Registration.warnOfFailure(api, e);
      }
    }
    return null;
  }

  private static void plant(
      Method defineClass, ClassLoader loader, String name, ProtectionDomain domain)
      throws IOException, ReflectiveOperationException {
    byte[] code = ClassFiles.planted(name);
    try {
      defineClass.invoke(loader, name, code, 0, code.length, domain);
    } catch (InvocationTargetException e) {
      if (!Planter.isDuplicate(e)) { // netlib 2's three APIs share the enclosing builder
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
      return Planter.defineClassMethod();
    }
    Class<?> planter = new CopyLoader(Loaders.ours()).loadClass(Planter.class.getName());
    Method getModule = Class.class.getMethod("getModule");
    Object javaBase = getModule.invoke(Object.class);
    Map<String, Set<Object>> opens =
        Collections.singletonMap("java.lang", Collections.singleton(getModule.invoke(planter)));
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
    Method factory = planter.getDeclaredMethod("defineClassMethod");
    factory.setAccessible(true);
    return (Method) factory.invoke(null);
  }
}
