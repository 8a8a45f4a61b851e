package dev.ferroblas.tiles;

import dev.ferroblas.routines.blas.Dgemm;
import dev.ferroblas.routines.blas.Dgemv;
import dev.ferroblas.routines.blas.Dsymm;
import dev.ferroblas.routines.blas.Dsyr2k;
import dev.ferroblas.routines.blas.Dsyrk;
import dev.ferroblas.routines.blas.Dtrmm;
import dev.ferroblas.routines.blas.Dtrsm;
import dev.ferroblas.routines.blas.Sgemm;
import dev.ferroblas.routines.blas.Sgemv;
import dev.ferroblas.routines.blas.Ssymm;
import dev.ferroblas.routines.blas.Ssyr2k;
import dev.ferroblas.routines.blas.Ssyrk;
import dev.ferroblas.routines.blas.Strmm;
import dev.ferroblas.routines.blas.Strsm;

/** One short native call, in the precision of its operands. */
final class Tile {
  private Tile() {}

  /** The other routines do most of their tiles with gemm, which has a binding of its own. */
  static long gemmBinding(Operand operand) {
    return operand.isSingle() ? Sgemm.binding() : Dgemm.binding();
  }

  /** Here m and n are those of the stored matrix, and a vector's {@code ld} is its stride. */
  static void gemv(
      long binding, int m, int n, double alpha, Operand a, Operand x, double beta, Operand y) {
    if (y.isSingle()) {
      Sgemv.tile(
          binding,
          a.trans,
          m,
          n,
          (float) alpha,
          a.floats(),
          a.offset,
          a.ld,
          x.floats(),
          x.offset,
          x.ld,
          (float) beta,
          y.floats(),
          y.offset,
          y.ld);
    } else {
      Dgemv.tile(
          binding,
          a.trans,
          m,
          n,
          alpha,
          a.doubles(),
          a.offset,
          a.ld,
          x.doubles(),
          x.offset,
          x.ld,
          beta,
          y.doubles(),
          y.offset,
          y.ld);
    }
  }

  static void gemm(
      long binding,
      int m,
      int n,
      int k,
      double alpha,
      Operand a,
      Operand b,
      double beta,
      Operand c) {
    if (c.isSingle()) {
      Sgemm.tile(
          binding,
          a.trans,
          b.trans,
          m,
          n,
          k,
          (float) alpha,
          a.floats(),
          a.offset,
          a.ld,
          b.floats(),
          b.offset,
          b.ld,
          (float) beta,
          c.floats(),
          c.offset,
          c.ld);
    } else {
      Dgemm.tile(
          binding,
          a.trans,
          b.trans,
          m,
          n,
          k,
          alpha,
          a.doubles(),
          a.offset,
          a.ld,
          b.doubles(),
          b.offset,
          b.ld,
          beta,
          c.doubles(),
          c.offset,
          c.ld);
    }
  }

  static void symm(
      long binding,
      int side,
      int uplo,
      int m,
      int n,
      double alpha,
      Operand a,
      Operand b,
      double beta,
      Operand c) {
    if (c.isSingle()) {
      Ssymm.tile(
          binding,
          side,
          uplo,
          m,
          n,
          (float) alpha,
          a.floats(),
          a.offset,
          a.ld,
          b.floats(),
          b.offset,
          b.ld,
          (float) beta,
          c.floats(),
          c.offset,
          c.ld);
    } else {
      Dsymm.tile(
          binding,
          side,
          uplo,
          m,
          n,
          alpha,
          a.doubles(),
          a.offset,
          a.ld,
          b.doubles(),
          b.offset,
          b.ld,
          beta,
          c.doubles(),
          c.offset,
          c.ld);
    }
  }

  static void syrk(
      long binding, int uplo, int n, int k, double alpha, Operand a, double beta, Operand c) {
    if (c.isSingle()) {
      Ssyrk.tile(
          binding,
          uplo,
          a.trans,
          n,
          k,
          (float) alpha,
          a.floats(),
          a.offset,
          a.ld,
          (float) beta,
          c.floats(),
          c.offset,
          c.ld);
    } else {
      Dsyrk.tile(
          binding,
          uplo,
          a.trans,
          n,
          k,
          alpha,
          a.doubles(),
          a.offset,
          a.ld,
          beta,
          c.doubles(),
          c.offset,
          c.ld);
    }
  }

  static void syr2k(
      long binding,
      int uplo,
      int n,
      int k,
      double alpha,
      Operand a,
      Operand b,
      double beta,
      Operand c) {
    if (c.isSingle()) {
      Ssyr2k.tile(
          binding,
          uplo,
          a.trans,
          n,
          k,
          (float) alpha,
          a.floats(),
          a.offset,
          a.ld,
          b.floats(),
          b.offset,
          b.ld,
          (float) beta,
          c.floats(),
          c.offset,
          c.ld);
    } else {
      Dsyr2k.tile(
          binding,
          uplo,
          a.trans,
          n,
          k,
          alpha,
          a.doubles(),
          a.offset,
          a.ld,
          b.doubles(),
          b.offset,
          b.ld,
          beta,
          c.doubles(),
          c.offset,
          c.ld);
    }
  }

  static void trmm(
      long binding,
      int side,
      int uplo,
      int diag,
      int m,
      int n,
      double alpha,
      Operand a,
      Operand b) {
    if (b.isSingle()) {
      Strmm.tile(
          binding,
          side,
          uplo,
          a.trans,
          diag,
          m,
          n,
          (float) alpha,
          a.floats(),
          a.offset,
          a.ld,
          b.floats(),
          b.offset,
          b.ld);
    } else {
      Dtrmm.tile(
          binding,
          side,
          uplo,
          a.trans,
          diag,
          m,
          n,
          alpha,
          a.doubles(),
          a.offset,
          a.ld,
          b.doubles(),
          b.offset,
          b.ld);
    }
  }

  static void trsm(
      long binding,
      int side,
      int uplo,
      int diag,
      int m,
      int n,
      double alpha,
      Operand a,
      Operand b) {
    if (b.isSingle()) {
      Strsm.tile(
          binding,
          side,
          uplo,
          a.trans,
          diag,
          m,
          n,
          (float) alpha,
          a.floats(),
          a.offset,
          a.ld,
          b.floats(),
          b.offset,
          b.ld);
    } else {
      Dtrsm.tile(
          binding,
          side,
          uplo,
          a.trans,
          diag,
          m,
          n,
          alpha,
          a.doubles(),
          a.offset,
          a.ld,
          b.doubles(),
          b.offset,
          b.ld);
    }
  }
}
