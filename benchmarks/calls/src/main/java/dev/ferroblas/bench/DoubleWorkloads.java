package dev.ferroblas.bench;

import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.lapack.LAPACK;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import org.netlib.util.intW;

/**
 * Operands that stay finite and normal however often a routine is repeated. A routine that
 * overwrites its input first restores it. Each subclass sets up one family of routines, and the
 * build derives the other precision from all of them.
 */
abstract class DoubleWorkloads {
  static final double ONE = 1;

  final CallShape call;
  final BLAS blas;
  final LAPACK lapack;
  final intW info = new intW(0);

  /** Where a function's value goes, so that the JIT must compute it. */
  double result;

  private final Random random = new Random(1);
  private final List<double[]> operands = new ArrayList<>();

  DoubleWorkloads(CallShape call, Netlib netlib) {
    this.call = call;
    blas = netlib.blas;
    lapack = netlib.lapack;
  }

  static Workload of(CallShape call, Netlib netlib) {
    DoubleWorkloads[] families = {
      new DoubleLargeSpectralWorkloads(call, netlib),
      new DoubleBlasWorkloads(call, netlib),
      new DoubleSystemWorkloads(call, netlib),
      new DoubleBandWorkloads(call, netlib),
      new DoubleOrthogonalWorkloads(call, netlib),
      new DoubleSpectralWorkloads(call, netlib)
    };
    for (DoubleWorkloads family : families) {
      Runnable routine = family.prepare(call.size(0));
      if (routine != null) {
        return new Workload(routine, family::check);
      }
    }
    throw new IllegalArgumentException("there is no benchmark of " + call.routine);
  }

  /** The call with this first size, or null if the routine is of another family. */
  abstract Runnable prepare(int n);

  final boolean isAmong(String routines) {
    return call.routine.matches(routines);
  }

  final double[] random(int length) {
    double[] values = new double[length];
    for (int i = 0; i < length; i++) {
      values[i] = 2 * random.nextDouble() - 1;
    }
    operands.add(values);
    return values;
  }

  /** With a heavy diagonal, a matrix serves as positive definite and as a triangular factor. */
  final double[] heavy(int n) {
    double[] matrix = random(n * n);
    for (int j = 0; j < n; j++) {
      matrix[j + j * n] += n;
    }
    return matrix;
  }

  final double[] heavyPacked(String uplo, int n) {
    double[] matrix = random(n * (n + 1) / 2);
    for (int j = 0; j < n; j++) {
      matrix[uplo.equals("U") ? j * (j + 3) / 2 : j * (2 * n - j + 1) / 2] += n;
    }
    return matrix;
  }

  /** One triangle of a band, with {@code diagonals + 1} rows. */
  final double[] heavyBand(String uplo, int n, int diagonals) {
    double[] band = random((diagonals + 1) * n);
    for (int j = 0; j < n; j++) {
      band[j * (diagonals + 1) + (uplo.equals("U") ? diagonals : 0)] += 2 * diagonals + 2;
    }
    return band;
  }

  /** Asks the routine for its best workspace, as Breeze and MTJ do, and gives it that. */
  static Runnable withWorkspace(BiConsumer<double[], Integer> routine) {
    double[] answer = new double[1];
    routine.accept(answer, -1);
    double[] work = new double[(int) answer[0]];
    Integer length = work.length;
    return () -> routine.accept(work, length);
  }

  static double[] restore(double[] array, double[] original) {
    boolean isTimed = original.length >= Workload.TIMED_FROM;
    long start = isTimed ? System.nanoTime() : 0;
    System.arraycopy(original, 0, array, 0, original.length);
    if (isTimed) {
      Workload.restoringNanos += System.nanoTime() - start;
    }
    return array;
  }

  private void check() {
    if (info.val != 0) {
      throw new IllegalStateException(call.routine + " failed with info = " + info.val);
    }
    for (double[] operand : operands) {
      for (double value : operand) {
        if (!Double.isFinite(value) || (value != 0 && Math.abs(value) < Double.MIN_NORMAL)) {
          throw new IllegalStateException(call.routine + " left " + value + " in an operand");
        }
      }
    }
  }
}
