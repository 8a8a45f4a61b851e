package dev.ferroblas.kernels;

/**
 * The Java tier of {@code spec/own.spec}, for tiny calls and where there is no native code. The
 * arguments are checked.
 */
public final class OwnKernels {
  /** From here on, the series for digamma is exact to rounding. */
  private static final double DIGAMMA_SERIES_FROM = 16;

  private OwnKernels() {}

  public static void dsprk(
      int n, int m, double[] a, int aOffset, double[] w, int wOffset, double[] ap, int apOffset) {
    for (int j = 0; j < m; j++) {
      JavaKernels.dspr('U', n, w[wOffset + j], a, aOffset + j * n, 1, ap, apOffset);
    }
  }

  public static void dwiden(int n, float[] x, int xOffset, double[] y, int yOffset) {
    for (int i = 0; i < n; i++) {
      y[yOffset + i] = x[xOffset + i];
    }
  }

  public static void dmixture(
      int k,
      int m,
      double[] a,
      int aOffset,
      double[] x,
      int xOffset,
      double[] counts,
      int countsOffset,
      double least,
      double[] ratios,
      int ratiosOffset,
      double[] y,
      int yOffset) {
    for (int i = 0; i < k; i++) {
      y[yOffset + i] = 0;
    }
    for (int j = 0, column = aOffset; j < m; j++, column += k) {
      double ratio =
          counts[countsOffset + j] / (JavaKernels.ddot(k, a, column, 1, x, xOffset, 1) + least);
      ratios[ratiosOffset + j] = ratio;
      JavaKernels.daxpy(k, ratio, a, column, 1, y, yOffset, 1);
    }
  }

  public static void dscatter(
      int k,
      int m,
      int n,
      int[] starts,
      int startsOffset,
      int[] indices,
      int indicesOffset,
      double[] values,
      int valuesOffset,
      double[] y,
      int yOffset,
      double[] w,
      int wOffset) {
    for (int j = 0, p = 0; j < m; j++) {
      for (; p < starts[startsOffset + j + 1] - starts[startsOffset]; p++) {
        int column = wOffset + indices[indicesOffset + p] * k;
        JavaKernels.daxpy(k, values[valuesOffset + p], y, yOffset + j * k, 1, w, column, 1);
      }
    }
  }

  public static double dsoftmax(
      int k,
      int m,
      int[] labels,
      int labelsOffset,
      double[] weights,
      int weightsOffset,
      double[] margins,
      int marginsOffset) {
    double loss = 0;
    for (int j = 0, first = marginsOffset; j < m; j++, first += k) {
      double largest = -Double.MAX_VALUE;
      for (int i = first; i < first + k; i++) {
        largest = margins[i] > largest ? margins[i] : largest;
      }
      double sum = 0;
      for (int i = first; i < first + k; i++) {
        margins[i] = margins[i] == largest ? 1 : Math.exp(margins[i] - largest);
        sum += margins[i];
      }
      double weight = weights[weightsOffset + j];
      int right = first + labels[labelsOffset + j];
      loss -= weight == 0 ? 0 : weight * Math.log(margins[right] / sum);
      for (int i = first; i < first + k; i++) {
        margins[i] = weight == 0 ? 0 : margins[i] / sum * weight;
      }
      margins[right] -= weight;
    }
    return loss;
  }

  public static double dlogistic(
      int m,
      int[] labels,
      int labelsOffset,
      double[] weights,
      int weightsOffset,
      double[] margins,
      int marginsOffset) {
    double loss = 0;
    for (int j = 0; j < m; j++) {
      double margin = margins[marginsOffset + j];
      double weight = weights[weightsOffset + j];
      int label = labels[labelsOffset + j];
      double odds = Math.exp(-Math.abs(margin));
      double chance = (margin < 0 ? odds : 1) / (1 + odds);
      double wrongBy = Math.max(label > 0 ? -margin : margin, 0);
      loss += weight == 0 ? 0 : weight * (wrongBy + Math.log1p(odds));
      margins[marginsOffset + j] = weight == 0 ? 0 : weight * (chance - label);
    }
    return loss;
  }

