package dev.ferroblas.register;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;

/**
 * Lets the agent register with a netlib 2 or 3 that a child loader loads later, as Spring Boot's
 * and {@code hadoop jar}'s do. It changes no class.
 */
final class ChildLoaderWatch implements ClassFileTransformer {
  private final AgentClassInjector injector;
  private final Map<String, Api> apisByInternalName = new HashMap<>();

  ChildLoaderWatch(AgentClassInjector injector) {
    this.injector = injector;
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
    // While an API's type is loading we cannot hand its link an adapter, so the link must find
    // Instances by name. A loader that cannot see Instances cannot see our builders either.
    if (api != null
        && redefined == null
        && Loaders.find(Instances.class.getName(), loader) != null) {
      try {
        for (String link : api.linkNames()) {
          injector.inject(loader, link, ClassFiles.injected(link), domain);
        }
        for (String builder : api.builderNames()) {
          injector.inject(loader, builder, ClassFiles.injected(builder), domain);
        }
        injector.inject(loader, api.markName(), ClassFiles.injected(api.markName()), domain);
      } catch (IOException | ReflectiveOperationException | RuntimeException e) {
        Registration.warnOfFailure(api, e);
      }
    }
    return null;
  }
}
