package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.Provided;
import dev.ferroblas.tests.spec.Routine;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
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
    return invoke(methods.computeIfAbsent(call.routine, this::find), null, call, true);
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
