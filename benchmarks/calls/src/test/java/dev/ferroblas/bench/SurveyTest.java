package dev.ferroblas.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What the survey covers, how it draws, and what it reports. */
class SurveyTest {
  private static final String NETLIB =
      "(dev/ludovic|com/github/fommil)/netlib/.*(BLAS|LAPACK|ARPACK)";

  private static Map<String, List<String>> draws(long seed, int count) throws IOException {
    return Draws.of(Paths.get("survey.txt"), seed, count);
  }

  static void repeat(String call) {
    Workload workload = new CallShape(call).on(Netlib.ours());
    for (int i = 0; i < 20; i++) {
      workload.call.run();
    }
    workload.check.run();
  }

  @Test
  void itHasEveryRoutineThatTheJarsCall() throws IOException {
    Set<String> called = new TreeSet<>();
    for (String path : System.getProperty("bench.callers").split(File.pathSeparator)) {
      try (ZipFile jar = new ZipFile(path)) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().endsWith(".class")) {
            addCalls(new ClassReader(jar.getInputStream(entry)), called);
          }
        }
      }
    }
    called.remove("getInstance");
    assertEquals(called, new TreeSet<>(draws(1, 1).keySet()));
  }

  private static void addCalls(ClassReader reader, Set<String> called) {
    ClassNode type = new ClassNode();
    reader.accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    type.methods.forEach(
        method ->
            method.instructions.forEach(
                instruction -> {
                  if (instruction instanceof MethodInsnNode
                      && ((MethodInsnNode) instruction).owner.matches(NETLIB)) {
                    called.add(((MethodInsnNode) instruction).name);
                  }
                }));
  }

  @Test
  void aSeedFixesTheShapesAndTheyCoverTheOrders() throws IOException {
    assertEquals(draws(1, 6), draws(1, 6));
    assertNotEquals(draws(1, 6), draws(2, 6));
    List<String> calls = draws(3, 300).get("dgeqrf");
    assertEquals("dgeqrf 2x2", calls.get(0));
    CallShape last = new CallShape(calls.get(299));
    assertEquals(990, Math.max(last.size(0), last.size(1)), 11);
    for (int sign = -1; sign <= 1; sign++) {
      int wanted = sign;
      assertTrue(
          calls.stream()
                  .map(CallShape::new)
                  .filter(call -> Integer.signum(call.size(0) - call.size(1)) == wanted)
                  .count()
              > 50);
    }
  }

  @Test
  void itsSmallCallsCanBeRepeated() throws IOException {
    draws(4, 6).values().forEach(calls -> calls.subList(0, 3).forEach(SurveyTest::repeat));
  }

  @Test
  void theReportNamesEveryCallBelowItsTarget() throws Exception {
    Timings timings = new Timings("17");
    timings.add("ddot 10", Provider.FERROBLAS, 10);
    timings.add("ddot 10", Provider.VECTOR, 9);
    timings.add("dgesv 900", Provider.FERROBLAS, 100);
    timings.add("dgesv 900", Provider.MKL, 40);
    SurveyReport report = new SurveyReport(timings, 5);
    String summary = report.summary();
    assertTrue(
        summary.contains("geometric mean 0.60 of 2 calls; 1 below 0.85\n    0.40  dgesv 900"),
        summary);
    assertTrue(summary.contains("of 1 calls; 1 below 0.95\n    0.90  ddot 10"), summary);
    assertTrue(report.csv().endsWith("17,5,dgesv 900,100.0,,40.0,0.40,\n"), report.csv());
  }
}
