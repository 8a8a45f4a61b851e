package dev.ferroblas.tests.libraries;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The Breeze and Hadoop examples, on the CPU and on a real OpenCL driver. */
class ExamplesTest {
  private static final String LOCAL_RUNNER = "org.apache.hadoop.util.RunJar";
  private static final String YARN = "dev.ferroblas.examples.hadoop.OneMachineYarn";
  private static final String[] ON_OPENCL = {
    "-Dferroblas.backend=opencl", "-Dferroblas.gpu.threshold=0", "-Dferroblas.strict=true"
  };

  /** Two by two blocks, of which three are cut short: two map tasks of four products each. */
  private static final String[] ORDERS = {"300", "160"};

  private static final Duration HANG_GUARD = Duration.ofMinutes(15);

  @Test
  void breezeOnTheCpu() {
    assertPairwiseServed(pairwise("700").run(), "openblas", "(kernel|library)");
  }

  @Test
  @Tag("long")
  void breezeOnOpenCl() {
    assumeOpenCl();
    assertPairwiseServed(pairwise("300").options(ON_OPENCL).run(), "opencl", "gpu");
  }

  @Test
  void hadoopTakesTheBackendFromTheJobsConfiguration() throws IOException {
    String output = blockProduct(LOCAL_RUNNER, "-Dferroblas.backend=java").run();
    assertProductServed(output, "java", "java");
  }

  @Test
  @Tag("long")
  void hadoopOnOpenCl() throws IOException {
    assumeOpenCl();
    assertProductServed(blockProduct(LOCAL_RUNNER, ON_OPENCL).run(), "opencl", "gpu");
  }

  @Tag("long")
  @Test
  void hadoopOnOpenClInYarnContainers() throws IOException, InterruptedException {
    assumeOpenCl();
    Path network = Provided.path("privateNetwork");
    assumeTrue(
        new ProcessBuilder(network.toString(), "true").start().waitFor() == 0,
        "this machine grants no network namespace");
    List<String> options = new ArrayList<>(Arrays.asList(ON_OPENCL));
    // A container starts with an environment of its own.
    for (String name : System.getenv().keySet()) {
      if (name.matches("CONDA_PREFIX|OCL_.*|POCL_.*")) {
        options.add("-Dmapreduce.map.env." + name + "=" + System.getenv(name));
      }
    }
    String output = blockProduct(YARN, options.toArray(new String[0])).under(network).run();
    assertProductServed(output, "opencl", "gpu");
    assertLine(output, "\\s*Launched map tasks=2");
  }

  @Test
  @Tag("long")
  void aJobWhoseTasksFailSaysSo() throws IOException {
    ChildJvm.Result result =
        blockProduct(LOCAL_RUNNER, "-Dferroblas.backend=/absent.so", "-Dferroblas.strict=true")
            .attempt();
    assertEquals(1, result.status, result.output);
    assertLine(result.output, ".*IllegalStateException.*/absent\\.so.*");
    assertLine(result.output, "The job failed\\.");
  }

  private static void assumeOpenCl() {
    String reason = System.getenv("FERROBLAS_TEST_OPENCL_MISSING");
    assumeTrue(reason == null, () -> "OpenCL is unavailable: " + reason);
  }

  private static ChildJvm pairwise(String points) {
    return ChildJvm.of(ThenDivide.class, "dev.ferroblas.examples.Pairwise", points)
        .classpath(Provided.jars("pairwise"))
        .property("ferroblas.stats", true)
        .limit(HANG_GUARD);
  }

  /** The options go to Hadoop, not to the JVM. */
  private static ChildJvm blockProduct(String runner, String... options) throws IOException {
    // Kept afterwards, as it has the containers' logs.
    Path runs = Files.createDirectories(Paths.get("build", "runs").toAbsolutePath());
    Path folder = Files.createTempDirectory(runs, "hadoop");
    List<String> arguments = new ArrayList<>();
    arguments.add(runner);
    arguments.add(Provided.path("blockProduct").toString());
    arguments.add("-Dhadoop.tmp.dir=" + folder.resolve("tmp"));
    arguments.add("-Dmapreduce.client.progressmonitor.pollinterval=200");
    arguments.addAll(Arrays.asList(options));
    arguments.addAll(Arrays.asList(ORDERS));
    return ChildJvm.of(ThenDivide.class, arguments.toArray(new String[0]))
        .classpath(Provided.jars("hadoop"))
        .jdk(17)
        .options("--add-opens=java.base/java.lang=ALL-UNNAMED")
        .directory(folder)
        .limit(HANG_GUARD);
  }

  private static void assertPairwiseServed(String output, String backend, String tier) {
    assertLine(output, "All pairs of \\d+ points on " + backend + ": .*");
    assertLine(output, "(The matrices win from|With so few points).* dimensions.*");
    assertLine(output, "The results agree: .*");
    assertLine(output, ThenDivide.THREW);
    // The rows of the statistics' table: routine, size class, tier.
    List<String> rows =
        Arrays.stream(output.split("\n"))
            .filter(line -> line.startsWith("dgemm "))
            .collect(Collectors.toList());
    assertFalse(rows.isEmpty(), output);
    rows.forEach(row -> assertTrue(row.split(" +")[2].matches(tier), output));
  }

  private static void assertProductServed(String output, String backend, String tier) {
    assertLine(output, "Map tasks by backend: " + backend + "=2");
    assertLine(output, "dgemm calls by tier: " + tier + "=8");
    assertLine(output, "The product of order 300 is right: .*");
    assertLine(output, ThenDivide.THREW);
  }

  private static void assertLine(String output, String pattern) {
    assertTrue(
        Pattern.compile("^" + pattern + "$", Pattern.MULTILINE).matcher(output).find(),
        () -> "no line matches " + pattern + " in:\n" + output);
  }
}
