package dev.ferroblas.tests.spec;

/** Which elements of a matrix an array holds, and where. Rows and columns count from 0. */
public final class Region {
  /** How elements are laid out. A vector is a matrix of one column. */
  public enum Storage {
    VECTOR,
    FULL,
    BAND,
    PACKED
  }

  /** Visits one element. */
  public interface Visitor {
    void visit(int row, int col);
  }

  public static final Region NONE = vector(0, 1);

  /** Beyond any array, and small enough that no sum below overflows. */
  private static final double HUGE = 1L << 40;

  public final Storage storage;
  public final long rows;
  public final long cols;
  private final long below;
  private final long above;
  private final long step;

  Region(Storage storage, double rows, double cols, double below, double above, double step) {
    this.storage = storage;
    this.rows = (long) Math.max(0, Math.min(rows, HUGE));
    this.cols = (long) Math.max(0, Math.min(cols, HUGE));
    this.below = (long) Math.min(below, HUGE);
    this.above = (long) Math.min(above, HUGE);
    this.step = (long) Math.min(step, HUGE);
  }

  public static Region vector(double n, double inc) {
    return new Region(Storage.VECTOR, n, 1, n, 0, inc);
  }

  /** The rows of the array itself: the least leading dimension that keeps columns apart. */
  public long storedRows() {
    return storage == Storage.BAND ? below + above + 1 : rows;
  }

  /** The distance from the first element to just past the last. */
  public long extent() {
    if (rows == 0 || cols == 0 || storedRows() <= 0) {
      return 0;
    }
    switch (storage) {
      case VECTOR:
        return (long) Math.min(HUGE, (rows - 1.0) * Math.abs(step) + 1);
      case PACKED:
        return (long) Math.min(HUGE, rows * (rows + 1.0) / 2);
      default:
        // A negative leading dimension reaches before the offset, so no array will do.
        boolean backwards = step < 0 && cols > 1;
        return (long) (backwards ? HUGE : Math.min(HUGE, (cols - 1.0) * step + storedRows()));
    }
  }

  public boolean contains(int row, int col) {
    boolean inside = row >= 0 && row < rows && col >= 0 && col < cols;
    return inside && row - col <= below && col - row <= above;
  }

  public int index(int row, int col) {
    switch (storage) {
      case VECTOR:
        return (int) (step < 0 ? (rows - 1 - row) * -step : row * step);
      case BAND:
        return (int) (above + row - col + col * step);
      case PACKED:
        return (int)
            (below == 0 ? row + col * (col + 1) / 2 : row + col * (2 * rows - col - 1) / 2);
      default:
        return (int) (row + col * step);
    }
  }

  public void forEach(Visitor visitor) {
    long width = extent() == 0 ? 0 : cols;
    for (int col = 0; col < width; col++) {
      long last = Math.min(rows - 1, col + below);
      for (long row = Math.max(0, col - above); row <= last; row++) {
        visitor.visit((int) row, col);
      }
    }
  }

  public boolean isSameAs(Region other) {
    return storage == other.storage
        && rows == other.rows
        && cols == other.cols
        && below == other.below
        && above == other.above
        && step == other.step;
  }
}
