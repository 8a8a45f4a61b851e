package dev.ferroblas.tiles;

import dev.ferroblas.tiers.blas.DgemmTiers;
import dev.ferroblas.tiers.blas.DgemvTiers;
import dev.ferroblas.tiers.blas.DsymmTiers;
import dev.ferroblas.tiers.blas.Dsyr2kTiers;
import dev.ferroblas.tiers.blas.DsyrkTiers;
import dev.ferroblas.tiers.blas.DtrmmTiers;
import dev.ferroblas.tiers.blas.DtrsmTiers;

/** Tiles of doubles. The build derives the other precision from this file. */
final class DoubleTile implements Tile {
  @Override
  public long gemmBinding() {
    return DgemmTiers.binding();
  }

  @Override
  public void gemv(
      long binding,
      int m,
      int n,
      Number alpha,
      MatrixView a,
      MatrixView x,
      Number beta,
      MatrixView y) {
    DgemvTiers.tile(
        binding,
        a.trans,
        m,
        n,
        alpha.doubleValue(),
        a.doubles(),
        a.offset,
        a.ld,
        x.doubles(),
        x.offset,
        x.ld,
        beta.doubleValue(),
        y.doubles(),
        y.offset,
        y.ld);
  }

  @Override
  public void gemm(
      long binding,
      int m,
      int n,
      int k,
      Number alpha,
      MatrixView a,
      MatrixView b,
      Number beta,
      MatrixView c) {
    DgemmTiers.tile(
        binding,
        a.trans,
        b.trans,
        m,
        n,
        k,
        alpha.doubleValue(),
        a.doubles(),
        a.offset,
        a.ld,
        b.doubles(),
        b.offset,
        b.ld,
        beta.doubleValue(),
        c.doubles(),
        c.offset,
        c.ld);
  }

  @Override
  public void symm(
      long binding,
      int side,
      int uplo,
      int m,
      int n,
      Number alpha,
      MatrixView a,
      MatrixView b,
      Number beta,
      MatrixView c) {
    DsymmTiers.tile(
        binding,
        side,
        uplo,
        m,
        n,
        alpha.doubleValue(),
        a.doubles(),
        a.offset,
        a.ld,
        b.doubles(),
        b.offset,
        b.ld,
        beta.doubleValue(),
        c.doubles(),
        c.offset,
        c.ld);
  }

  @Override
  public void syrk(
      long binding, int uplo, int n, int k, Number alpha, MatrixView a, Number beta, MatrixView c) {
    DsyrkTiers.tile(
        binding,
        uplo,
        a.trans,
        n,
        k,
        alpha.doubleValue(),
        a.doubles(),
        a.offset,
        a.ld,
        beta.doubleValue(),
        c.doubles(),
        c.offset,
        c.ld);
  }

  @Override
  public void syr2k(
      long binding,
      int uplo,
      int n,
      int k,
      Number alpha,
      MatrixView a,
      MatrixView b,
      Number beta,
      MatrixView c) {
    Dsyr2kTiers.tile(
        binding,
        uplo,
        a.trans,
        n,
        k,
        alpha.doubleValue(),
        a.doubles(),
        a.offset,
        a.ld,
        b.doubles(),
        b.offset,
        b.ld,
        beta.doubleValue(),
        c.doubles(),
        c.offset,
        c.ld);
  }

  @Override
  public void trmm(
      long binding,
      int side,
      int uplo,
      int diag,
      int m,
      int n,
      Number alpha,
      MatrixView a,
      MatrixView b) {
    DtrmmTiers.tile(
        binding,
        side,
        uplo,
        a.trans,
        diag,
        m,
        n,
        alpha.doubleValue(),
        a.doubles(),
        a.offset,
        a.ld,
        b.doubles(),
        b.offset,
        b.ld);
  }

  @Override
  public void trsm(
      long binding,
      int side,
      int uplo,
      int diag,
      int m,
      int n,
      Number alpha,
      MatrixView a,
      MatrixView b) {
    DtrsmTiers.tile(
        binding,
        side,
        uplo,
        a.trans,
        diag,
        m,
        n,
        alpha.doubleValue(),
        a.doubles(),
        a.offset,
        a.ld,
        b.doubles(),
        b.offset,
        b.ld);
  }
}
