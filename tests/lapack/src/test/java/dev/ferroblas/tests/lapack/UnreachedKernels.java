package dev.ferroblas.tests.lapack;

import dev.ferroblas.stats.Tier;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the kernels that runs have missed. It reads the spec, so a new kernel needs no entry. */
final class UnreachedKernels {
  private UnreachedKernels() {}

  /**
   * The routines with a kernel that these inputs' programs import, and that this tier never got.
   */
  static Set<String> of(List<Input> inputs, char precision, Tally tally, Tier tier)
      throws IOException {
    Set<String> kernels = new TreeSet<>();
    for (Input input : inputs) {
      String binary = Run.read(Run.programs().resolve(input.program(precision)));
      for (Routine routine : Spec.routines()) {
        boolean wanted = routine.hasKernel && routine.family.equals(input.family());
        if (wanted
            && routine.single == (precision == 's')
            && binary.contains(routine.name + "_\0")) {
          kernels.add(routine.name);
        }
      }
    }
    kernels.removeAll(tally.callsOn(tier).keySet());
    return kernels;
  }
}
