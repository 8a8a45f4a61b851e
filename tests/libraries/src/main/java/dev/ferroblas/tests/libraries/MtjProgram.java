package dev.ferroblas.tests.libraries;

import static dev.ferroblas.tests.libraries.Recorder.ORDER;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import no.uib.cipr.matrix.DenseCholesky;
import no.uib.cipr.matrix.DenseMatrix;
import no.uib.cipr.matrix.Matrix;
import no.uib.cipr.matrix.SVD;
import no.uib.cipr.matrix.SymmDenseEVD;

/** MTJ's common operations. Vectors whose sign is arbitrary are recorded without it. */
final class MtjProgram {
  private MtjProgram() {}

  public static void main(String[] args) throws Exception {
    DenseMatrix general = new DenseMatrix(ORDER, ORDER, Recorder.general(), false);
    DenseMatrix positive = new DenseMatrix(ORDER, ORDER, Recorder.positiveDefinite(), false);

    Recorder recorder = new Recorder();
    recorder.record("multiply", values(general.mult(positive, new DenseMatrix(ORDER, ORDER))));
    recorder.record("solve", values(general.solve(positive, new DenseMatrix(ORDER, ORDER))));
    SVD svd = SVD.factorize(general);
    recorder.record("svd", unsigned(svd.getS(), svd.getU()));
    SymmDenseEVD eigen = SymmDenseEVD.factorize(positive);
    recorder.record("eigSym", unsigned(eigen.getEigenvalues(), eigen.getEigenvectors()));
    recorder.record("cholesky", values(DenseCholesky.factorize(positive).getU()));
    recorder.write(args[0]);
  }

  private static double[] values(Matrix matrix) {
    return new DenseMatrix(matrix).getData();
  }

  private static double[] unsigned(double[] spectrum, Matrix vectors) {
    return DoubleStream.concat(
            Arrays.stream(spectrum), Arrays.stream(values(vectors)).map(Math::abs))
        .toArray();
  }
}
