package dev.ferroblas.bench;

import java.util.Arrays;

/** QR and its kin, forming their orthogonal factors, and least squares. */
final class DoubleOrthogonalWorkloads extends DoubleWorkloads {

  DoubleOrthogonalWorkloads(CallShape call, Netlib netlib) {
    super(call, netlib);
  }

  @Override
  Runnable prepare(int m) {
    int n = call.size(1);
    if (isAmong("ge(qr|ql|lq|rq)f|geqp3")) {
      return factor(
          call.routine.substring(2, 4), m, n, random(m * n), random(m * n), random(Math.min(m, n)));
    } else if (isAmong("org(qr|ql|lq|rq)")) {
      return generate(call.routine.substring(3), m, n);
    }
    return isAmong("gels") ? gels(call.flag(0, "N"), m, n, call.sides(2)) : null;
  }

  private Runnable factor(String kind, int m, int n, double[] matrix, double[] a, double[] tau) {
    switch (kind) {
      case "qr":
        return withWorkspace(
            (work, length) -> lapack.dgeqrf(m, n, restore(a, matrix), m, tau, work, length, info));
      case "ql":
        return withWorkspace(
            (work, length) -> lapack.dgeqlf(m, n, restore(a, matrix), m, tau, work, length, info));
      case "lq":
        return withWorkspace(
            (work, length) -> lapack.dgelqf(m, n, restore(a, matrix), m, tau, work, length, info));
      case "rq":
        return withWorkspace(
            (work, length) -> lapack.dgerqf(m, n, restore(a, matrix), m, tau, work, length, info));
      default:
        int[] pivots = new int[n];
        return withWorkspace(
            (work, length) -> {
              Arrays.fill(pivots, 0);
              lapack.dgeqp3(m, n, restore(a, matrix), m, pivots, tau, work, length, info);
            });
    }
  }

  private Runnable generate(String kind, int m, int n) {
    int k = Math.min(m, n);
    double[] a = random(m * n);
    double[] reflectors = random(m * n);
    double[] tau = random(k);
    factor(kind, m, n, a, reflectors, tau).run();
    switch (kind) {
      case "qr":
        return withWorkspace(
            (work, length) ->
                lapack.dorgqr(m, k, k, restore(a, reflectors), m, tau, work, length, info));
      case "ql":
        return withWorkspace(
            (work, length) ->
                lapack.dorgql(m, k, k, restore(a, reflectors), m, tau, work, length, info));
      case "lq":
        return withWorkspace(
            (work, length) ->
                lapack.dorglq(k, n, k, restore(a, reflectors), m, tau, work, length, info));
      default:
        return withWorkspace(
            (work, length) ->
                lapack.dorgrq(k, n, k, restore(a, reflectors), m, tau, work, length, info));
    }
  }

  private Runnable gels(String trans, int m, int n, int sides) {
    int ldb = Math.max(m, n);
    double[] matrix = random(m * n);
    double[] a = random(m * n);
    double[] rhs = random(ldb * sides);
    double[] b = random(ldb * sides);
    return withWorkspace(
        (work, length) ->
            lapack.dgels(
                trans,
                m,
                n,
                sides,
                restore(a, matrix),
                m,
                restore(b, rhs),
                ldb,
                work,
                length,
                info));
  }
}
