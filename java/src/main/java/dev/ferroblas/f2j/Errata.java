package dev.ferroblas.f2j;

import dev.ferroblas.bytecode.CodePatch;
import dev.ferroblas.log.Log;
import java.util.Locale;

/** Mends slips of LAPACK 3.1.1 that later releases corrected, by changing a few instructions. */
final class Errata {
  /** Q(i, k), where tgsen negates it; the loop's variables have other slots in each precision. */
  private static final String ELEMENT_OF_Q =
      "ALOAD 18, ILOAD %d, ICONST_1, ISUB, ILOAD %d, ICONST_1, ISUB, ILOAD 20, IMUL, IADD, ILOAD"
          + " 19, IADD, ";

  private Errata() {}

  /** The class with this simple name, corrected; or as it is, with a warning, if it is unknown. */
  static byte[] correct(String simpleName, byte[] bytes) {
    try {
      CodePatch patch = patch(simpleName, bytes);
      return patch == null ? bytes : patch.classFile();
    } catch (IllegalStateException unknown) {
      Log.warnOnce(
          "erratum " + simpleName,
          "this F2J is not the one we know, so a fault of its is not mended: "
              + unknown.getMessage());
      return bytes;
    }
  }

  private static CodePatch patch(String simpleName, byte[] bytes) {
    switch (simpleName) {
      case "Dhgeqz":
      case "Shgeqz":
        // Rotates a row of T with the stride ldh (slot 8) where ldt (slot 11) is meant.
        return new CodePatch(bytes)
            .replace("ILOAD 11, IMUL, IADD, ILOAD 10, IADD", "ILOAD 8", "ILOAD 11");
      case "Dtgex2":
        // Multiplies by B with the leading dimension lda (slot 5) where ldb (slot 8) is meant.
        return new CodePatch(bytes)
            .replace("ILOAD 8, IMUL, IADD, ILOAD 7, IADD", "ILOAD 5", "ILOAD 8");
      case "Dtgsy2":
        // Transposed, ends a block at row i (slot 35) where iwork(i + 1) - 1 is meant.
        return new CodePatch(bytes)
            .replace(
                "ILOAD 26, IADD, IALOAD, ISTORE 39, ILOAD 39, ICONST_1, IADD, ISTORE 40",
                "ILOAD 35, ICONST_1, IADD",
                "ALOAD 25, ILOAD 35, ILOAD 26, IADD, IALOAD");
      case "Dtgsen":
        return negateOnlyWantedQ(
            bytes, String.format(Locale.ROOT, ELEMENT_OF_Q, 48, 51), "DALOAD, DNEG, DASTORE");
      case "Stgsen":
        return negateOnlyWantedQ(
            bytes, String.format(Locale.ROOT, ELEMENT_OF_Q, 46, 49), "FALOAD, FNEG, FASTORE");
      case "Dsptrf":
      case "Dlasyf":
        return takeNanForZeroPivot(bytes, "DCONST_0, DCMPL");
      case "Ssptrf":
      case "Slasyf":
        return takeNanForZeroPivot(bytes, "FCONST_0, FCMPL");
      default:
        return null;
    }
  }

  /** Puts {@code Q(i, k) = -Q(i, k)} under {@code if (wantq)}. */
  private static CodePatch negateOnlyWantedQ(byte[] bytes, String element, String loadNegateStore) {
    return new CodePatch(bytes).guard("ILOAD 1, IFEQ", element + element + loadNegateStore);
  }

  /**
   * Turns the test of a pivot column, once for each triangle, from "is zero" into "is not
   * positive". NaN then gives a positive info, as in sytf2, and no step outside the arrays.
   */
  private static CodePatch takeNanForZeroPivot(byte[] bytes, String compareWithZero) {
    return new CodePatch(bytes)
        .replace(compareWithZero, "IFEQ", "IFLE")
        .replace(compareWithZero, "IFEQ", "IFLE");
  }
}
