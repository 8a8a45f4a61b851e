package dev.ferroblas.tiles;

import dev.ferroblas.route.Routine;
import dev.ferroblas.tiers.blas.DsyrkTiers;
import dev.ferroblas.tiers.blas.DtrsmTiers;
import dev.ferroblas.tiers.lapack.DpotrfTiers;
import dev.ferroblas.tiers.lapack.DpotriTiers;
import dev.ferroblas.tiers.lapack.DpptrfTiers;
import dev.ferroblas.tiers.lapack.DpptriTiers;
import dev.ferroblas.tiers.lapack.DpptrsTiers;
import org.netlib.util.intW;

/** Cholesky's factorisation, its solves and its inverse in tiles, in full and packed storage. */
public final class DoubleCholesky {
  private DoubleCholesky() {}

  public static void potrf(int uplo, int n, double[] a, int offseta, int lda, intW info) {
    if (isOneTile(n)) {
      DpotrfTiers.tile(DpotrfTiers.kernel(), uplo, n, a, offseta, lda, info);
    } else {
      factor(BlockedTriangle.full(uplo, n, a, offseta, lda), info);
    }
  }

  public static void potf2(int uplo, int n, double[] a, int offseta, int lda, intW info) {
    potrf(uplo, n, a, offseta, lda, info);
  }

  public static void pptrf(int uplo, int n, double[] ap, int offsetap, intW info) {
    if (isOneTile(n)) {
      DpptrfTiers.tile(DpptrfTiers.kernel(), uplo, n, ap, offsetap, info);
      return;
    }
    try (BlockedTriangle blocks = new PackedTriangle(uplo, n, ap, offsetap)) {
      factor(blocks, info);
    }
  }

  public static void potrs(
      int uplo,
      int n,
      int nrhs,
      double[] a,
      int offseta,
      int lda,
      double[] b,
      int offsetb,
      int ldb,
      intW info) {
    MatrixView lower = new MatrixView(a, offseta, lda, uplo == 'L' ? 'N' : 'T');
    MatrixView sides = new MatrixView(b, offsetb, ldb);
    DoubleLu.solve(uplo, 'N', n, nrhs, lower, sides);
    DoubleLu.solve(uplo, 'N', n, nrhs, lower.transposed(), sides);
  }

  public static void posv(
      int uplo,
      int n,
      int nrhs,
      double[] a,
      int offseta,
      int lda,
      double[] b,
      int offsetb,
      int ldb,
      intW info) {
    potrf(uplo, n, a, offseta, lda, info);
    if (info.val == 0) {
      potrs(uplo, n, nrhs, a, offseta, lda, b, offsetb, ldb, info);
    }
  }

  /** Packed solves go column by column, so the tiles are groups of columns. */
  public static void pptrs(
      int uplo,
      int n,
      int nrhs,
      double[] ap,
      int offsetap,
      double[] b,
      int offsetb,
      int ldb,
      intW info) {
    if (n == 0 || nrhs == 0) {
      return;
    }
    long columns = Shapes.packedSolves(n);
    int width = (int) Math.min(nrhs, Math.max(1, columns));
    long binding = columns == 0 ? Routine.NO_BINDING : DpptrsTiers.kernel();
    new ParallelParts((nrhs - 1) / width + 1) {
      @Override
      void work(int part) {
        int first = part * width;
        int count = Math.min(width, nrhs - first);
        DpptrsTiers.tile(
            binding, uplo, n, count, ap, offsetap, b, offsetb + first * ldb, ldb, new intW(0));
      }
    }.run();
  }

  public static void ppsv(
      int uplo,
      int n,
      int nrhs,
      double[] ap,
      int offsetap,
      double[] b,
      int offsetb,
      int ldb,
      intW info) {
    pptrf(uplo, n, ap, offsetap, info);
    if (info.val == 0) {
      pptrs(uplo, n, nrhs, ap, offsetap, b, offsetb, ldb, info);
    }
  }

