package dev.ferroblas.tests.calls;

/** A small immutable dense matrix, for recipes to state residuals with. Indices from 0. */
public final class Matrix {
  /** Gives the elements of a matrix. */
  public interface Entries {
    double at(int row, int col);
  }

  public final int rows;
  public final int cols;
  private final double[] data;

  private Matrix(int rows, int cols) {
    this.rows = rows;
    this.cols = cols;
    data = new double[rows * cols];
  }

  public static Matrix of(int rows, int cols, Entries entries) {
    Matrix matrix = new Matrix(rows, cols);
    for (int col = 0; col < cols; col++) {
      for (int row = 0; row < rows; row++) {
        matrix.data[row + col * rows] = entries.at(row, col);
      }
    }
    return matrix;
  }

  public static Matrix identity(int n) {
    return of(n, n, (i, j) -> i == j ? 1 : 0);
  }

  /** Zero outside the matrix. */
  public double get(int row, int col) {
    return row >= 0 && row < rows && col >= 0 && col < cols ? data[row + col * rows] : 0;
  }

  /** Cut, or padded with zeros, to this size. */
  public Matrix leading(int height, int width) {
    return of(height, width, this::get);
  }

  public Matrix block(int row, int col, int height, int width) {
    return of(height, width, (i, j) -> get(row + i, col + j));
  }

  public Matrix transposed() {
    return of(cols, rows, (i, j) -> get(j, i));
  }

  /** The symmetric matrix of which this holds one triangle, the other being zero. */
  public Matrix symmetric() {
    return of(rows, cols, (i, j) -> i == j ? get(i, j) : get(i, j) + get(j, i));
  }

  public Matrix upper() {
    return of(rows, cols, (i, j) -> i <= j ? get(i, j) : 0);
  }

  /** The square matrix with this column on its diagonal. */
  public Matrix diagonal() {
    return of(rows, rows, (i, j) -> i == j ? get(i, 0) : 0);
  }

  public Matrix times(Matrix other) {
    if (cols != other.rows) {
      throw new IllegalArgumentException("cannot multiply " + this + " by " + other);
    }
    Matrix product = new Matrix(rows, other.cols);
    for (int j = 0; j < other.cols; j++) {
      for (int k = 0; k < cols; k++) {
        double factor = other.get(k, j);
        for (int i = 0; i < rows; i++) {
          product.data[i + j * rows] += data[i + k * rows] * factor;
        }
      }
    }
    return product;
  }

  public Matrix times(double factor) {
    return of(rows, cols, (i, j) -> factor * get(i, j));
  }

  public Matrix plus(Matrix other) {
    if (rows != other.rows || cols != other.cols) {
      throw new IllegalArgumentException("cannot add " + this + " to " + other);
    }
    return of(rows, cols, (i, j) -> get(i, j) + other.get(i, j));
  }

  public Matrix minus(Matrix other) {
    return plus(other.times(-1));
  }

  /** The largest magnitude; NaN if any element is. */
  public double largest() {
    double largest = 0;
    for (double value : data) {
      largest = Math.max(largest, Math.abs(value));
    }
    return largest;
  }

  /** The largest difference, relative to this matrix's largest element if that exceeds 1. */
  public double distance(Matrix other) {
    return minus(other).largest() / Math.max(1, largest());
  }

  /** How far its columns are from being orthonormal. */
  public double orthogonality() {
    return identity(cols).distance(transposed().times(this));
  }

  @Override
  public String toString() {
    return rows + "x" + cols;
  }
}
