package dev.ferroblas.mllib.rows;

import breeze.linalg.DenseMatrix;
import breeze.linalg.DenseVector;
import breeze.linalg.DenseVector$mcD$sp;

/** The arrays behind Breeze's vectors and matrices. */
public final class BreezeArrays {
  private BreezeArrays() {}

  /** Null unless it is a dense vector or a column-major matrix that fills an array of doubles. */
  public static double[] of(Object tensor) {
    Object data = null;
    long size = 0;
    if (tensor instanceof DenseVector && ((DenseVector<?>) tensor).stride() == 1) {
      data = ((DenseVector<?>) tensor).data();
      size = ((DenseVector<?>) tensor).length();
    } else if (tensor instanceof DenseMatrix && !((DenseMatrix<?>) tensor).isTranspose()) {
      DenseMatrix<?> matrix = (DenseMatrix<?>) tensor;
      data = matrix.majorStride() == matrix.rows() ? matrix.data() : null;
      size = (long) matrix.rows() * matrix.cols();
    }
    return data instanceof double[] && ((double[]) data).length == size ? (double[]) data : null;
  }

  /** Of the class that Scala specialises for doubles, whose operations do not box. */
  public static DenseVector<Object> vector(double[] elements) {
    return new DenseVector$mcD$sp(elements);
  }
}
