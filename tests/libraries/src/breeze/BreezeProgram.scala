package dev.ferroblas.tests.libraries

import breeze.linalg.{DenseMatrix, cholesky, eigSym, svd}

/** Breeze's common operations. Vectors whose sign is arbitrary are recorded without it. */
object BreezeProgram {
  def main(args: Array[String]): Unit = {
    val order = Recorder.ORDER
    val general = new DenseMatrix[Double](order, order, Recorder.general())
    val positive = new DenseMatrix[Double](order, order, Recorder.positiveDefinite())

    val recorder = new Recorder
    recorder.record("multiply", (general * positive).toArray)
    recorder.record("solve", (general \ positive).toArray)
    val singular = svd(general)
    recorder.record("svd", singular.S.toArray ++ unsigned(singular.U) ++ unsigned(singular.Vt))
    val eigen = eigSym(positive)
    recorder.record("eigSym", eigen.eigenvalues.toArray ++ unsigned(eigen.eigenvectors))
    recorder.record("cholesky", cholesky(positive).toArray)
    recorder.write(args(0))
  }

  private def unsigned(vectors: DenseMatrix[Double]): Array[Double] = vectors.toArray.map(math.abs)
}
