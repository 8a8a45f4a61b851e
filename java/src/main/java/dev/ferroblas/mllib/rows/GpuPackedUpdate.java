package dev.ferroblas.mllib.rows;

import dev.ferroblas.routines.Blas;

/** The update in a few large products. It takes no negative weight, and overwrites the rows. */
final class GpuPackedUpdate extends PackedUpdate {
  private final int side;
  private double[] tile;

  private GpuPackedUpdate(int order, int capacity, int side) {
    super(order, capacity);
    this.side = side;
  }

  /** This update if a GPU would take its products, and otherwise that of {@link #within}. */
  static PackedUpdate ifWanted(HeapShare share, int order, long bytesOfRow) {
    int rows = BatchSize.rowsOnGpu(order);
    if (rows > 0) {
      int longest = (int) Math.sqrt(BatchSize.elementsOnGpu());
      int tiles = (order + longest - 1) / longest;
      int side = (order + tiles - 1) / tiles;
      rows = share.rows(rows, bytesOfRow, (long) Double.BYTES * side * side);
      if (rows > 0 && BatchSize.gpuWants("dsyrk", side, side, rows)) {
        return new GpuPackedUpdate(order, rows, side);
      }
    }
    return within(share, order, bytesOfRow);
  }

  @Override
  void add(double[] rows, double[] weights, int weightsOffset, int count, double[] triangle) {
    if (tile == null) {
      tile = new double[side * side];
    }
    for (int row = 0; row < count; row++) {
      if (weights[weightsOffset + row] != 1) {
        Blas.dscal(order, Math.sqrt(weights[weightsOffset + row]), rows, row * order, 1);
      }
    }
    for (int left = 0; left < order; left += side) {
      int width = Math.min(side, order - left);
      for (int top = 0; top < left; top += side) {
        Blas.dgemm(
            "N", "T", side, width, count, 1, rows, top, order, rows, left, order, 0, tile, 0, side);
        addTile(tile, top, left, side, width, triangle);
      }
      Blas.dsyrk("U", "N", width, count, 1, rows, left, order, 0, tile, 0, width);
      addTile(tile, left, left, width, width, triangle);
    }
  }
}
