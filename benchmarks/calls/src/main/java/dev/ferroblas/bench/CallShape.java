package dev.ferroblas.bench;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A call to time, written like {@code dgemm NT 37x5x8}. Missing flags take their usual letter, and
 * missing sizes repeat the last. An eigenproblem or SVD may end with a kind of matrix from {@code
 * spectra.txt}.
 */
final class CallShape {
  private static final Pattern FORM =
      Pattern.compile(
          "i?([sd])(\\w+) +(?:([A-Z]+) +)?([1-9]\\d*(?:x[1-9]\\d*)*)(?:"
              + " +(random|covariance|clustered|lowrank|graded))?");

  /** The routine's name without its precision. */
  final String routine;

  /** The kind of matrix, or null. */
  final String matrix;

  private final boolean single;
  private final String flags;
  private final int[] sizes;

  CallShape(String text) {
    Matcher parts = FORM.matcher(text.trim());
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a call like \"ddot 10\" or \"dgemm NT 37x5x8\"");
    }
    single = parts.group(1).equals("s");
    routine = parts.group(2);
    matrix = parts.group(5);
    flags = parts.group(3) == null ? "" : parts.group(3);
    sizes = Arrays.stream(parts.group(4).split("x")).mapToInt(Integer::parseInt).toArray();
  }

  static boolean hasWorkload(String routine) {
    try {
      return new CallShape(routine + " 2").on(Netlib.ours()) != null;
    } catch (IllegalArgumentException unknown) {
      return false;
    }
  }

  String flag(int position, String usual) {
    return position < flags.length() ? flags.substring(position, position + 1).intern() : usual;
  }

  int size(int position) {
    return sizes[Math.min(position, sizes.length - 1)];
  }

  /** The right-hand sides, which are one unless that size is given. */
  int sides(int position) {
    return position < sizes.length ? sizes[position] : 1;
  }

  /** A band's diagonals on each side: the second size, or else half the order. */
  int diagonals() {
    return sizes.length > 1 ? Math.min(sizes[1], sizes[0] - 1) : sizes[0] / 2;
  }

  Workload on(Netlib netlib) {
    return single ? FloatWorkloads.of(this, netlib) : DoubleWorkloads.of(this, netlib);
  }
}
