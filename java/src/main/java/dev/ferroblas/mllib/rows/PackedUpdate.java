package dev.ferroblas.mllib.rows;

import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Ml;

/** Adds the weighted outer products of a block of rows to a packed upper triangle. */
class PackedUpdate {
  /** From this order, the general product repays the detour through a square tile. */
  private static final int TILED_FROM = 400;

  private static final int MOST_ELEMENTS = 1 << 20;
  private static final int MOST_ROWS = 256;

  /** With fewer rows in a block, Spark's own update is as fast. */
  private static final int LEAST_ROWS = 4;

  private static final int TILE_ROWS = 1024;
  private static final int TILE_COLUMNS = 128;

  /** The most rows in a block. */
  final int capacity;

  final int order;
  private double[] weighted;
  private double[] tile;

  PackedUpdate(int order, int capacity) {
    this.order = order;
    this.capacity = capacity;
  }

  /**
   * An update whose blocks fit in that share, or null if none does.
   *
   * @param bytesOfRow what the caller holds for each row of a block
   */
  static PackedUpdate within(HeapShare share, int order, long bytesOfRow) {
    int wanted = BatchSize.within(MOST_ROWS, MOST_ELEMENTS, order);
    long column = order < TILED_FROM ? 0 : (long) Double.BYTES * TILE_COLUMNS;
    int rows = share.rows(wanted, bytesOfRow + column, column * Math.min(order, TILE_ROWS));
    if (rows >= LEAST_ROWS) {
      return new PackedUpdate(order, rows);
    }
    share.close();
    return null;
  }

  void add(double[] rows, double[] weights, int weightsOffset, int count, double[] triangle) {
    if (order < TILED_FROM || count == 0) {
      Ml.dsprk(order, count, rows, 0, weights, weightsOffset, triangle, 0);
      return;
    }
    if (tile == null) {
      weighted = new double[capacity * TILE_COLUMNS];
      tile = new double[Math.min(order, TILE_ROWS) * TILE_COLUMNS];
    }
    for (int left = 0; left < order; left += TILE_COLUMNS) {
      int width = Math.min(TILE_COLUMNS, order - left);
      for (int row = 0; row < count; row++) {
        System.arraycopy(rows, row * order + left, weighted, row * width, width);
        Blas.dscal(width, weights[weightsOffset + row], weighted, row * width, 1);
      }
      for (int top = 0; top < left + width; top += TILE_ROWS) {
        int height = Math.min(TILE_ROWS, left + width - top);
        DoubleProducts.multiply(
            "N", "T", height, width, count, 1, rows, top, order, weighted, 0, width, 0, tile, 0,
            height);
        addTile(tile, top, left, height, width, triangle);
      }
    }
  }

  static void addTile(double[] tile, int top, int left, int height, int width, double[] triangle) {
    for (int column = left; column < left + width; column++) {
      int start = (int) (column * (column + 1L) / 2) + top;
      int stored = Math.min(height, column + 1 - top);
      Blas.daxpy(stored, 1, tile, (column - left) * height, 1, triangle, start, 1);
    }
  }
}
