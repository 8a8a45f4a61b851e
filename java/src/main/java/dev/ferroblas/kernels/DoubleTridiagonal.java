package dev.ferroblas.kernels;

import org.netlib.util.intW;

/**
 * Tridiagonal systems. Each row waits for the one before, so native code would be no faster. They
 * round as the reference does, and keep what the next row needs in registers.
 */
public final class DoubleTridiagonal {
  /**
   * This many right-hand sides are solved together, row by row: their divisions overlap, and they
   * stay in the cache.
   */
  private static final int TOGETHER = 8;

  private DoubleTridiagonal() {}

  public static void gtsv(
      int n,
      int nrhs,
      double[] dl,
      int idl,
      double[] d,
      int id,
      double[] du,
      int idu,
      double[] b,
      int ib,
      int ldb,
      intW info) {
    if (n == 0) {
      return;
    }
    double pivot = d[id];
    double beside = n > 1 ? du[idu] : 0;
    for (int i = 0; i != n - 1; i++) {
      double below = dl[idl + i];
      double diagonal = d[id + i + 1];
      double next = i < n - 2 ? du[idu + i + 1] : 0;
      boolean keeps = Math.abs(pivot) >= Math.abs(below);
      d[id + i] = keeps ? pivot : below;
      du[idu + i] = keeps ? beside : diagonal;
      if (keeps && pivot == 0) {
        info.val = i + 1;
        return;
      }
      if (i < n - 2) {
        dl[idl + i] = keeps ? 0 : next;
      }
      double factor = keeps ? below / pivot : pivot / below;
      pivot = keeps ? diagonal - factor * beside : beside - factor * diagonal;
      beside = keeps ? next : -factor * next;
      for (int j = 0, at = ib + i; j != nrhs; j++, at += ldb) {
        double upper = b[keeps ? at : at + 1];
        double lower = b[keeps ? at + 1 : at];
        b[at] = upper;
        b[at + 1] = lower - factor * upper;
      }
    }
    d[id + n - 1] = pivot;
    if (pivot == 0) {
      info.val = n;
      return;
    }
    for (int first = 0; first < nrhs; first += TOGETHER) {
      substitute(
          n, Math.min(TOGETHER, nrhs - first), dl, idl, d, id, du, idu, b, ib + first * ldb, ldb);
    }
  }

  /** Solves with {@code gtsv}'s upper triangle, whose second superdiagonal is in {@code dl}. */
  private static void substitute(
      int n,
      int count,
      double[] dl,
      int idl,
      double[] d,
      int id,
      double[] du,
      int idu,
      double[] b,
      int ib,
      int ldb) {
    double next = 0;
    double afterNext = 0;
    for (int i = n - 1; i != -1; i--) {
      double near = i < n - 1 ? du[idu + i] : 0;
      double far = i < n - 2 ? dl[idl + i] : 0;
      double pivot = d[id + i];
      double found = (b[ib + i] - near * next - far * afterNext) / pivot;
      b[ib + i] = found;
      afterNext = next;
      next = found;
      for (int j = 1, at = ib + i + ldb; j != count; j++, at += ldb) {
        double rest = i < n - 1 ? b[at] - near * b[at + 1] : b[at];
        b[at] = (i < n - 2 ? rest - far * b[at + 2] : rest) / pivot;
      }
    }
  }

  public static void ptsv(
      int n,
      int nrhs,
      double[] d,
      int id,
      double[] e,
      int ie,
      double[] b,
      int ib,
      int ldb,
      intW info) {
    if (n == 0) {
      return;
    }
    double pivot = d[id];
    for (int i = 0; i != n; i++) {
      if (pivot <= 0) {
        info.val = i + 1;
        return;
      }
      if (i < n - 1) {
        double tie = e[ie + i];
        double factor = tie / pivot;
        pivot = d[id + i + 1] - factor * tie;
        e[ie + i] = factor;
        d[id + i + 1] = pivot;
      }
    }
    for (int j = 0; j < nrhs; j += 2) {
      // With an odd number of columns, the last is passed as both columns of a pair.
      solvePair(n, d, id, e, ie, b, ib + j * ldb, ib + Math.min(j + 1, nrhs - 1) * ldb);
    }
  }

  private static void solvePair(
      int n, double[] d, int id, double[] e, int ie, double[] b, int first, int second) {
    double x = b[first];
    double y = b[second];
    for (int i = 1; i != n; i++) {
      x = b[first + i] - x * e[ie + i - 1];
      y = b[second + i] - y * e[ie + i - 1];
      b[first + i] = x;
      b[second + i] = y;
    }
    x /= d[id + n - 1];
    y /= d[id + n - 1];
    for (int i = n - 1; i != 0; i--) {
      b[first + i] = x;
      b[second + i] = y;
      x = b[first + i - 1] / d[id + i - 1] - x * e[ie + i - 1];
      y = b[second + i - 1] / d[id + i - 1] - y * e[ie + i - 1];
    }
    b[first] = x;
    b[second] = y;
  }
}
