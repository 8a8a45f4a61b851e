package dev.ferroblas.tests.release;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** What the two jars hold, and what they must not. */
class JarsTest {
  private static final String NATIVE = "dev/ferroblas/native/";

  @Test
  void everyPlatformHasOurLibraryAndOpenBlas() throws IOException {
    Set<String> platforms =
        new TreeSet<>(Arrays.asList(System.getProperty("ferroblas.test.platforms").split(",")));
    assertEquals(platforms, platformsWith(Provided.jar(), "(lib)?ferroblas"));
    assertEquals(platforms, platformsWith(Provided.slimJar(), "(lib)?ferroblas"));
    assertEquals(platforms, platformsWith(Provided.jar(), "(lib)?scipy_openblas"));
  }

  @Test
  void theSlimJarIsTheFullOneWithoutOpenBlas() throws IOException {
    Set<String> full = files(Provided.jar());
    assertTrue(full.removeIf(name -> name.contains("openblas")));
    assertEquals(full, files(Provided.slimJar()));
  }

  @Test
  void theOnlyClassesInOthersPackagesAreThoseThatRegisterUs() throws IOException {
    Set<String> foreign = files(Provided.jar());
    foreign.removeIf(name -> !name.endsWith(".class") || name.startsWith("dev/ferroblas/"));
    foreign.removeIf(name -> name.matches(".*/(InstanceBuilder|Ferroblas)[^/]*"));
    foreign.removeIf(name -> name.matches("org/apache/log4j/\\w+BeanInfo.class"));
    assertEquals(Collections.emptySet(), foreign);
  }

  @Test
  void theLicencesAreIn() throws IOException {
    Set<String> files = files(Provided.jar());
    for (String name :
        Arrays.asList("LICENSE", "NOTICE", "licenses/openblas.txt", "licenses/rust-crates.txt")) {
      assertTrue(files.contains("META-INF/" + name), name);
    }
  }

  private static Set<String> platformsWith(Path jar, String stem) throws IOException {
    return files(jar).stream()
        .filter(name -> name.matches(NATIVE + "[^/]+/" + stem + "\\.(so|dylib|dll)"))
        .map(name -> name.substring(NATIVE.length(), name.lastIndexOf('/')))
        .collect(Collectors.toSet());
  }

  private static Set<String> files(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .filter(entry -> !entry.isDirectory())
          .map(ZipEntry::getName)
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }
}
