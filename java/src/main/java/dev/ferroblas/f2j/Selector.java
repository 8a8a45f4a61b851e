package dev.ferroblas.f2j;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * The callback by which {@code gees} and {@code gges} choose eigenvalues, for the length of one
 * call. It may be a lambda, or any object with one method, static or not, that takes the reals and
 * returns a boolean.
 */
public final class Selector {
  /** F2J calls a static method, so that is how the selector reaches it. */
  private static final ThreadLocal<Selector> BOUND = new ThreadLocal<>();

  private final String routine;
  private final Object target;
  private final Method method;
  private final int arity;
  private final boolean single;
  private Selector outer;
  private Throwable failure;

  private Selector(String routine, Object target, Method method, int arity, boolean single) {
    this.routine = routine;
    this.target = target;
    this.method = method;
    this.arity = arity;
    this.single = single;
  }

  /**
   * @param arity how many reals the routine passes
   * @param single whether they are floats
   * @throws IllegalArgumentException if {@code select} has no suitable method, or several
   */
  public static Selector of(String routine, Object select, int arity, boolean single) {
    Method method = new SelectorMethods(routine, arity, single).find(select);
    return new Selector(routine, select, method, arity, single);
  }

  /** For a call that does not sort: F2J inspects the callback even then. */
  public static Selector unused() {
    return new Selector(null, null, null, 0, false);
  }

  /** Calls the callback, with {@code c} only if it takes three, and throws whatever it throws. */
  public boolean test(double a, double b, double c) {
    Class<?>[] types = method.getParameterTypes();
    double[] values = {a, b, c};
    Object[] arguments = new Object[arity];
    for (int i = 0; i < arity; i++) {
      if (single && types[i] != Double.class) {
        arguments[i] = (float) values[i];
      } else {
        arguments[i] = values[i];
      }
    }
    Object answer;
    try {
      answer = method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw Selector.<RuntimeException>unchecked(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(routine + ": select cannot be called: " + method, e);
    }
    if (!(answer instanceof Boolean)) {
      throw new IllegalArgumentException(
          routine + ": select returned " + answer + ", not a boolean");
    }
    return (Boolean) answer;
  }

  /** The object to pass to F2J on this thread. {@link #finish} must follow the call. */
  public Object forF2j() {
    outer = BOUND.get();
    BOUND.set(this);
    return arity == 3 ? new Triple() : new Pair();
  }

  /** Undoes {@link #forF2j}, and throws what the callback threw: F2J would only print that. */
  public void finish() {
    BOUND.set(outer);
    if (failure != null) {
      throw Selector.<RuntimeException>unchecked(failure);
    }
  }

  private boolean testForF2j(double a, double b, double c) {
    try {
      return failure == null && test(a, b, c);
    } catch (Throwable thrown) {
      failure = thrown;
      return false;
    }
  }

  /**
   * Scala's callbacks throw checked exceptions undeclared, and their callers catch them as such.
   */
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> T unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }

  /** What F2J calls for {@code gees}. It takes the first declared method, so there is just one. */
  public static final class Pair {
    public static boolean select(double real, double imaginary) {
      return BOUND.get().testForF2j(real, imaginary, 0);
    }
  }

  /** What F2J calls for {@code gges}. */
  public static final class Triple {
    public static boolean select(double real, double imaginary, double beta) {
      return BOUND.get().testForF2j(real, imaginary, beta);
    }
  }
}
