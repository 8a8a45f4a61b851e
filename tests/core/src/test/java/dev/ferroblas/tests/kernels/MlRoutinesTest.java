package dev.ferroblas.tests.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.routines.Ml;
import dev.ferroblas.stats.Tier;
import dev.ferroblas.tests.ChildJvm;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The routines that netlib lacks give the same bits at any offset, and refuse bad arrays. The
 * Rust's own tests compare them with the definitions.
 */
class MlRoutinesTest {
  private static final Random RANDOM = new Random(1);
  private static final Set<String> HAVE_WRITTEN = new TreeSet<>();

  /** With the second option, the JVM pins copies. */
  @ParameterizedTest
  @ValueSource(strings = {"-Xmixed", "-Xcheck:jni"})
  void offsetsDoNotMatterAndArraysAreChecked(String option) {
    String output =
        ChildJvm.of(MlRoutinesTest.class).options(option).property("ferroblas.stats", true).run();
    assertTrue(output.contains("checked " + Ml.class.getDeclaredMethods().length), output);
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    for (int k : new int[] {1, 9, 37}) {
      for (int m : new int[] {0, 1, 50}) {
        for (Map.Entry<String, Object[]> call : calls(k, m).entrySet()) {
          compare(call.getKey(), call.getValue());
        }
      }
    }
    for (Map.Entry<String, Object[]> call : calls(9, 50).entrySet()) {
      spoilEachArray(call.getKey(), call.getValue());
    }
    long served =
        Ferroblas.statistics().stream()
            .filter(row -> row.tier() == Tier.KERNEL && HAVE_WRITTEN.contains(row.routine()))
            .map(row -> row.routine())
            .distinct()
            .count();
    System.out.println("checked " + served);
  }

  /** Each routine's arguments, less the offsets, with arrays of the least legal length. */
  private static Map<String, Object[]> calls(int k, int m) {
    int n = 11;
    int[] starts = IntStream.rangeClosed(0, m).map(j -> 5 + 3 * j + j % 2).toArray();
    int entries = starts[m] - starts[0];
    int[] indices = below(n, entries);
    Map<String, Object[]> calls = new TreeMap<>();
    calls.put("dsprk", new Object[] {k, m, reals(k * m), reals(m), reals(k * (k + 1) / 2)});
    int ld = Math.max(1, m);
    calls.put(
        "dmatmul",
        new Object[] {
          "T", "N", m, n, k, 0.5, reals(k * m), k, reals(k * n), k, 2.0, reals(m * n), ld
        });
    calls.put(
        "smatmul",
        new Object[] {
          "N", "T", m, n, k, 0.5f, floats(m * k), ld, floats(n * k), n, 0f, floats(m * n), ld
        });
    calls.put("dwiden", new Object[] {k * m, floats(k * m), reals(k * m)});
    calls.put(
        "sgather",
        new Object[] {k, m, n, starts, indices, floats(entries), floats(k * n), floats(k * m)});
    calls.put(
        "dgather",
        new Object[] {k, m, n, starts, indices, reals(entries), reals(k * n), reals(k * m)});
    calls.put(
        "dscatter",
        new Object[] {k, m, n, starts, indices, reals(entries), reals(k * m), reals(k * n)});
    calls.put(
        "dcombine", new Object[] {k, n, entries, indices, reals(entries), reals(k * n), reals(k)});
    int[] pairs = IntStream.rangeClosed(0, n).map(j -> 2 * j).toArray();
    calls.put(
        "dspgemm",
        new Object[] {
          k,
          m,
          n,
          pairs,
          below(k, 2 * n),
          reals(2 * n),
          starts,
          indices,
          reals(entries),
          reals(k * m)
        });
    int[] ascending = IntStream.range(0, 2 * n).map(entry -> entry % 2 * (1 + entry / 3)).toArray();
    calls.put(
        "dspsprk",
        new Object[] {
          n, n, pairs, ascending, reals(2 * n), reals(n), reals(n * (n + 1) / 2), new int[5 * n]
        });
    calls.put("dmoments", new Object[] {m, m, 20.0, reals(m), reals(m), reals(m), reals(m)});
    calls.put("dmahalanobis", new Object[] {k, m, reals(k * (k + 1)), k, reals(k * m), reals(m)});
    calls.put("dminhash", new Object[] {m, k, n, below(n, k), below(n, m), below(n, m), reals(m)});
    calls.put("dridge", new Object[] {m, 0.5, reals(m), reals(m), reals(m)});
    calls.put("dlasso", new Object[] {m, reals(m), reals(m), reals(m), reals(m)});
    calls.put("dorthant", new Object[] {m, -0.5, reals(m), reals(m), reals(m), reals(m)});
    calls.put("ddownhill", new Object[] {m, reals(m), reals(m), reals(m)});
    calls.put("dsigmoid", new Object[] {m, reals(m), reals(m)});
    calls.put("dsigmoidback", new Object[] {m, reals(m), reals(m), reals(m)});
    calls.put("dsoftmax", new Object[] {k, m, below(k, m), reals(m), reals(k * m)});
    calls.put("dlogistic", new Object[] {m, below(2, m), reals(m), reals(m)});
    calls.put("stoptwo", new Object[] {k, m, floats(k * m), new int[m], floats(2 * m)});
    calls.put("ddirichlet", new Object[] {k == 9 ? "L" : "E", m, 60.0, reals(m), reals(m)});
    calls.put(
        "dldastep", new Object[] {k, m, reals(k * m), reals(k), reals(m), 0.1, reals(m), reals(k)});
    calls.put(
        "dpairsum", new Object[] {k, n, entries, indices, reals(entries), reals(k * n), reals(k)});
    calls.put(
        "dpairgrad",
        new Object[] {
          k, n, entries, indices, reals(entries), reals(k * n), reals(k), 0.5, reals(k * n)
        });
    calls.put(
        "sskipgram",
        new Object[] {
          k,
          n,
          m,
          below(n, m),
          3,
          new int[] {4, 0, 10},
          below(2, 3),
          0.01,
          6f,
          0.25,
          4,
          floats(4),
          floats(k * n),
          floats(k * n),
          new int[n]
        });
    return calls;
  }

