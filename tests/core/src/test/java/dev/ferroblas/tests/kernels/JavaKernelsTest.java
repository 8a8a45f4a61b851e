package dev.ferroblas.tests.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferroblas.kernels.JavaKernels;
import dev.ferroblas.tests.ChildJvm;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java tier on each kind of loop that a JVM can choose. */
class JavaKernelsTest {
  private static final String MODULE = "--add-modules=jdk.incubator.vector";
  private static final String WITH_C2 = "-XX:TieredStopAtLevel=4";

  @Test
  void rightOnThisJvm() {
    KernelProperties.main(new String[0]);
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void rightWithTheVectorApi(int jdk) {
    assertLoops(true, ChildJvm.of(KernelProperties.class).jdk(jdk).options(MODULE, WITH_C2));
  }

  @Test
  void rightWithNarrowVectorsAndScalarWithoutFusedMultiply() {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "only x86 has SSE to fall back on");
    assertLoops(
        true,
        ChildJvm.of(KernelProperties.class)
            .jdk(17)
            .options(MODULE, WITH_C2, "-XX:MaxVectorSize=16"));
    assertLoops(false, ChildJvm.of(Choice.class).jdk(17).options(MODULE, WITH_C2, "-XX:UseAVX=0"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xint", "-XX:TieredStopAtLevel=1", "-XX:TieredStopAtLevel=3"})
  void scalarWithoutTheOptimisingCompiler(String option) {
    assertLoops(false, ChildJvm.of(Choice.class).jdk(17).options(MODULE, WITH_C2, option));
  }

  @Test
  void scalarWithoutTheModule() {
    assertLoops(false, ChildJvm.of(Choice.class).jdk(17).options(WITH_C2));
  }

  @Test
  void compilingChangesNoBit() {
    assertLoops(true, ChildJvm.of(Repeats.class).jdk(25).options(MODULE, WITH_C2, "-Xbatch"));
  }

  private static void assertLoops(boolean vector, ChildJvm child) {
    String output = child.run();
    assertTrue(output.contains("vector=" + vector), output);
  }

  /** Prints which loops were chosen. */
  static final class Choice {
    public static void main(String[] args) {
      System.out.println("vector=" + JavaKernels.VECTOR);
    }
  }

  /** Repeats sums that round, from the interpreter's first run until after C2 has compiled them. */
  static final class Repeats {
    public static void main(String[] args) {
      double[] x = new Random(1).doubles(503, -1, 1).toArray();
      for (int n : new int[] {11, 103, 403}) {
        double first = JavaKernels.ddot(n, x, 0, 1, x, 100, 1);
        for (int i = 0; i < 50_000; i++) {
          assertEquals(first, JavaKernels.ddot(n, x, 0, 1, x, 100, 1));
        }
      }
      Choice.main(args);
    }
  }
}