  public static void potri(int uplo, int n, double[] a, int offseta, int lda, intW info) {
    if (isOneTile(n)) {
      DpotriTiers.tile(DpotriTiers.kernel(), uplo, n, a, offseta, lda, info);
    } else {
      invert(BlockedTriangle.full(uplo, n, a, offseta, lda), info);
    }
  }

  public static void pptri(int uplo, int n, double[] ap, int offsetap, intW info) {
    if (isOneTile(n)) {
      DpptriTiers.tile(DpptriTiers.kernel(), uplo, n, ap, offsetap, info);
      return;
    }
    try (BlockedTriangle blocks = new PackedTriangle(uplo, n, ap, offsetap)) {
      invert(blocks, info);
    }
  }

  private static boolean isOneTile(int n) {
    return Shapes.isOneTile((float) n * n * n / 3, (long) n * n);
  }

  private static void factor(BlockedTriangle a, intW info) {
    for (int k = 0; k < a.cuts.count; k++) {
      int step = k;
      int width = a.cuts.length(k);
      MatrixView diagonal = a.block(k, k);
      DpotrfTiers.tile(
          DpotrfTiers.kernel(),
          a.uplo,
          width,
          diagonal.doubles(),
          diagonal.offset,
          diagonal.ld,
          info);
      if (info.val != 0) {
        info.val += a.cuts.start(k);
        return;
      }
      int later = a.cuts.count - k - 1;
      new ParallelParts(later) {
        @Override
        void work(int part) {
          a.divide(DtrsmTiers.kernel(), step, step + 1 + part, 'L', 1, diagonal.transposed());
        }
      }.run();
      addProducts(a, k, k + 1, later, -1);
    }
  }

  /**
   * One sweep. Step k finishes block column k of the factor's inverse X, and at once adds that
   * column's share of X Xᵀ, after which nothing needs the columns up to k.
   */
  private static void invert(BlockedTriangle a, intW info) {
    int count = a.cuts.count;
    for (int k = 0; k < count; k++) {
      MatrixView diagonal = a.block(k, k);
      int zero =
          DoubleLu.firstZero(a.cuts.length(k), diagonal.doubles(), diagonal.offset, diagonal.ld);
      if (zero != 0) {
        info.val = a.cuts.start(k) + zero;
        return;
      }
    }
    for (int k = 0; k < count; k++) {
      int step = k;
      int width = a.cuts.length(k);
      MatrixView diagonal = a.block(k, k);
      new ParallelParts(count - k - 1) {
        @Override
        void work(int part) {
          int j = step + 1 + part;
          a.divide(DtrsmTiers.kernel(), step, j, 'L', -1, diagonal);
          for (int i = 0; i < step; i++) {
            a.add(i, j, width, 1, a.block(i, step), a.block(step, j));
          }
        }
      }.run();
      divideColumn(a, k, diagonal);
      addProducts(a, k, 0, k, 1);
      divideColumn(a, k, diagonal.transposed());
      DpotriTiers.tile(
          DpotriTiers.kernel(),
          a.uplo,
          width,
          diagonal.doubles(),
          diagonal.offset,
          diagonal.ld,
          info);
    }
  }

  private static void divideColumn(BlockedTriangle a, int k, MatrixView diagonal) {
    new ParallelParts(k) {
      @Override
      void work(int i) {
        a.divide(DtrsmTiers.kernel(), i, k, 'R', 1, diagonal);
      }
    }.run();
  }

  /** To each block (i, j) in that range, adds the product of the blocks that tie i and j to k. */
  private static void addProducts(BlockedTriangle a, int k, int first, int count, int alpha) {
    int depth = a.cuts.length(k);
    long syrk = DsyrkTiers.binding();
    new ParallelParts(count * count) {
      @Override
      void work(int part) {
        int i = first + part % count;
        int j = first + part / count;
        if (i < j) {
          a.add(i, j, depth, alpha, tie(i), tie(j).transposed());
        } else if (i == j) {
          Tile.of(tie(i))
              .syrk(syrk, a.uplo, a.cuts.length(i), depth, alpha, tie(i), 1, a.block(i, i));
        }
      }

      private MatrixView tie(int i) {
        return i < k ? a.block(i, k) : a.block(k, i).transposed();
      }
    }.run();
  }
}
