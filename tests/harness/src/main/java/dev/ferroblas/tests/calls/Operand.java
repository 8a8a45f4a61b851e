package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Region;
import java.util.Arrays;

/** An array argument of any type, seen as the vector or matrix that it holds. Indices from 0. */
public final class Operand {
  public final Type type;
  public final Region region;

  /** The whole Java array, or null. */
  public double[] data;

  public int offset;

  /** Whether a recipe has chosen its contents. */
  boolean prepared;

  Operand(Type type, Region region, double[] data, int offset) {
    this.type = type;
    this.region = region;
    this.data = data;
    this.offset = offset;
  }

  public int rows() {
    return (int) region.rows;
  }

  public int cols() {
    return (int) region.cols;
  }

  /** An element of a vector. */
  public double get(int i) {
    return get(i, 0);
  }

  /** An element of the matrix, whatever its storage; zero outside the shape. */
  public double get(int row, int col) {
    return region.contains(row, col) ? data[offset + region.index(row, col)] : 0;
  }

  public void set(int i, double value) {
    set(i, 0, value);
  }

  /** Does nothing outside the shape, so one loop serves every triangle, band and mode. */
  public void set(int row, int col, double value) {
    if (region.contains(row, col)) {
      data[offset + region.index(row, col)] = type.round(value);
      prepared = true;
    }
  }

  /** Takes the elements that both have. */
  public void set(Matrix source) {
    region.forEach(
        (row, col) -> {
          if (row < source.rows && col < source.cols) {
            set(row, col, source.get(row, col));
          }
        });
  }

  /** Takes the elements that both shapes have. */
  public void set(Operand source) {
    region.forEach(
        (row, col) -> {
          if (source.region.contains(row, col)) {
            set(row, col, source.get(row, col));
          }
        });
  }

  public Matrix matrix() {
    return Matrix.of(rows(), cols(), this::get);
  }

  /** Puts the same elements at another offset. */
  public void moveTo(int newOffset) {
    if (data != null) {
      double[] moved = new double[data.length - offset + newOffset];
      System.arraycopy(data, offset, moved, newOffset, data.length - offset);
      data = moved;
      offset = newOffset;
    }
  }

  Operand copy() {
    return new Operand(type, region, data == null ? null : data.clone(), offset);
  }

  @Override
  public String toString() {
    if (data == null) {
      return "null";
    }
    String whole = "[" + data.length + "]" + (offset == 0 ? "" : "+" + offset);
    boolean indices = type == Type.INT && data.length <= 16;
    return indices
        ? whole + Arrays.toString(Arrays.stream(data).mapToInt(x -> (int) x).toArray())
        : whole;
  }
}
