package dev.ferroblas.tests.libraries;

import java.util.Arrays;

/**
 * Runs another program, then divides by zero in the same JVM. An OpenCL driver that has taken over
 * the JVM's signal handlers makes that give a number.
 */
public final class ThenDivide {
  /** Printed if the division throws, as it should. */
  public static final String THREW = "7/0 throws";

  /** Volatile, so that no compiler knows the divisor and the processor has to trap. */
  private static volatile int zero;

  private ThenDivide() {}

  /** Takes the program's class, then its arguments. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Class.forName(args[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
    try {
      System.out.println("7/0 gives " + 7 / zero);
    } catch (ArithmeticException expected) {
      System.out.println(THREW);
    }
  }
}
