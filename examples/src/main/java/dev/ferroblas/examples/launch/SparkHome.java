package dev.ferroblas.examples.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** A Spark installation of symbolic links, which a run may add to without touching the original. */
public final class SparkHome {
  /** Matches the file names of every netlib's jars. */
  public static final String NETLIB_JAR = "(blas|lapack|arpack|core)-[\\d.]+\\.jar";

  private static final int MOST_NAMES_TRIED = 10_000;

  private final Path original;
  private final Path jars;

  SparkHome(Path original, Path home) throws IOException {
    this.original = original;
    this.jars = Files.createDirectories(home.resolve("jars"));
    for (String folder : new String[] {"bin", "python"}) {
      Files.createSymbolicLink(home.resolve(folder), original.resolve(folder));
    }
    for (String name : original.resolve("jars").toFile().list()) {
      add(original.resolve("jars").resolve(name));
    }
  }

  /** Does what copying the jar into {@code jars/} does. */
  public void add(Path jar) throws IOException {
    Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
  }

  /**
   * Adds a jar so that {@code jars/*} lists it before, or after, all of netlib's. Java takes the
   * file system's order, which follows a hash of the name or the time of creation; so vary both.
   */
  public void addInOrder(Path jar, boolean beforeNetlib) throws IOException {
    List<String> netlib =
        listing().stream().filter(name -> name.matches(NETLIB_JAR)).collect(Collectors.toList());
    for (int attempt = 0; attempt < MOST_NAMES_TRIED; attempt++) {
      String name = "ferroblas-" + attempt + ".jar";
      List<String> created = new ArrayList<>(netlib);
      created.add(attempt % 2 == 0 ? 0 : netlib.size(), name);
      for (String link : created) {
        Files.deleteIfExists(jars.resolve(link));
        Path target = link.equals(name) ? jar : original.resolve("jars").resolve(link);
        Files.createSymbolicLink(jars.resolve(link), target);
      }
      List<String> order = listing();
      order.retainAll(created);
      if (!beforeNetlib) {
        Collections.reverse(order);
      }
      if (order.get(0).equals(name)) {
        return;
      }
      Files.delete(jars.resolve(name));
    }
    throw new IOException("no name gives the wanted order in " + jars);
  }

  /** The jars whose file names match. */
  public List<Path> jars(String pattern) {
    return listing().stream()
        .filter(name -> name.matches(pattern))
        .map(jars::resolve)
        .collect(Collectors.toList());
  }

  private List<String> listing() {
    return new ArrayList<>(Arrays.asList(jars.toFile().list()));
  }
}
