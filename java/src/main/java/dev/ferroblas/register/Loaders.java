package dev.ferroblas.register;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Finds the copy of ferroblas that can serve a given copy of netlib.
 *
 * <p>An adapter implements the netlib interfaces that its own loader sees. An application that
 * brings its own netlib beside its host's has two sets of them, and so needs two sets of adapters.
 */
public final class Loaders {
  /** Part of LAPACK's and ARPACK's signatures, but from a jar of its own. */
  private static final String F2J_ARGUMENT = "org.netlib.util.intW";

  /** The values are weak because each refers to its key. Adapters in use keep them alive. */
  private static final Map<ClassLoader, Reference<ClassLoader>> COPIES = new WeakHashMap<>();

  private Loaders() {}

  /** A loader of ferroblas's classes that links them to the netlib that {@code host} sees. */
  public static ClassLoader serving(ClassLoader host) {
    Class<?> seenByHost = find(Loaders.class.getName(), host);
    if (seenByHost != null && seesSameNetlib(seenByHost.getClassLoader(), host)) {
      return seenByHost.getClassLoader();
    }
    return seesSameNetlib(ours(), host) ? ours() : copyUnder(host);
  }

  /** The loader of this copy of ferroblas. */
  static ClassLoader ours() {
    ClassLoader loader = Loaders.class.getClassLoader();
    return loader != null ? loader : ClassLoader.getSystemClassLoader();
  }

  /** The class that {@code loader} gives for a name, not initialised; null if there is none. */
  static Class<?> find(String name, ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  private static boolean seesSameNetlib(ClassLoader loader, ClassLoader host) {
    if (loader == host) {
      return true;
    }
    for (Api api : Api.ALL) {
      if (!seesSameClass(api.typeName(), loader, host)) {
        return false;
      }
    }
    return seesSameClass(F2J_ARGUMENT, loader, host);
  }

  private static boolean seesSameClass(String name, ClassLoader loader, ClassLoader host) {
    Class<?> type = find(name, host);
    return type == null || type == find(name, loader);
  }

  private static synchronized ClassLoader copyUnder(ClassLoader host) {
    Reference<ClassLoader> known = COPIES.get(host);
    ClassLoader copy = known == null ? null : known.get();
    if (copy == null) {
      copy = new CopyLoader(host);
      COPIES.put(host, new WeakReference<>(copy));
    }
    return copy;
  }
}
