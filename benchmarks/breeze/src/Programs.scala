package dev.ferroblas.bench

import breeze.linalg._
import breeze.numerics.{exp, log}

/** Whole programs as Breeze's users write them. `compare.py` has the same in NumPy. */
object Programs {
  private val Modulus = 1000003L

  /** A program is repeated until it has had this long, since the first run includes compiling. */
  private val EnoughSeconds = 6.0
  private val MostRuns = 4

  /** Numbers between -0.5 and 0.5, which any language can reproduce. */
  private def data(rows: Int, cols: Int): DenseMatrix[Double] =
    DenseMatrix.tabulate(rows, cols) { (i, j) =>
      val at = (i + j.toLong * rows) % Modulus
      (at * at % Modulus * at + 7919 * at) % Modulus / Modulus.toDouble - 0.5
    }

  /** The log likelihood, and the mean and variance at 500 new points. */
  private def gaussianProcess(): () => Double = {
    val n = 3000
    val (points, targets) = (data(n + 500, 8), data(n, 1)(::, 0))
    () => {
      val squares: DenseVector[Double] = sum(points *:* points, Axis._1)
      val products: DenseMatrix[Double] = points * points(0 until n, ::).t
      val byRows: DenseMatrix[Double] = products(::, *) - squares * 0.5
      val kernel: DenseMatrix[Double] = exp(byRows(*, ::) - squares(0 until n) * 0.5)
      val known: DenseMatrix[Double] = kernel(0 until n, ::) + DenseMatrix.eye[Double](n) * 0.1
      val covariance: DenseMatrix[Double] = (known + known.t) * 0.5
      val across: DenseMatrix[Double] = kernel(n until n + 500, ::).t.copy
      val solved: DenseMatrix[Double] = covariance \ DenseMatrix.horzcat(targets.asDenseMatrix.t, across)
      val likelihood = -0.5 * (targets dot solved(::, 0)) - sum(log(diag(cholesky(covariance))))
      likelihood + sum(across.t * solved(::, 0)) - sum(across *:* solved(::, 1 to 500))
    }
  }

  /** 300 steps with 200 states and 60 measurements. */
  private def kalmanFilter(): () => Double = {
    val (states, seen) = (200, 60)
    val (move, observe, measured) = (data(states, states) * 0.2, data(seen, states), data(seen, 300))
    val (identity, noise) = (DenseMatrix.eye[Double](states), DenseMatrix.eye[Double](seen))
    () => {
      var (x, p) = (DenseVector.zeros[Double](states), identity)
      for (step <- 0 until measured.cols) {
        x = move * x
        p = move * p * move.t + identity
        val gain: DenseMatrix[Double] = p * observe.t * inv(observe * p * observe.t + noise)
        x = x + gain * (measured(::, step) - observe * x)
        p = (identity - gain * observe) * p
      }
      sum(x) + trace(p)
    }
  }

  private def eigenvalues(): () => Double = {
    val samples = data(2000, 1500)
    () => {
      val product: DenseMatrix[Double] = samples.t * samples
      max(eigSym((product + product.t) * 0.5).eigenvalues)
    }
  }

  private def singularValues(): () => Double = {
    val a = data(1500, 1000)
    () => sum(svd.reduced(a).singularValues)
  }

  private def pseudoInverse(): () => Double = {
    val a = data(1200, 800)
    () => trace(pinv(a) * a)
  }

  /** Prints each program's name, its best time in seconds and its result. */
  def main(args: Array[String]): Unit = {
    val programs = Seq[(String, () => () => Double)](
      "Gaussian process" -> gaussianProcess _,
      "Kalman filter" -> kalmanFilter _,
      "eigSym" -> eigenvalues _,
      "svd" -> singularValues _,
      "pinv" -> pseudoInverse _
    )
    for ((name, prepare) <- programs) {
      val program = prepare()
      var (times, result) = (List.empty[Double], 0.0)
      while (times.sum < EnoughSeconds && times.size < MostRuns) {
        val start = System.nanoTime()
        result = program()
        times ::= (System.nanoTime() - start) / 1e9
      }
      println(s"$name,${times.min},$result")
    }
  }
}