  public static void stoptwo(
      int k,
      int m,
      float[] a,
      int aOffset,
      int[] rows,
      int rowsOffset,
      float[] top,
      int topOffset) {
    for (int j = 0; j < m; j++) {
      float first = Float.NEGATIVE_INFINITY;
      float second = first;
      int row = 0;
      for (int i = 0; i < k; i++) {
        float element = a[aOffset + j * k + i];
        if (element > first) {
          second = first;
          first = element;
          row = i;
        } else if (element > second) {
          second = element;
        }
      }
      rows[rowsOffset + j] = row;
      top[topOffset + 2 * j] = first;
      top[topOffset + 2 * j + 1] = second;
    }
  }

  public static void ddirichlet(int job, int n, double[] x, int xOffset, double[] y, int yOffset) {
    double whole = digamma(JavaKernels.dasum(n, x, xOffset, 1));
    for (int i = 0; i < n; i++) {
      double logarithm = digamma(x[xOffset + i]) - whole;
      y[yOffset + i] = job == 'E' ? Math.exp(logarithm) : logarithm;
    }
  }

  public static double dpairsum(
      int k,
      int n,
      int entries,
      int[] indices,
      int indicesOffset,
      double[] values,
      int valuesOffset,
      double[] v,
      int vOffset,
      double[] sums,
      int sumsOffset) {
    double total = 0;
    for (int i = 0; i < k; i++) {
      double sum = 0;
      double squares = 0;
      for (int p = 0; p < entries; p++) {
        double term = v[vOffset + indices[indicesOffset + p] * k + i] * values[valuesOffset + p];
        sum += term;
        squares += term * term;
      }
      sums[sumsOffset + i] = sum;
      total += sum * sum - squares;
    }
    return total / 2;
  }

  public static void dpairgrad(
      int k,
      int n,
      int entries,
      int[] indices,
      int indicesOffset,
      double[] values,
      int valuesOffset,
      double[] v,
      int vOffset,
      double[] sums,
      int sumsOffset,
      double alpha,
      double[] g,
      int gOffset) {
    for (int p = 0; p < entries; p++) {
      int column = indices[indicesOffset + p] * k;
      double value = values[valuesOffset + p];
      for (int i = 0; i < k; i++) {
        double others = sums[sumsOffset + i] - v[vOffset + column + i] * value;
        g[gOffset + column + i] += alpha * value * others;
      }
    }
  }

  public static void sskipgram(
      int k,
      int n,
      int count,
      int[] contexts,
      int contextsOffset,
      int depth,
      int[] path,
      int pathOffset,
      int[] codes,
      int codesOffset,
      double rate,
      float limit,
      double steps,
      int size,
      float[] sigmoid,
      int sigmoidOffset,
      float[] words,
      int wordsOffset,
      float[] nodes,
      int nodesOffset,
      int[] updates,
      int updatesOffset) {
    for (int c = 0; c < count; c++) {
      int word = wordsOffset + contexts[contextsOffset + c] * k;
      float[] change = new float[k];
      for (int d = 0; d < depth; d++) {
        int node = nodesOffset + path[pathOffset + d] * k;
        float product = JavaKernels.sdot(k, words, word, 1, nodes, node, 1);
        if (Math.abs(product) < limit) {
          float chance = sigmoid[sigmoidOffset + (int) ((product + limit) * steps)];
          float factor = (float) ((1 - codes[codesOffset + d] - chance) * rate);
          JavaKernels.saxpy(k, factor, nodes, node, 1, change, 0, 1);
          JavaKernels.saxpy(k, factor, words, word, 1, nodes, node, 1);
          updates[updatesOffset + path[pathOffset + d]]++;
        }
      }
      JavaKernels.saxpy(k, 1, change, 0, 1, words, word, 1);
    }
  }

  private static double digamma(double x) {
    double steps = 0;
    for (; x >= 0 && x < DIGAMMA_SERIES_FROM; x++) {
      steps += 1 / x;
    }
    double s = 1 / (x * x);
    double series = s * (1.0 / 12 - s * (1.0 / 120 - s * (1.0 / 252 - s * (1.0 / 240 - s / 132))));
    return Math.log(x) - 0.5 / x - series - steps;
  }
}
