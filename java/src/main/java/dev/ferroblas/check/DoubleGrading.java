package dev.ferroblas.check;

/**
 * Whether a matrix's rows or columns lie on very different scales. Divide and conquer is accurate
 * only relative to the largest, and loses small values that QR iteration keeps.
 */
public final class DoubleGrading {
  private static final double ONE = 1;

  /** The most accuracy that a small eigenvalue may lose. */
  private static final double EIGENVALUES = 256;

  /** Deflation changes a singular value by the square of its tolerance's share of it. */
  private static final double SINGULAR_VALUES =
      Math.max(EIGENVALUES, Math.scalb(ONE, -Math.getExponent(Math.ulp(ONE)) / 2) / 64);

  private DoubleGrading() {}

  public static boolean general(int m, int n, double[] a, int offset, int lda) {
    // Rows are taken a slice at a time, so that a tall matrix needs no long array.
    double[] rows = new double[Math.min(m, 4096)];
    double[] columns = new double[Math.min(n, 4096)];
    Spread ofRows = new Spread();
    Spread ofColumns = new Spread();
    for (int first = 0; first < m; first += rows.length) {
      int count = Math.min(rows.length, m - first);
      for (int j = 0; j < n; j++) {
        double largest = raise(rows, 0, a, offset + first + j * lda, count);
        if (n <= columns.length) {
          columns[j] = Math.max(columns[j], largest);
        } else {
          ofColumns.add(largest);
        }
      }
      ofRows.takeAll(rows);
    }
    ofColumns.takeAll(columns);
    return ofRows.ratio() * ofColumns.ratio() > SINGULAR_VALUES;
  }

  public static boolean symmetric(int uplo, int n, double[] a, int offset, int lda) {
    return new Symmetric(uplo, n, a, offset, lda).isGraded();
  }

  public static boolean packed(int uplo, int n, double[] ap, int offset) {
    return new Symmetric(uplo, n, ap, offset, 0).isGraded();
  }

  public static boolean tridiagonal(int n, double[] d, int offsetd, double[] e, int offsete) {
    double[] rows = new double[n];
    raise(rows, 0, d, offsetd, n);
    raise(rows, 0, e, offsete, n - 1);
    raise(rows, 1, e, offsete, n - 1);
    Spread scales = new Spread();
    for (int i = 0; i < n; i++) {
      double before = i > 0 ? through(e[offsete + i - 1], rows[i - 1]) : 0;
      double after = i < n - 1 ? through(e[offsete + i], rows[i + 1]) : 0;
      scales.add(Math.max(Math.abs(d[offsetd + i]), Math.max(before, after)));
    }
    return scales.ratio() > EIGENVALUES;
  }

  /**
   * Raises each of {@code largest} to its element's magnitude, and returns the greatest of those.
   */
  private static double raise(double[] largest, int at, double[] elements, int offset, int count) {
    double greatest = 0;
    for (int i = 0; i < count; i++) {
      double magnitude = Math.abs(elements[offset + i]);
      if (magnitude > largest[at + i]) {
        largest[at + i] = magnitude;
      }
      if (magnitude > greatest) {
        greatest = magnitude;
      }
    }
    return greatest;
  }

  /**
   * The size of the eigenvalue that a row gets through its off-diagonal element with a row that has
   * that largest element.
   */
  private static double through(double tie, double otherRow) {
    return tie == 0 ? 0 : tie / otherRow * tie;
  }

  /**
   * The least and the greatest of some scales. Zeros are ignored, as their rows affect no other.
   */
  private static final class Spread {
    private double least = Double.POSITIVE_INFINITY;
    private double greatest;

    void add(double scale) {
      if (scale > 0) {
        least = Math.min(least, scale);
        greatest = Math.max(greatest, scale);
      }
    }

    void takeAll(double[] scales) {
      for (int i = 0; i < scales.length; i++) {
        add(scales[i]);
        scales[i] = 0;
      }
    }

    double ratio() {
      return greatest / least;
    }
  }

  /** One triangle, packed if {@code lda} is zero. */
  private static final class Symmetric {
    private final boolean upper;
    private final int order;
    private final double[] elements;
    private final int offset;
    private final int lda;

    Symmetric(int uplo, int order, double[] elements, int offset, int lda) {
      upper = uplo == 'U';
      this.order = order;
      this.elements = elements;
      this.offset = offset;
      this.lda = lda;
    }

    /**
     * For a definite matrix, a row's scale is its diagonal element. In another matrix that element
     * can be small by chance.
     */
    boolean isGraded() {
      double[] rows = new double[order];
      double greatest = 0;
      for (int j = 0; j < order; j++) {
        int first = upper ? 0 : j;
        double largest = raise(rows, first, elements, at(first, j), upper ? j + 1 : order - j);
        rows[j] = Math.max(rows[j], largest);
        greatest = Math.max(greatest, largest);
      }
      double enough = greatest / EIGENVALUES;
      for (int i = 0; i < order; i++) {
        double scale = Math.abs(elements[at(i, i)]);
        for (int j = 0; j < order && scale < enough; j++) {
          scale =
              Math.max(scale, through(elements[i <= j == upper ? at(i, j) : at(j, i)], rows[j]));
        }
        if (scale < enough && rows[i] > 0) {
          return true;
        }
      }
      return false;
    }

    private int at(int row, long column) {
      long packed = upper ? column * (column + 1) / 2 : column * (2L * order - column - 1) / 2;
      return (int) (offset + row + (lda == 0 ? packed : column * lda));
    }
  }
}
