package dev.ferroblas.tests.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive of {@code make gpu-bundle}, on the stand-ins, with no JDK on the path. */
@Tag("bundle")
class BundleTest {
  private static final String PROGRAMS = "cat date dirname grep ls mktemp rm sed timeout tr";

  @TempDir static Path folder;
  private static Path bundle;

  private final ProcessBuilder script = new ProcessBuilder();
  private final Map<String, String> variables = script.environment();
  private String output;

  @BeforeAll
  static void unpack() throws Exception {
    Path host = Files.createDirectory(folder.resolve("GPU host"));
    String archive = Provided.path("bundle").toString();
    assertEquals(
        0, new ProcessBuilder("tar", "-xzf", archive, "-C", host.toString()).start().waitFor());
    bundle = host.resolve("ferroblas-gpu-bundle");
    Path bin = Files.createDirectory(folder.resolve("bin"));
    for (String program : PROGRAMS.split(" ")) {
      Path usual = Paths.get("/usr/bin", program);
      Files.createSymbolicLink(
          bin.resolve(program), Files.exists(usual) ? usual : Paths.get("/bin", program));
    }
  }

  BundleTest() {
    variables.clear();
    variables.put("PATH", folder.resolve("bin").toString());
    variables.put("LD_LIBRARY_PATH", Provided.path("standins").toString());
    // No OpenCL driver is registered there.
    variables.put("OCL_ICD_VENDORS", folder.toString());
  }

  @Test
  void everyStepPassesInTime() throws Exception {
    run(0);
    assertLine("cuda fuzz +passed.*", "nvblas timing +passed.*", "opencl +absent.*");
    assertLine("Stand-in GPU 0.*", "PASSED: cuda nvblas");
    assertFalse(output.contains("standin: misuse"), output);
  }

  @Test
  void withoutADeviceItFails() throws Exception {
    variables.put("STANDIN_DEVICES", "0");
    run(1, "--require", "CUDA, opencl");
    assertLine("FAILED: there is no GPU.*", "FAILED: gpu-check, cuda, opencl");
  }

  @Test
  void itEndsInTimeAndFailsWhatItDidNotFinish() throws Exception {
    long start = System.nanoTime();
    run(1, "--seconds", "6");
    assertTrue(Duration.ofNanos(System.nanoTime() - start).getSeconds() < 7, output);
    assertLine("gpu-check +CUT SHORT.*", "cuda fuzz +NOT RUN.*");
  }

  @Test
  void aSweepFailsOnAWrongAnswerAndWhereTheCpuServes() throws Exception {
    variables.put("STANDIN_FAULT", "cublasDtrsm:1:wrong");
    sweep("agreement");
    assertLine("dtrsm: .*");
    variables.put("STANDIN_FAULT", "cuStreamCreate:1:always");
    sweep("threads");
    assertLine(".*cuStreamCreate failed.*");
  }

  @Test
  void badArgumentsAreNamed() throws Exception {
    run(2, "--seconds", "soon");
    assertLine("run.sh: --seconds cannot be `soon`");
  }

  private void sweep(String name) throws Exception {
    variables.put("CLASSPATH", "ferroblas.jar:lib/*");
    execute(
        1,
        Arrays.asList(
            bundle.resolve("jre/bin/java").toString(),
            "-Dferroblas.test.model=model.json",
            "-Dferroblas.test.oracle=" + System.getProperty("ferroblas.test.oracle"),
            Sweeps.class.getName(),
            "cuda",
            name));
  }

  private void run(int status, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(Arrays.asList(arguments));
    command.add(0, bundle.resolve("run.sh").toString());
    execute(status, command);
  }

  private void execute(int status, List<String> command) throws IOException, InterruptedException {
    Path log = Files.createTempFile(folder, "run", ".log");
    script.command(command).directory(bundle.toFile());
    int ended = script.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    output = new String(Files.readAllBytes(log), UTF_8);
    assertEquals(status, ended, output);
  }

  private void assertLine(String... patterns) {
    for (String pattern : patterns) {
      assertTrue(
          Pattern.compile("(?m)^ *" + pattern + "$").matcher(output).find(),
          () -> "no line " + pattern + " in:\n" + output);
    }
  }
}
