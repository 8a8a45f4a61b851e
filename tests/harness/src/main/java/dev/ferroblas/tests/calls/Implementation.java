package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.Provided;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Routine;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A set of static methods with netlib's signatures, found by reflection. */
public enum Implementation {
  OURS {
    @Override
    Class<?> owner(Routine routine) throws ClassNotFoundException {
      return Class.forName("dev.ferroblas.routines." + capitalised(routine.family));
    }
  },

  /** The oracle. It has a loader of its own, so it shares no state with the code under test. */
  F2J {
    private ClassLoader loader;

    @Override
    Class<?> owner(Routine routine) throws ClassNotFoundException {
      if (loader == null) {
        loader = IsolatedLoader.over(Provided.jars("oracle"));
      }
      return loader.loadClass("org.netlib." + routine.family + "." + capitalised(routine.name));
    }
  };

  private final Map<Routine, Method> methods = new HashMap<>();

  abstract Class<?> owner(Routine routine) throws ClassNotFoundException;

  /** Makes the call, leaving its results in it. Returns what it threw, or null. */
  public RuntimeException call(Call call) {
    Method method = methods.computeIfAbsent(call.routine, this::find);
    Runnable narrow = this == F2J ? widenWorkspace(call) : () -> {};
    RuntimeException thrown = invoke(method, null, call, true);
    narrow.run();
    return thrown;
  }

  /**
   * Gives the oracle each workspace's {@code library} length, as F2J overruns some that 3.1.1
   * documents. Returns what puts the call's own arrays and lengths back.
   */
  private static Runnable widenWorkspace(Call call) {
    List<Runnable> undo = new ArrayList<>();
    for (Argument array : call.routine.arrays) {
      Operand own = call.operands[array.index];
      int needed = call.isQuery() || call.isEmpty() ? 0 : (int) array.library.of(call);
      if (needed > own.region.extent()) {
        Operand wide = new Operand(own.type, own.region, new double[needed], 0);
        call.operands[array.index] = wide;
        undo.add(
            () -> {
              own.set(wide);
              call.operands[array.index] = own;
            });
        for (Argument length : call.routine.select(a -> array.name.equals(a.lengthOf))) {
          double given = call.scalars[length.index];
          call.scalars[length.index] = needed;
          undo.add(() -> call.scalars[length.index] = given);
        }
      }
    }
    return () -> undo.forEach(Runnable::run);
  }

  /** The same through any method, with offsets or without. */
  public static RuntimeException invoke(Method method, Object target, Call call, boolean offsets) {
    Object[] values = JavaValues.toJava(call, offsets);
    try {
      Object result = method.invoke(target, values);
      call.result = result == null ? 0 : JavaValues.number(result);
      return null;
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof RuntimeException) {
        return (RuntimeException) e.getCause();
      }
      throw new AssertionError(method.getName() + " throws " + e.getCause(), e.getCause());
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    } finally {
      JavaValues.fromJava(values, call, offsets);
      call.finished = true;
    }
  }

  private Method find(Routine routine) {
    try {
      return owner(routine).getMethod(routine.name, JavaValues.parameterTypes(routine, true));
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(this + " has no method with the spec's signature: " + e, e);
    }
  }

  private static String capitalised(String word) {
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }
}
