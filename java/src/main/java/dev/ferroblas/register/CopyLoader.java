package dev.ferroblas.register;

import java.io.IOException;
import java.net.URL;

/**
 * Loads ferroblas a second time, taking everything else from a host's loader.
 *
 * <p>It reads our classes as resources, not from a jar's URL, so it works inside an application's
 * assembled jar too.
 */
final class CopyLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final String prefix;

  CopyLoader(ClassLoader host) {
    this(host, "dev.ferroblas.");
  }

  /** Copies only the classes whose names start with {@code prefix}. */
  CopyLoader(ClassLoader host, String prefix) {
    super(host);
    this.prefix = prefix;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(prefix)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : copy(name);
    }
  }

  @Override
  public URL getResource(String name) {
    return name.startsWith("dev/ferroblas/")
        ? Loaders.ours().getResource(name)
        : super.getResource(name);
  }

  private Class<?> copy(String name) throws ClassNotFoundException {
    try {
      byte[] code = ClassFiles.of(name);
      return defineClass(name, code, 0, code.length, CopyLoader.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