  private static void compare(String routine, Object[] arguments)
      throws ReflectiveOperationException {
    Object[] shifted = placed(arguments, 3, 2);
    Object[] plain = placed(arguments, 0, 0);
    Method method = method(Ml.class, routine);
    Object result = method.invoke(null, plain);
    assertEquals(result, method.invoke(null, shifted), routine);
    for (int i = 0; i < plain.length; i++) {
      if (plain[i].getClass().isArray()) {
        Object[] expected = placed(new Object[] {plain[i]}, 3, 2);
        assertArrayEquals(elements(expected), elements(new Object[] {shifted[i]}), routine);
      }
    }
    if (result != null || !Arrays.equals(elements(arguments), elements(plain))) {
      HAVE_WRITTEN.add(routine);
    }
  }

  private static void spoilEachArray(String routine, Object[] arguments) {
    Object[] legal = placed(arguments, 0, 0);
    for (int i = 0; i < legal.length; i++) {
      if (legal[i].getClass().isArray()) {
        Object[] tooShort = placed(arguments, 0, 0);
        tooShort[i + 1] = 1;
        assertRefused(routine, tooShort, IndexOutOfBoundsException.class);
      }
      // Codes, counts, rows that are found, hashed members and workspace index nothing.
      boolean indexes =
          legal[i] instanceof int[]
              && !routine.equals("stoptwo")
              && (!routine.equals("dminhash") || i > 3)
              && (!routine.equals("dspsprk") || i < 12)
              && (!routine.equals("sskipgram") || i < 8);
      for (int index : indexes ? new int[] {-1, Integer.MAX_VALUE} : new int[0]) {
        Object[] stray = placed(arguments, 0, 0);
        ((int[]) stray[i])[1] = index;
        assertRefused(routine, stray, IllegalArgumentException.class);
      }
    }
  }

  private static void assertRefused(String routine, Object[] arguments, Class<?> refusal) {
    double[] before = elements(arguments);
    Throwable cause =
        assertThrows(
                InvocationTargetException.class,
                () -> method(Ml.class, routine).invoke(null, arguments))
            .getCause();
    assertTrue(refusal.isInstance(cause) && cause.getMessage().contains(routine), cause::toString);
    assertArrayEquals(before, elements(arguments), routine);
  }

  /** Copies each array between zeros, and follows it with its offset. */
  private static Object[] placed(Object[] arguments, int before, int after) {
    List<Object> placed = new ArrayList<>();
    for (Object argument : arguments) {
      if (argument.getClass().isArray()) {
        int length = Array.getLength(argument);
        Object copy =
            Array.newInstance(argument.getClass().getComponentType(), before + length + after);
        System.arraycopy(argument, 0, copy, before, length);
        placed.addAll(Arrays.asList(copy, before));
      } else {
        placed.add(argument);
      }
    }
    return placed.toArray();
  }

  private static double[] elements(Object[] arguments) {
    return Arrays.stream(arguments)
        .filter(argument -> argument.getClass().isArray())
        .flatMapToDouble(
            array ->
                IntStream.range(0, Array.getLength(array))
                    .mapToDouble(i -> Array.getDouble(array, i)))
        .toArray();
  }

  private static Method method(Class<?> type, String name) {
    return Arrays.stream(type.getMethods())
        .filter(each -> each.getName().equals(name))
        .findFirst()
        .get();
  }

  private static int[] below(int size, int count) {
    return RANDOM.ints(count, 0, size).toArray();
  }

  private static double[] reals(int count) {
    return RANDOM.doubles(count, 0.01, 1).toArray();
  }

  private static float[] floats(int count) {
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = RANDOM.nextFloat() - 0.5f;
    }
    return floats;
  }
}
