package dev.ferroblas.tests.surface;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Implementation;
import dev.ferroblas.tests.calls.JavaValues;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipes;
import dev.ferroblas.tests.calls.Sampler;
import dev.ferroblas.tests.calls.Sizes;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * The child JVM of {@link SurfaceTest}: calls every method of some netlib APIs on our adapter, and
 * expects what the static method of that routine gives, bit for bit.
 */
final class Surface {
  private final String api;
  private final String family;
  private final Class<?> declared;
  private final Object adapter;

  private Surface(String api, String family) throws ReflectiveOperationException {
    this.api = api;
    this.family = family;
    String upper = family.toUpperCase(Locale.ROOT);
    String theirs =
        api.equals("fommil")
            ? "com.github.fommil.netlib."
            : api.equals("netlib2") ? "dev.ludovic.netlib." : "dev.ludovic.netlib." + family + ".";
    declared = Class.forName(theirs + upper);
    String ours = api.startsWith("netlib3") ? "netlib3" : api;
    adapter =
        Class.forName("dev.ferroblas." + ours + ".Ferro" + upper).getConstructor().newInstance();
    if (!api.equals("fommil")) {
      assertTrue(Class.forName(theirs + "Native" + upper).isInstance(adapter));
      assertTrue(Class.forName(theirs + "Java" + upper).isInstance(adapter));
    }
  }

  public static void main(String[] apis) throws ReflectiveOperationException {
    for (String api : apis) {
      List<Integer> counts = new ArrayList<>();
      for (String family : Arrays.asList("blas", "lapack", "arpack")) {
        counts.add(new Surface(api, family).checkEveryMethod());
      }
      new Surface(api, "blas").checkFirstIndex();
      System.out.println(api + " has " + counts + " names");
    }
  }

  private int firstIndex() {
    return api.equals("fommil") ? 1 : 0;
  }

  private void checkFirstIndex() throws ReflectiveOperationException {
    Method idamax = declared.getMethod("idamax", int.class, double[].class, int.class);
    Method isamax = declared.getMethod("isamax", int.class, float[].class, int.class, int.class);
    assertEquals(firstIndex() + 1, idamax.invoke(adapter, 3, new double[] {1, -5, 2}, 1));
    assertEquals(firstIndex(), isamax.invoke(adapter, 2, new float[] {9, -5, 2}, 1, 1));
    assertEquals(firstIndex() - 1, idamax.invoke(adapter, 0, new double[0], 1));
  }

  /** Returns how many names the API has. */
  private int checkEveryMethod() throws NoSuchMethodException {
    Set<Method> unchecked = new HashSet<>(Arrays.asList(declared.getMethods()));
    unchecked.removeIf(method -> !Modifier.isAbstract(method.getModifiers()));
    Set<String> names = new HashSet<>();
    for (Routine routine : Spec.routines()) {
      Call call = routine.family.equals(family) ? sample(routine) : null;
      for (int i = 0; call != null && i < 2; i++) {
        boolean offsets = i == 0;
        Method method = declaredMethod(routine, offsets);
        if (method != null && unchecked.remove(method)) {
          Method implementation =
              adapter.getClass().getMethod(routine.name, method.getParameterTypes());
          assertFalse(Modifier.isAbstract(implementation.getModifiers()), method.toString());
          checkForwarding(method, call, offsets);
          names.add(routine.name);
        }
      }
    }
    assertEquals(new HashSet<Method>(), unchecked, "methods that the spec does not have");
    return names.size();
  }

  private Method declaredMethod(Routine routine, boolean offsets) {
    try {
      return declared.getMethod(routine.name, JavaValues.parameterTypes(routine, offsets));
    } catch (NoSuchMethodException e) {
      // Each version has only one of lasq3's two signatures.
      return null;
    }
  }

  private static Call sample(Routine routine) {
    Sampler sampler = new Sampler(routine, Recipes.of(routine), new SplittableRandom(1));
    for (int attempt = 0; attempt < 50; attempt++) {
      Call call = sampler.sample(sampler.anyMode(), Sizes.SMALL);
      if (call != null && !call.isEmpty()) {
        return call;
      }
    }
    throw new AssertionError("no legal call of " + routine + ": " + sampler.obstacle());
  }

  private void checkForwarding(Method method, Call sample, boolean offsets) {
    Call call = sample.copy();
    // All different, so that a swapped or dropped offset shows.
    call.routine.arrays.forEach(a -> call.operands[a.index].moveTo(offsets ? a.index + 1 : 0));
    if (!call.routine.isArpack() || call.routine.arrays.isEmpty()) {
      compare(method, call, offsets, false);
      return;
    }
    // An ARPACK call makes sense only within a solve, so let each refusal show what arrived.
    for (Argument array : call.routine.arrays) {
      Call spoilt = call.copy();
      Operand operand = spoilt.operands[array.index];
      if (operand.region.extent() > 0) {
        operand.data = Arrays.copyOf(operand.data, operand.data.length - 1);
        compare(method, spoilt, offsets, true);
      }
    }
  }

  private void compare(Method method, Call call, boolean offsets, boolean refused) {
    Call expected = call.copy();
    Call actual = call.copy();
    RuntimeException expectedError = Implementation.OURS.call(expected);
    RuntimeException actualError = Implementation.invoke(method, adapter, actual, offsets);
    String what = api + " " + call + (offsets ? "" : " without offsets");
    assertEquals(refused, expectedError != null, () -> what + " gives " + expectedError);
    assertEquals(String.valueOf(expectedError), String.valueOf(actualError), what);
    if (call.routine.name.matches("second|dsecnd")) {
      // A clock gives no reading twice.
      return;
    }
    int shift = call.routine.stem.equals("iamax") ? firstIndex() - 1 : 0;
    assertEquals(expected.result + shift, actual.result + 0, what);
    assertArrayEquals(expected.scalars, actual.scalars, what);
    for (Argument array : call.routine.arrays) {
      assertArrayEquals(
          expected.operands[array.index].data, actual.operands[array.index].data, what);
    }
  }
}
