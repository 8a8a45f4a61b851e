package dev.ferroblas.kernels;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import jdk.incubator.vector.VectorShape;

/** Says whether this JVM turns the Vector API into SIMD instructions, and how wide. */
final class VectorMachine {
  private static final int PREFERRED_BITS = VectorShape.preferredShape().vectorBitSize();

  /** Wider vectors than 256 bits lose more in tails and lane sums than short calls can gain. */
  static final VectorShape SHAPE =
      PREFERRED_BITS >= 256 ? VectorShape.S_256_BIT : VectorShape.S_128_BIT;

  private VectorMachine() {}

  /** Without C2 and fused multiply-add, the API runs as objects on the heap, and very slowly. */
  static boolean compilesVectors() {
    HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return vm != null
        && PREFERRED_BITS >= 128
        && System.getProperty("java.vm.name", "").contains("Server VM")
        && !System.getProperty("java.vm.info", "").contains("emulated-client")
        && option(vm, "UseFMA").equals("true")
        && option(vm, "UseCompiler").equals("true")
        && (option(vm, "TieredCompilation").equals("false")
            || option(vm, "TieredStopAtLevel").equals("4"))
        && !option(vm, "UseJVMCICompiler").equals("true");
  }

  private static String option(HotSpotDiagnosticMXBean vm, String name) {
    try {
      return vm.getVMOption(name).getValue();
    } catch (IllegalArgumentException unknownOrLocked) {
      return "";
    }
  }
}
