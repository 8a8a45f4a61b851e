package dev.ferroblas.mllib.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A step of the build: finds the replacements, checks them against Spark, and writes the catalogue.
 */
public final class CatalogueWriter {
  private static final String PACKAGE = "dev/ferroblas/mllib";

  private CatalogueWriter() {}

  /**
   * Takes the folder of our classes, the folder to write to, and each Spark's name and class path.
   */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    List<SparkCode> sparks = new ArrayList<>();
    for (int i = 2; i < args.length; i += 2) {
      sparks.add(open(args[i], args[i + 1]));
    }
    SiteCheck check = new SiteCheck(sparks);
    String text = check.inOrderOfDefinition(new Annotations(replacementsIn(Paths.get(args[0]))));
    List<String> faults = check.faults(new Catalogue(text));
    if (!faults.isEmpty()) {
      faults.forEach(System.err::println);
      System.exit(1);
    }
    Path file = Paths.get(args[1], Catalogue.RESOURCE);
    Files.createDirectories(file.getParent());
    Files.write(file, text.getBytes(UTF_8));
  }

  private static List<Class<?>> replacementsIn(Path classes)
      throws IOException, ClassNotFoundException {
    List<Class<?>> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(classes.resolve(PACKAGE))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().collect(Collectors.toList())) {
        String name = classes.relativize(file).toString().replace(".class", "");
        Class<?> type = Annotations.load(name.replace(File.separatorChar, '/'));
        if (type.isAnnotationPresent(Replaces.class)) {
          found.add(type);
        }
      }
    }
    return found;
  }

  private static SparkCode open(String release, String classPath) throws IOException {
    List<URL> jars = new ArrayList<>();
    for (String jar : classPath.split(File.pathSeparator)) {
      jars.add(new File(jar).toURI().toURL());
    }
    return new SparkCode(new URLClassLoader(jars.toArray(new URL[0]), null), release);
  }
}
