package dev.ferroblas.bench;

import dev.ferroblas.netlib3.FerroARPACK;
import dev.ferroblas.netlib3.FerroBLAS;
import dev.ferroblas.netlib3.FerroLAPACK;
import dev.ludovic.netlib.arpack.ARPACK;
import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.lapack.LAPACK;

/** One implementation of each of netlib's interfaces. */
final class Netlib {
  final BLAS blas;
  final LAPACK lapack;
  final ARPACK arpack;

  Netlib(BLAS blas, LAPACK lapack, ARPACK arpack) {
    this.blas = blas;
    this.lapack = lapack;
    this.arpack = arpack;
  }

  static Netlib ours() {
    return new Netlib(new FerroBLAS(), new FerroLAPACK(), new FerroARPACK());
  }
}
