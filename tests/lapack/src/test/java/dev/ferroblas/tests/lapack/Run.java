package dev.ferroblas.tests.lapack;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** One run of a test program, with our entry points preloaded. */
final class Run {
  /** The programs keep large arrays on the stack that they share with the JVM. */
  private static final int STACK_BYTES = 256 << 20;

  /** The program's JVM and environment, which a test may add to. */
  final ChildJvm jvm;

  private final Input input;
  private final char precision;
  private final String backend;
  private final Path folder;

  /** The run's files go into a new folder in {@code parent}. */
  Run(Input input, char precision, Size size, String backend, Path parent) throws IOException {
    this.input = input;
    this.precision = precision;
    this.backend = backend;
    folder = Files.createTempDirectory(parent, input.name());
    String file = input.file(precision);
    String given = file == null ? "" : read(programs().resolve(file));
    Path derived = folder.resolve("input");
    Files.write(derived, InputText.derive(given, input, precision, size).getBytes(US_ASCII));

    String program = programs().resolve(input.program(precision)).toString();
    jvm =
        ChildJvm.embeddedIn(derived, "prlimit", "--stack=" + STACK_BYTES, program)
            .directory(folder)
            .limit(Duration.ofMinutes(size == Size.SMALL ? 5 : 60))
            .env("LD_LIBRARY_PATH", programs() + File.pathSeparator + Provided.path("shims"))
            .env("LD_PRELOAD", input.family() + ".so")
            // Otherwise the JVM's output can land within one of the program's lines.
            .env("GFORTRAN_UNBUFFERED_PRECONNECTED", "y")
            .options("-javaagent:" + Provided.jar(), "-Xss" + STACK_BYTES)
            // The spec's model is then read without a collection, which would slow each start.
            .options("-XX:+UseSerialGC", "-Xmn256m")
            .backend(backend)
            .property("ferroblas.test.model", Provided.path("model"))
            .property("ferroblas.strict", true)
            .property("ferroblas.stats", true);
  }

  /** The folder with the programs, their inputs and the reference libraries. */
  static Path programs() {
    return Provided.path("lapackPrograms");
  }

  /**
   * Gives the calls of one routine to another of the same signature. Name them without precision.
   */
  Run substitute(String called, String serving) {
    jvm.property(Shim.SUBSTITUTE + precision + called, precision + serving);
    return this;
  }

  Report report() throws IOException {
    ChildJvm.Result result = jvm.attempt();
    String output = result.output;
    // The programs for levels 2 and 3 write their results to a file.
    for (File written : folder.toFile().listFiles((parent, name) -> name.endsWith(".out"))) {
      output += read(written.toPath());
    }
    return new Report(output, result.status, input.paths(precision), backend);
  }

  static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), US_ASCII);
  }
}
