package dev.ferroblas.tests.libraries;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs on Breeze and MTJ reach native code through the agent, and agree with stock. */
class LibrariesTest {
  private static final String[] OPERATIONS = {"multiply", "solve", "svd", "eigSym", "cholesky"};
  private static final double TOLERANCE = 1e-12;

  @TempDir private Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "breeze-1.0,   BreezeProgram, dgemm dgesv dgesdd dsyev dpotrf",
    "breeze-1.2,   BreezeProgram, dgemm dgesv dgesdd dsyev dpotrf",
    "breeze-2.1.0, BreezeProgram, dgemm dgesv dgesdd dsyev dpotrf",
    "mtj,          MtjProgram,    dgemm dgesv dgesdd dsyevr dpotrf"
  })
  void agreesWithStock(String library, String program, String routines) throws IOException {
    Report stock = run(library, program);
    Report ours = run(library, program, "-javaagent:" + Provided.jar(), "-Dferroblas.stats=true");

    assertFalse(stock.has("backend"), "the reference must not be ferroblas");
    for (String operation : OPERATIONS) {
      double difference = ours.differenceFrom(stock, operation);
      assertTrue(difference <= TOLERANCE, operation + " differs by " + difference);
    }
    for (String routine : routines.split(" ")) {
      assertTrue(ours.calls("program", routine, "KERNEL", "LIBRARY") > 0, "no native " + routine);
    }
  }

  private Report run(String library, String program, String... options) throws IOException {
    Path report = folder.resolve("report.properties");
    ChildJvm.of("dev.ferroblas.tests.libraries." + program, report.toString())
        .classpath(Provided.jars(library))
        .options(options)
        .run();
    return Report.read(report);
  }
}
