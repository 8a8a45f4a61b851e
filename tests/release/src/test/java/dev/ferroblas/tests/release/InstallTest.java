package dev.ferroblas.tests.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.tests.Provided;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the Maven publication as a stranger would, from a folder outside the checkout. */
class InstallTest {
  private static final String VERSION = Ferroblas.version();

  private final Path repository = Provided.path("repository");

  @TempDir Path folder;

  @Test
  void thePublicationIsWholeAndDragsNothingIn() throws IOException {
    assertArrayEquals(Files.readAllBytes(Provided.jar()), Files.readAllBytes(published(".jar")));
    assertArrayEquals(
        Files.readAllBytes(Provided.slimJar()), Files.readAllBytes(published("-slim.jar")));
    assertHolds("-sources.jar", "dev/ferroblas/Ferroblas.java");
    assertHolds("-sources.jar", "native/jni/src/lib.rs");
    assertHolds("-javadoc.jar", "dev/ferroblas/Ferroblas.html");
    assertFalse(read(published(".pom")).contains("<dependency>"));
  }

  @Test
  void aNewMavenProjectRunsBreezeOnFerroblas() throws Exception {
    copyTree(Provided.path("project"), folder);
    Path cache = Provided.path("mavenCache");
    // Maven never fetches a version twice, and the last run's may differ from this one's.
    deleteTree(cache.resolve("dev/ferroblas"));
    run(
        new ProcessBuilder(
            Provided.path("maven").toString(),
            "--batch-mode",
            "-Dmaven.repo.local=" + cache,
            "-Dferroblas.repository=" + repository.toUri(),
            "-Dferroblas.version=" + VERSION,
            "compile",
            "dependency:copy-dependencies"));

    String java = System.getProperty("java.home") + "/bin/java";
    String classpath = "target/classes" + File.pathSeparator + "target/dependency/*";
    String output =
        run(new ProcessBuilder(java, "-Dferroblas.stats=true", "-cp", classpath, "Main"));
    assertPrinted(output, "backend=openblas", "dgemm=KERNEL", "dgesv=KERNEL");
  }

  @Test
  void sparkSubmitFindsThePackageInTheLocalRepository() throws Exception {
    copyTree(repository, folder.resolve(".m2/repository"));
    ProcessBuilder submit =
        new ProcessBuilder(
            Provided.path("spark").resolve("bin/spark-submit").toString(),
            "--master=local[2]",
            "--packages=dev.ferroblas:ferroblas:" + VERSION,
            "--conf=spark.plugins=dev.ferroblas.spark.FerroblasPlugin",
            "--conf=spark.ui.enabled=false",
            Provided.path("pca").toString());
    submit.environment().put("SPARK_HOME", Provided.path("spark").toString());
    submit.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    submit.environment().put("SPARK_SUBMIT_OPTS", "-Duser.home=" + folder);
    // In place of Spark's two public repositories, so that only ours can answer.
    submit.environment().put("DEFAULT_ARTIFACT_REPOSITORY", folder.resolve("none").toUri() + "/");
    submit.environment().put("PYTHONPATH", Provided.path("numpy").toString());
    assertPrinted(
        run(submit),
        "found dev.ferroblas#ferroblas;" + VERSION + " in local-m2-cache",
        "1 artifacts copied",
        "ferroblas " + VERSION + ": backend openblas",
        "Spark and NumPy agree");
  }

  private Path published(String suffix) {
    return repository.resolve(
        "dev/ferroblas/ferroblas/" + VERSION + "/ferroblas-" + VERSION + suffix);
  }

  private void assertHolds(String suffix, String entry) throws IOException {
    try (ZipFile jar = new ZipFile(published(suffix).toFile())) {
      assertNotNull(jar.getEntry(entry), entry);
    }
  }

  private static void assertPrinted(String output, String... fragments) {
    for (String fragment : fragments) {
      assertTrue(output.contains(fragment), () -> "no \"" + fragment + "\" in:\n" + output);
    }
  }

  private String run(ProcessBuilder program) throws IOException, InterruptedException {
    Path log = folder.resolve("output.log");
    program.environment().keySet().removeIf(name -> name.startsWith("FERROBLAS_"));
    program.environment().put("JAVA_HOME", System.getProperty("java.home"));
    program.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    Process process = program.start();
    try {
      assertTrue(process.waitFor(20, TimeUnit.MINUTES), () -> "no end to " + program.command());
      assertEquals(0, process.exitValue(), read(log));
      return read(log);
    } finally {
      process.destroy();
    }
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  private static void copyTree(Path from, Path to) throws IOException {
    for (Path path : childrenFirst(from)) {
      if (Files.isRegularFile(path)) {
        Path copy = to.resolve(from.relativize(path));
        Files.createDirectories(copy.getParent());
        Files.copy(path, copy);
      }
    }
  }

  private static void deleteTree(Path root) throws IOException {
    if (Files.exists(root)) {
      for (Path path : childrenFirst(root)) {
        Files.delete(path);
      }
    }
  }

  private static List<Path> childrenFirst(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      return tree.sorted(Comparator.reverseOrder()).collect(Collectors.toList());
    }
  }
}
