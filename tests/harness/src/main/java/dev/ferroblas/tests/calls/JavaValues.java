package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Routine;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.netlib.util.StringW;
import org.netlib.util.booleanW;
import org.netlib.util.doubleW;
import org.netlib.util.floatW;
import org.netlib.util.intW;

/** Converts a {@link Call} to and from the arguments of netlib's methods. */
public final class JavaValues {
  // Both in the order of Type.
  private static final Class<?>[] PLAIN = {
    int.class, float.class, double.class, boolean.class, String.class
  };
  private static final Class<?>[] WRAPPERS = {
    intW.class, floatW.class, doubleW.class, booleanW.class, StringW.class
  };

  private JavaValues() {}

  public static Class<?>[] parameterTypes(Routine routine, boolean offsets) {
    List<Class<?>> types = new ArrayList<>();
    for (Argument argument : routine.arguments) {
      Class<?> plain = PLAIN[argument.type.ordinal()];
      if (argument.kind == Kind.ARRAY) {
        types.add(Array.newInstance(plain, 0).getClass());
        if (offsets) {
          types.add(int.class);
        }
      } else if (argument.kind == Kind.SELECT) {
        types.add(Object.class);
      } else {
        types.add(isWrapped(argument) ? WRAPPERS[argument.type.ordinal()] : plain);
      }
    }
    return types.toArray(new Class<?>[0]);
  }

  public static boolean isWrapped(Argument argument) {
    Kind kind = argument.kind;
    return kind == Kind.REFERENCE || kind == Kind.FLAG_REFERENCE || kind == Kind.INFO;
  }

  static Object[] toJava(Call call, boolean offsets) {
    Routine routine = call.routine;
    Object[] values = new Object[routine.arguments.size() + (offsets ? routine.arrays.size() : 0)];
    int next = 0;
    for (Argument argument : routine.arguments) {
      Operand operand = call.operands[argument.index];
      if (operand == null) {
        values[next++] = call.absent[argument.index] ? null : scalar(call, argument);
      } else {
        values[next++] = operand.data == null ? null : array(operand.type, operand.data);
        if (offsets) {
          values[next++] = operand.offset;
        }
      }
    }
    return values;
  }

  static void fromJava(Object[] values, Call call, boolean offsets) {
    int next = 0;
    for (Argument argument : call.routine.arguments) {
      Object value = values[next];
      next += offsets && argument.kind == Kind.ARRAY ? 2 : 1;
      if (value != null && argument.kind == Kind.ARRAY) {
        readArray(value, call.operands[argument.index].data);
      } else if (value != null && isWrapped(argument)) {
        call.scalars[argument.index] = number(value);
      }
    }
  }

  /** The value of a returned or wrapped scalar. */
  public static double number(Object value) {
    if (value instanceof Number) {
      return ((Number) value).doubleValue();
    } else if (value instanceof intW) {
      return ((intW) value).val;
    } else if (value instanceof floatW) {
      return ((floatW) value).val;
    } else if (value instanceof doubleW) {
      return ((doubleW) value).val;
    } else if (value instanceof StringW) {
      String text = ((StringW) value).val;
      return text.isEmpty() ? 0 : Character.toUpperCase(text.charAt(0));
    }
    return (value instanceof booleanW ? ((booleanW) value).val : (Boolean) value) ? 1 : 0;
  }

  /** An argument that is no array, as its method takes it. */
  public static Object scalar(Call call, Argument argument) {
    if (argument.kind == Kind.SELECT) {
      return Selectors.of(argument);
    }
    double value = call.scalars[argument.index];
    boolean wrapped = isWrapped(argument);
    switch (argument.type) {
      case INT:
        return wrapped ? new intW((int) value) : (Object) (int) value;
      case FLOAT:
        return wrapped ? new floatW((float) value) : (Object) (float) value;
      case DOUBLE:
        return wrapped ? new doubleW(value) : (Object) value;
      case BOOL:
        return wrapped ? new booleanW(value != 0) : (Object) (value != 0);
      default:
        String spelling = call.texts[argument.index];
        String text = spelling == null ? String.valueOf((char) value) : spelling;
        return wrapped ? new StringW(text) : text;
    }
  }

  private static Object array(Type type, double[] data) {
    switch (type) {
      case INT:
        int[] integers = new int[data.length];
        Arrays.setAll(integers, i -> (int) data[i]);
        return integers;
      case FLOAT:
        float[] singles = new float[data.length];
        for (int i = 0; i < data.length; i++) {
          singles[i] = (float) data[i];
        }
        return singles;
      case BOOL:
        boolean[] truths = new boolean[data.length];
        for (int i = 0; i < data.length; i++) {
          truths[i] = data[i] != 0;
        }
        return truths;
      default:
        return data.clone();
    }
  }

  private static void readArray(Object array, double[] data) {
    if (array instanceof int[]) {
      Arrays.setAll(data, i -> ((int[]) array)[i]);
    } else if (array instanceof float[]) {
      Arrays.setAll(data, i -> ((float[]) array)[i]);
    } else if (array instanceof boolean[]) {
      Arrays.setAll(data, i -> ((boolean[]) array)[i] ? 1 : 0);
    } else {
      System.arraycopy(array, 0, data, 0, data.length);
    }
  }
}
