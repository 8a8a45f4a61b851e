package dev.ferroblas.tiles;

import dev.ferroblas.route.TestMode;

/** How large a tile is. A library packs each tile's operands anew, so larger is more efficient. */
final class Shapes {
  /** The side of a block of a triangular or symmetric matrix. */
  static final int BLOCK = 512;

  private static final int SIDE = 1024;

  /** About 10 ms on a fast core, and 30 on a slow one. */
  private static final long FLOPS = 1L << 30;

  /**
   * The elements that take as long to stream from memory as {@link #FLOPS} takes to compute. It
   * bounds the tiles of skinny products.
   */
  private static final long ELEMENTS = 1L << 23;

  /** A call of this cost repays waking a second thread. */
  private static final double SHARED_FROM = 1L << 27;

  private static final int NARROWEST_SHARE = 32;

  private static final long FACTORED_ELEMENTS = 1L << 21;

  private Shapes() {}

  /** Whether a factorisation of that many operations on that many elements is one tile. */
  static boolean isOneTile(double flops, long elements) {
    return TestMode.LONG ? flops < 100 : flops < SHARED_FROM && elements <= FACTORED_ELEMENTS;
  }

  /** How many solves with a packed triangle of that order make a tile. Each reads all of it. */
  static long packedSolves(int order) {
    return 4 * ELEMENTS / ((long) order * order);
  }

  /** Where a recursion splits a length of at least 2. */
  static int middle(int length) {
    return length < 2 * Cuts.GRAIN ? length / 2 : length / (2 * Cuts.GRAIN) * Cuts.GRAIN;
  }

  static Cuts rows(int m, int n, int k) {
    return new Cuts(m, m > n && n <= BLOCK ? shared(m, SIDE, 2.0 * m * n * k) : SIDE);
  }

  /** Narrower where there would otherwise be too few tiles to share. */
  static Cuts columns(int m, int n, int k) {
    int most = (long) m * n > 2L * SIDE * SIDE ? SIDE : BLOCK;
    return new Cuts(n, m <= n ? shared(n, most, 2.0 * m * n * k) : most);
  }

  /** The independent strips of the matrix that a triangular or symmetric one multiplies. */
  static Cuts strips(int width, int order) {
    int most = width > 2 * SIDE ? SIDE : BLOCK;
    return new Cuts(width, shared(width, most, (double) width * order * order));
  }

  /** The inner dimension of a product with that many rows and columns. */
  static Cuts depth(int k, int rows, int columns) {
    return new Cuts(k, Math.min(FLOPS / (2L * rows * columns), ELEMENTS / (rows + columns)));
  }

  /** The rows of a matrix that multiplies a vector. */
  static Cuts streamedRows(int m) {
    return new Cuts(m, ELEMENTS / Long.SIZE);
  }

  static Cuts streamedColumns(int n, int rows) {
    return new Cuts(n, ELEMENTS / rows);
  }

  private static int shared(int length, int most, double flops) {
    return flops < SHARED_FROM ? most : Math.min(most, Math.max(NARROWEST_SHARE, length / 2 + 1));
  }
}
