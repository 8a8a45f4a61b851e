package dev.ferroblas.tests.f2j;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.netlib3.FerroLAPACK;
import dev.ferroblas.tests.ChildJvm;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netlib.util.intW;

/** The objects that {@code gees} and {@code gges} take as callbacks, in F2J and in native code. */
class SelectorTest {
  @ParameterizedTest
  @ValueSource(strings = {"java", "auto"})
  void callbacksOfEveryKindSelect(String backend) {
    ChildJvm.of(SelectorTest.class).backend(backend).run();
  }

  public static void main(String[] args) {
    BiPredicate<Double, Double> negative = (real, imaginary) -> real < 0;
    assertEquals(1, selected(negative));
    assertEquals(2, selected(negative.negate()));
    assertEquals(1, selected((BiFunction<Double, Double, Boolean>) negative::test));
    assertEquals(1, selected(new F2jStyle()));
    assertEquals(2, selected(new Above(0)));
    assertEquals(1, selected(new Above(2.5) {}));
    assertEquals(2, selectedInSingle(new Above(0)));
    assertEquals(1, selectedInSingle(new F2jStyle()));
    assertEquals(1, selectedOfPencil());
    assertEquals(0, selected("N", null));

    BiPredicate<Double, Double> nested = (real, imaginary) -> real > selected(new Above(0));
    assertEquals(1, selected(nested));

    IOException failure = new IOException("from the callback");
    assertSame(failure, assertThrows(IOException.class, () -> selected(new Fails(failure))));

    assertUnusable("null", null);
    assertUnusable("has none", "text");
    assertUnusable("second", new Ambiguous());
    assertUnusable("not a boolean", (BiFunction<Double, Double, String>) (x, y) -> "yes");
  }

  private static void assertUnusable(String cause, Object select) {
    String message = assertThrows(RuntimeException.class, () -> selected(select)).getMessage();
    assertTrue(message.startsWith("dgees") && message.contains(cause), message);
  }

  private static int selected(Object select) {
    return selected("S", select);
  }

  /** How many of the eigenvalues 2, -1 and 3 the callback picks. */
  private static int selected(String sort, Object select) {
    double[] a = {2, 0, 0, 1, -1, 0, 1, 1, 3};
    intW count = new intW(0);
    new FerroLAPACK()
        .dgees(
            "N",
            sort,
            select,
            3,
            a,
            3,
            count,
            new double[3],
            new double[3],
            null,
            1,
            new double[9],
            9,
            new boolean[3],
            new intW(0));
    return count.val;
  }

  private static int selectedInSingle(Object select) {
    float[] a = {2, 0, 0, 1, -1, 0, 1, 1, 3};
    intW count = new intW(0);
    new FerroLAPACK()
        .sgees(
            "N",
            "S",
            select,
            3,
            a,
            3,
            count,
            new float[3],
            new float[3],
            null,
            1,
            new float[9],
            9,
            new boolean[3],
            new intW(0));
    return count.val;
  }

  /** The pencil's eigenvalues are 2 and 1/2. */
  private static int selectedOfPencil() {
    Object inside =
        new Object() {
          boolean select(double real, double imaginary, double beta) {
            return Math.abs(real) < Math.abs(beta);
          }
        };
    intW count = new intW(0);
    new FerroLAPACK()
        .dgges(
            "N",
            "N",
            "S",
            inside,
            2,
            new double[] {2, 0, 1, 2},
            2,
            new double[] {1, 0, 0, 4},
            2,
            count,
            new double[2],
            new double[2],
            new double[2],
            null,
            1,
            null,
            1,
            new double[64],
            64,
            new boolean[2],
            new intW(0));
    return count.val;
  }

  /** The only form that F2J itself accepts. */
  public static final class F2jStyle {
    public static boolean select(double real, double imaginary) {
      return real < 0;
    }
  }

  private static class Above {
    private final double bound;

    Above(double bound) {
      this.bound = bound;
    }

    boolean accepts(double real, double imaginary) {
      return real > bound;
    }
  }

  private static final class Fails {
    private final IOException failure;

    Fails(IOException failure) {
      this.failure = failure;
    }

    boolean select(double real, double imaginary) throws IOException {
      throw failure;
    }
  }

  private static final class Ambiguous {
    boolean first(double real, double imaginary) {
      return true;
    }

    boolean second(double real, double imaginary) {
      return false;
    }
  }
}
