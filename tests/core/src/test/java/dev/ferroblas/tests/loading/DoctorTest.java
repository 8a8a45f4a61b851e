package dev.ferroblas.tests.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ferroblas.Ferroblas;
import dev.ferroblas.tests.Provided;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code java -jar ferroblas.jar}, with nothing else on the class path. */
class DoctorTest {
  @TempDir Path folder;

  @Test
  void theReportCoversMachineBackendsChoiceCheckAndSpeed() throws Exception {
    Command doctor = run("auto", "doctor");
    assertEquals(0, doctor.status, doctor::toString);
    for (String row :
        new String[] {
          "platform +linux-",
          "openblas +available: version 0.3.*bundled",
          "builtin +available",
          "cuda +(available: on |unavailable: .*\\R +remedy: )",
          "opencl +unavailable: not examined",
          "backend +openblas",
          "threads +at most \\d",
          "check +passed",
          "whole process.*exit: ",
          "dgemm 1024 +[\\d.]+ GFLOPS"
        }) {
      assertTrue(doctor.out.matches("(?s).*" + row + ".*"), () -> row + "?\n" + doctor);
    }
  }

  @Test
  void jsonIsOneObjectAndAloneOnStandardOutput() throws Exception {
    JsonObject report = json(run("builtin", "doctor", "--json"), 0);
    assertEquals("builtin", report.get("backend").getAsString());
    assertTrue(report.get("correct").getAsBoolean());
    assertFalse(report.getAsJsonArray("processEffects").toString().contains("xerbla"));
    assertEquals(3, report.getAsJsonObject("gflops").size());
    for (JsonElement element : report.getAsJsonArray("backends")) {
      JsonObject backend = element.getAsJsonObject();
      String detail = backend.get("available").getAsBoolean() ? "location" : "remedy";
      assertFalse(backend.get(detail).getAsString().isEmpty(), backend::toString);
    }
  }

  @Test
  void aBackendThatCannotBeHadIsAFailure() throws Exception {
    String path = folder + "/a \"quoted\\ name\".so";
    JsonObject report = json(run(path, "doctor", "--json"), 1);
    assertEquals("openblas", report.get("backend").getAsString());
    assertEquals(path, report.get("requested").getAsString());
    assertTrue(report.getAsJsonArray("warnings").get(0).getAsString().contains("No such file"));
  }

  @Test
  void underStrictItStillReports() throws Exception {
    List<String> words =
        Command.javaJar(Provided.jar(), "ferroblas.strict=true", "doctor", "--json");
    words.add(1, "-Dferroblas.backend=" + folder.resolve("libmissing.so"));
    assertTrue(json(Command.run(words), 1).get("backend").isJsonNull());
  }

  @Test
  void aLibraryThatComputesWronglyIsAFailure() throws Exception {
    Path library = FaultyLibrary.build(folder.resolve("libidle.so"), "-DIDLE_DGEMM");
    JsonObject report = json(run(library.toString(), "doctor", "--json"), 1);
    assertTrue(report.get("fault").getAsString().startsWith("dgemm of size"), report::toString);
  }

  @Test
  void helpVersionAndMistakes() throws Exception {
    Command help = run("auto", "--help");
    assertEquals(0, help.status);
    assertTrue(help.out.contains("doctor --json"), help::toString);
    assertEquals("ferroblas " + Ferroblas.version(), run("auto", "--version").out.trim());

    Command mistake = run("auto", "doctor", "--jsno");
    assertEquals(2, mistake.status);
    assertTrue(mistake.err.contains("unknown argument --jsno"), mistake::toString);
  }

  private static Command run(String backend, String... arguments) throws Exception {
    return Command.run(Command.javaJar(Provided.jar(), "ferroblas.backend=" + backend, arguments));
  }

  private static JsonObject json(Command doctor, int status) {
    assertEquals(status, doctor.status, doctor::toString);
    return JsonParser.parseString(doctor.out).getAsJsonObject();
  }
}
