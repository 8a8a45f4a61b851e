package dev.ferroblas.f2j;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Mends slips of LAPACK 3.1.1 that later releases corrected, by overwriting a few instructions.
 * Each is written in hexadecimal and matched by its content, so a class without the slip is left as
 * it is.
 */
final class Errata {
  /** Q(i, k), where tgsen negates it; the loop's variables have other slots in each precision. */
  private static final String ELEMENT_OF_Q = "1912 15%s 04 64 15%s 04 64 1514 68 60 1513 60";

  private Errata() {}

  /** The class with this simple name, corrected. */
  static byte[] correct(String simpleName, byte[] bytes) {
    switch (simpleName) {
      case "Dhgeqz":
      case "Shgeqz":
        // Rotates a row of T with the stride ldh (slot 8) where ldt (slot 11) is meant.
        return replace(bytes, "150b 68 60 150a 60 1508", "150b 68 60 150a 60 150b");
      case "Dtgex2":
        // Multiplies by B with the leading dimension lda (slot 5) where ldb (slot 8) is meant.
        return replace(bytes, "1508 68 60 1507 60 1505", "1508 68 60 1507 60 1508");
      case "Dtgsy2":
        // Transposed, ends a block at row i (slot 35) where iwork(i + 1) - 1 is meant.
        return replace(
            bytes,
            "1919 1523 04 64 151a 60 2e 3627 1527 04 60 3628 1523 04 60 04 64 3624",
            "1919 1523 151a 60 5c 2e 04 64 3624 04 64 2e 59 3627 04 60 3628");
      case "Dtgsen":
        return negateOnlyWantedQ(bytes, String.format(ELEMENT_OF_Q, "30", "33"), "31 77 52");
      case "Stgsen":
        return negateOnlyWantedQ(bytes, String.format(ELEMENT_OF_Q, "2e", "31"), "30 76 51");
      case "Dsptrf":
      case "Dlasyf":
        return takeNanForZeroPivot(bytes, "0e 97");
      case "Ssptrf":
      case "Slasyf":
        return takeNanForZeroPivot(bytes, "0b 95");
      default:
        return bytes;
    }
  }

  /**
   * Puts {@code Q(i, k) = -Q(i, k)} under {@code if (wantq)}. Finding the element once and
   * duplicating it (5c) makes room for the test (1b 99), and the rest is padded with no-ops.
   */
  private static byte[] negateOnlyWantedQ(byte[] bytes, String element, String loadNegateStore) {
    return replace(
        bytes, element + element + loadNegateStore, "1b 990018" + element + "5c" + loadNegateStore);
  }

  /**
   * Turns the test of a pivot column, once for each triangle, from "is zero" (99) into "is not
   * positive" (9e). NaN then gives a positive info, as in sytf2, and no step outside the arrays.
   */
  private static byte[] takeNanForZeroPivot(byte[] bytes, String compareWithZero) {
    String wrong = compareWithZero + "99 0007";
    String right = compareWithZero + "9e 0007";
    return replace(replace(bytes, wrong, right), wrong, right);
  }

  private static byte[] replace(byte[] bytes, String wrong, String right) {
    byte[] pattern = decode(wrong);
    int at = latin1(bytes).indexOf(latin1(pattern));
    if (at >= 0) {
      System.arraycopy(Arrays.copyOf(decode(right), pattern.length), 0, bytes, at, pattern.length);
    }
    return bytes;
  }

  private static String latin1(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static byte[] decode(String hexadecimal) {
    String digits = hexadecimal.replace(" ", "");
    byte[] bytes = new byte[digits.length() / 2];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(digits.substring(2 * i, 2 * i + 2), 16);
    }
    return bytes;
  }
}
