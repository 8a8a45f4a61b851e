package dev.ferroblas.bench;

import dev.ferroblas.netlib3.FerroLAPACK;
import org.netlib.util.intW;

/** The calls of {@code spectra.txt}, which explains their kinds of matrix. */
final class DoubleLargeSpectralWorkloads extends DoubleWorkloads {
  private final intW found = new intW(0);

  DoubleLargeSpectralWorkloads(CallShape call, Netlib netlib) {
    super(call, netlib);
  }

  @Override
  Runnable prepare(int n) {
    if (call.matrix == null || isAmong("geev")) {
      return null;
    }
    return isAmong("gesdd|gesvd|gelsd") ? singular(n, call.size(1)) : symmetric(n);
  }

  /** We get the routine that is named, and the peers their fastest. */
  private boolean isOurs() {
    return lapack instanceof FerroLAPACK;
  }

  private Runnable symmetric(int n) {
    String jobz = call.flag(0, "V");
    String uplo = call.flag(1, "U");
    double[] matrix = isAmong("stev") ? random(2 * n) : matrix(n, n, true);
    double[] a = new double[matrix.length];
    double[] w = new double[n];
    double[] least = new double[3 * n];
    int[] iwork = new int[10 * n];
    int ints = iwork.length;
    if (isAmong("syev")) {
      return isOurs()
          ? () -> lapack.dsyev(jobz, uplo, n, restore(a, matrix), n, w, least, least.length, info)
          : withWorkspace(
              (work, length) ->
                  lapack.dsyevd(
                      jobz, uplo, n, restore(a, matrix), n, w, work, length, iwork, ints, info));
    }
    double[] z = new double[n * n];
    if (isAmong("sygv")) {
      double[] b = heavy(n);
      return isOurs()
          ? () ->
              lapack.dsygv(
                  1,
                  jobz,
                  uplo,
                  n,
                  restore(a, matrix),
                  n,
                  restore(z, b),
                  n,
                  w,
                  least,
                  least.length,
                  info)
          : withWorkspace(
              (work, length) ->
                  lapack.dsygvd(
                      1,
                      jobz,
                      uplo,
                      n,
                      restore(a, matrix),
                      n,
                      restore(z, b),
                      n,
                      w,
                      work,
                      length,
                      iwork,
                      ints,
                      info));
    } else if (isAmong("stev")) {
      return isOurs()
          ? () -> lapack.dstev(jobz, n, restore(a, matrix), 0, a, n, z, 0, n, least, 0, info)
          : withWorkspace(
              (work, length) ->
                  lapack.dstevd(
                      jobz,
                      n,
                      restore(a, matrix),
                      0,
                      a,
                      n,
                      z,
                      0,
                      n,
                      work,
                      0,
                      length,
                      iwork,
                      0,
                      ints,
                      info));
    }
    int first = n - call.size(1) + 1;
    int[] support = new int[2 * n];
    return withWorkspace(
        (work, length) ->
            lapack.dsyevr(
                jobz,
                "I",
                uplo,
                n,
                restore(a, matrix),
                n,
                0,
                0,
                first,
                n,
                0,
                found,
                w,
                z,
                n,
                support,
                work,
                length,
                iwork,
                ints,
                info));
  }

  private Runnable singular(int m, int n) {
    int k = Math.min(m, n);
    int longer = Math.max(m, n);
    String job = call.flag(0, "S");
    double[] matrix = matrix(m, n, call.matrix.equals("covariance"));
    double[] a = new double[m * n];
    double[] s = new double[k];
    int[] iwork = new int[60 * k];
    if (isAmong("gelsd")) {
      int sides = call.sides(2);
      double[] given = random(longer * sides);
      double[] b = new double[given.length];
      double rcond = longer * Math.ulp(ONE);
      return withWorkspace(
          (work, length) ->
              lapack.dgelsd(
                  m,
                  n,
                  sides,
                  restore(a, matrix),
                  m,
                  restore(b, given),
                  longer,
                  s,
                  rcond,
                  found,
                  work,
                  length,
                  iwork,
                  info));
    }
    // netlib asks for room for square factors, whatever the job.
    double[] u = new double[m * m];
    double[] vt = new double[n * n];
    return isAmong("gesvd") && isOurs()
        ? withWorkspace(
            (work, length) ->
                lapack.dgesvd(
                    job, job, m, n, restore(a, matrix), m, s, u, m, vt, k, work, length, info))
        : withWorkspace(
            (work, length) ->
                lapack.dgesdd(
                    job, m, n, restore(a, matrix), m, s, u, m, vt, k, work, length, iwork, info));
  }

  private double[] matrix(int m, int n, boolean isSymmetric) {
    double[] a = random(m * n).clone();
    boolean isClustered = call.matrix.equals("clustered");
    boolean isGraded = call.matrix.equals("graded");
    boolean isLowRank = isClustered || call.matrix.equals("lowrank");
    if (isLowRank || call.matrix.equals("covariance") || isGraded && isSymmetric) {
      int depth = isLowRank ? Math.min(m, n) / 20 + 1 : 2 * n;
      double[] x = random(m * depth);
      double[] y = isSymmetric ? x : random(n * depth);
      blas.dgemm(
          "N", "T", m, n, depth, ONE / depth, x, m, y, n, isClustered ? ONE / 1_000_000 : 0, a, m);
    }
    double[] scales = random(n);
    for (int j = 0; j < n; j++) {
      scales[j] = (float) Math.pow(10, 1.5 * scales[j]);
    }
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < m; i++) {
        if (isGraded) {
          a[i + j * m] *= scales[j] * (isSymmetric ? scales[i] : 1);
        }
        a[i + j * m] =
            isSymmetric && i < j ? a[j + i * m] : a[i + j * m] + (isClustered && i == j ? 1 : 0);
      }
    }
    return a;
  }
}
