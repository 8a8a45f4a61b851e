package dev.ferroblas.tests.gpu;

import static dev.ferroblas.tests.gpu.StandIns.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ferroblas.doctor.Doctor;
import dev.ferroblas.tests.ChildJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the doctor says of GPU backends, on the stand-ins. */
@Execution(CONCURRENT)
class GpuDoctorTest {
  @Test
  void itDescribesAndChecksTheBackendInUse() {
    run(doctor("cuda", "doctor").property("ferroblas.gpu.threshold", 320))
        .hasOneLine("  backend ", "cuda, on Stand-in GPU 0")
        .hasOneLine("  on the CPU ", "openblas")
        .hasOneLine("  check ", "passed");
  }

  @Test
  void unaskedItTriesCudaButNeverOpenCl() {
    run(doctor("builtin", "doctor"))
        .hasOneLine("  cuda ", " available: on Stand-in GPU 0")
        .hasOneLine("  opencl ", "not examined")
        .hasOneLine("  backend ", "builtin");
  }

  @ParameterizedTest
  @CsvSource({"cublasDgemm:1:wrong, dgemm of size 320", "cublasDgemm:1, cuda failed in dgemm"})
  void aDeviceThatFailsTheCheckIsAFailure(String fault, String complaint) {
    ChildJvm child = doctor("cuda", "doctor", "--json").env("STANDIN_FAULT", fault);
    ChildJvm.Result result =
        child.property("ferroblas.gpu.threshold", 320).property("ferroblas.log", "off").attempt();
    assertEquals(1, result.status, result.output);
    JsonObject report = JsonParser.parseString(result.output).getAsJsonObject();
    assertEquals("openblas", report.get("cpuBackend").getAsString());
    assertTrue(
        (report.get("fault") + " " + report.get("warnings")).contains(complaint), result.output);
  }

  private static ChildJvm doctor(String backend, String... arguments) {
    return StandIns.under(ChildJvm.of(Doctor.class, arguments)).backend(backend);
  }
}
