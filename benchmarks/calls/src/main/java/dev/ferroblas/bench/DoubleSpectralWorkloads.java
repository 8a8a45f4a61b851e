package dev.ferroblas.bench;

import dev.ludovic.netlib.arpack.ARPACK;
import org.netlib.util.doubleW;
import org.netlib.util.intW;

/** Eigenvalues and singular values. Their vectors may hold subnormal numbers, so go unchecked. */
final class DoubleSpectralWorkloads extends DoubleWorkloads {
  private final ARPACK arpack;
  private final intW found = new intW(0);

  DoubleSpectralWorkloads(CallShape call, Netlib netlib) {
    super(call, netlib);
    arpack = netlib.arpack;
  }

  @Override
  Runnable prepare(int n) {
    if (isAmong("syev|syevr|spevd|sbevd|stevr")) {
      return symmetric(call.flag(0, "V"), call.flag(1, "U"), n);
    } else if (isAmong("geev")) {
      return geev(call.flag(0, "N"), call.flag(1, "V"), n);
    } else if (isAmong("saupd|seupd")) {
      return lanczos(n, call.routine.equals("seupd"));
    }
    return isAmong("gesdd") ? gesdd(call.flag(0, "A"), n, call.size(1)) : null;
  }

  private Runnable symmetric(String jobz, String uplo, int n) {
    int k = call.diagonals();
    int elements =
        isAmong("stevr")
            ? 2 * n
            : isAmong("sbevd") ? (k + 1) * n : isAmong("spevd") ? n * (n + 1) / 2 : n * n;
    double[] matrix = random(elements);
    double[] a = new double[elements];
    double[] w = random(n);
    double[] z = new double[n * n];
    int[] support = new int[2 * n];
    int[] iwork = new int[10 * n];
    switch (call.routine) {
      case "syev":
        // The least workspace, as Breeze passes.
        double[] least = new double[3 * n - 1];
        return () ->
            lapack.dsyev(jobz, uplo, n, restore(a, matrix), n, w, least, least.length, info);
      case "syevr":
        return withWorkspace(
            (work, length) ->
                lapack.dsyevr(
                    jobz,
                    "A",
                    uplo,
                    n,
                    restore(a, matrix),
                    n,
                    0,
                    0,
                    0,
                    0,
                    Double.MIN_NORMAL,
                    found,
                    w,
                    z,
                    n,
                    support,
                    work,
                    length,
                    iwork,
                    iwork.length,
                    info));
      case "spevd":
        return withWorkspace(
            (work, length) ->
                lapack.dspevd(
                    jobz,
                    uplo,
                    n,
                    restore(a, matrix),
                    w,
                    z,
                    n,
                    work,
                    length,
                    iwork,
                    iwork.length,
                    info));
      case "sbevd":
        return withWorkspace(
            (work, length) ->
                lapack.dsbevd(
                    jobz,
                    uplo,
                    n,
                    k,
                    restore(a, matrix),
                    k + 1,
                    w,
                    z,
                    n,
                    work,
                    length,
                    iwork,
                    iwork.length,
                    info));
      default:
        return withWorkspace(
            (work, length) ->
                lapack.dstevr(
                    jobz,
                    "A",
                    n,
                    restore(a, matrix),
                    0,
                    a,
                    n,
                    0,
                    0,
                    0,
                    0,
                    Double.MIN_NORMAL,
                    found,
                    w,
                    0,
                    z,
                    0,
                    n,
                    support,
                    0,
                    work,
                    0,
                    length,
                    iwork,
                    0,
                    iwork.length,
                    info));
    }
  }

  private Runnable geev(String jobvl, String jobvr, int n) {
    double[] matrix = random(n * n);
    double[] a = new double[n * n];
    double[] wr = random(n);
    double[] wi = random(n);
    double[] vl = new double[n * n];
    double[] vr = new double[n * n];
    return withWorkspace(
        (work, length) ->
            lapack.dgeev(
                jobvl, jobvr, n, restore(a, matrix), n, wr, wi, vl, n, vr, n, work, length, info));
  }

  private Runnable gesdd(String jobz, int m, int n) {
    int k = Math.min(m, n);
    int ldvt = jobz.equals("A") ? n : k;
    double[] matrix = random(m * n);
    double[] a = new double[m * n];
    double[] s = random(k);
    // netlib asks for room for square factors, whatever the job.
    double[] u = new double[m * m];
    double[] vt = new double[n * n];
    int[] iwork = new int[8 * k];
    return withWorkspace(
        (work, length) ->
            lapack.dgesdd(
                jobz, m, n, restore(a, matrix), m, s, u, m, vt, ldvt, work, length, iwork, info));
  }

  /**
   * A whole solve for the largest eigenvalues of a diagonal matrix, with or without its vectors.
   */
  private Runnable lanczos(int n, boolean withVectors) {
    int wanted = Math.min(n - 1, 5);
    int ncv = Math.min(2 * wanted, n);
    double[] start = random(n);
    double[] resid = new double[n];
    double[] v = new double[n * ncv];
    double[] z = new double[n * wanted];
    double[] values = new double[wanted];
    double[] workd = new double[3 * n];
    double[] workl = new double[ncv * (ncv + 8)];
    int[] ipntr = new int[11];
    doubleW tolerance = new doubleW(1000 * Math.ulp(ONE));
    return () -> {
      int[] iparam = {1, 0, 300, 1, 0, 0, 1, 0, 0, 0, 0};
      intW ido = new intW(0);
      restore(resid, start);
      // Asks for that first vector, not a random one.
      info.val = 1;
      while (ido.val != 99) {
        arpack.dsaupd(
            ido,
            "I",
            n,
            "LM",
            wanted,
            tolerance,
            resid,
            ncv,
            v,
            n,
            iparam,
            ipntr,
            workd,
            workl,
            workl.length,
            info);
        for (int i = 0; i < n && ido.val != 99; i++) {
          workd[ipntr[1] - 1 + i] = workd[ipntr[0] - 1 + i] / (i + 1);
        }
      }
      if (withVectors) {
        arpack.dseupd(
            true,
            "A",
            new boolean[ncv],
            values,
            z,
            n,
            0,
            "I",
            n,
            "LM",
            new intW(wanted),
            tolerance.val,
            resid,
            ncv,
            v,
            n,
            iparam,
            ipntr,
            workd,
            workl,
            workl.length,
            info);
      }
    };
  }
}
