package dev.ferroblas.tests.loading;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Run in a child: the named class's {@code main} in two sibling class loaders at once. */
final class Siblings {
  private Siblings() {}

  public static void main(String[] args) throws Exception {
    together(
        2,
        () -> {
          Method main = isolatedLoader().loadClass(args[0]).getMethod("main", String[].class);
          main.setAccessible(true);
          return main.invoke(null, (Object) new String[0]);
        });
  }

  /** A loader with its own copy of everything on the class path. */
  static URLClassLoader isolatedLoader() throws IOException {
    List<URL> classpath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      classpath.add(new File(entry).toURI().toURL());
    }
    ClassLoader jdkOnly = ClassLoader.getSystemClassLoader().getParent();
    return new URLClassLoader(classpath.toArray(new URL[0]), jdkOnly);
  }

  /** Runs the task on that many threads, and passes on any failure. */
  static <T> List<T> together(int threads, Callable<T> task) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : pool.invokeAll(Collections.nCopies(threads, task))) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdown();
    }
  }
}
