package dev.ferroblas.tests.lapack;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.stats.CallTotals;
import dev.ferroblas.tests.calls.JavaValues;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.lapack.LAPACK;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/** What {@code jvm.c} calls: it serves a Fortran program's calls through netlib's Java API. */
final class Shim {
  /** Begins each line of the report. */
  static final String SERVED = "ferroblas served";

  /** With a routine's name after it, names another of the same signature that takes its calls. */
  static final String SUBSTITUTE = "shim.substitute.";

  private static final List<Routine> ROUTINES = Spec.routines();
  private static final Method[] METHODS = new Method[ROUTINES.size()];

  private Shim() {}

  static double call(int position, long pointers) throws ReflectiveOperationException {
    Routine routine = ROUTINES.get(position);
    boolean blas = routine.family.equals("blas");
    if (METHODS[position] == null) {
      String name = System.getProperty(SUBSTITUTE + routine.name, routine.name);
      Class<?> api = blas ? BLAS.class : LAPACK.class;
      METHODS[position] = api.getMethod(name, JavaValues.parameterTypes(routine, true));
    }
    Object instance = blas ? BLAS.getInstance() : LAPACK.getInstance();
    FortranCall call = new FortranCall(routine, pointers);
    Object result;
    try {
      result = METHODS[position].invoke(instance, call.javaArguments());
      call.copyResultsBack();
    } catch (InvocationTargetException | AssertionError e) {
      throw new AssertionError("in " + call, e);
    }
    // netlib's i?amax counts from 0.
    return result == null ? 0 : JavaValues.number(result) + (routine.stem.equals("iamax") ? 1 : 0);
  }

  /** Prints ferroblas's own count of the calls, which stock netlib would leave empty. */
  static void report() {
    for (CallTotals totals : Ferroblas.statistics()) {
      System.out.println(
          SERVED + " " + totals.routine() + " " + totals.tier() + " " + totals.calls());
    }
  }
}
