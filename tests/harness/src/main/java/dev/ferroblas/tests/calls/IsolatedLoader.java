package dev.ferroblas.tests.calls;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Sees the JDK and its own entries; from the tests it takes only F2J's {@code intW} and kin. */
public final class IsolatedLoader extends URLClassLoader {
  private IsolatedLoader(URL[] urls) {
    super(urls, ClassLoader.getSystemClassLoader().getParent());
  }

  public static IsolatedLoader over(List<Path> entries) {
    URL[] urls = new URL[entries.size()];
    try {
      for (int i = 0; i < urls.length; i++) {
        urls[i] = entries.get(i).toUri().toURL();
      }
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
    return new IsolatedLoader(urls);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return name.startsWith("org.netlib.util.") ? Class.forName(name) : super.findClass(name);
  }
}
