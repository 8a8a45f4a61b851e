package dev.ferroblas.mllib.kmeans;

import org.apache.spark.mllib.clustering.VectorWithNorm;

/**
 * Decides when a ranking in single precision must name the centre that Spark's search would.
 *
 * <p>Let x be a point and c a centre, both shifted and scaled as in a {@link CentreTable}. Since |x
 * - c|² = xx - g with g = 2xc - cc, the nearest centre has the largest g. Let n be the number of
 * x's stored elements, u = 2⁻²⁴, e = 4(n + 8)u and E = e|c|(|c| + |x|). The product computes a
 * score s, which is g + E but for rounding.
 *
 * <ol>
 *   <li>The score is a sum of at most n + 4 products, whose factors have each been rounded to
 *       single precision. In any order of summation, fused or not, its error is at most γ times the
 *       sum of the terms' magnitudes, where γ = (n + 6)u / (1 - (n + 6)u). That is the bound on an
 *       inner product in section 3.1 of Higham's <i>Accuracy and Stability of Numerical
 *       Algorithms</i>.
 *   <li>By the Cauchy-Schwarz inequality those magnitudes add up to at most 2|x||c| + cc + E, which
 *       is at most (2 + e)|c|(|c| + |x|). A table has at most 2²³ elements and at least six
 *       centres, so nu is below 0.09 and the error below 0.65 E. The rest of E covers |x| itself
 *       having been computed in single precision, which makes it at most 5% too small.
 *   <li>So g ≤ s ≤ g + 2E for every centre. If b has the best score and r is the second best, then
 *       b's g exceeds every other's by at least s - 2E - r, with b's own s and E.
 *   <li>Spark compares distances that have errors of their own, and our terms may underflow. Both
 *       together are below {@link #slack} for any centre, so a lead of twice that is Spark's too.
 *   <li>Spark passes over a centre if the squared difference of the two norms reaches the best
 *       distance so far. Far from the origin, the norms' rounding can make that drop the true
 *       winner. Every other centre's squared distance is at least (1 - e)xx - r - slack, so b is
 *       safe if its squared difference of norms is smaller.
 * </ol>
 *
 * <p>A sparse x stays unshifted, and a further term takes the mean off. The same steps then hold
 * with the sum of x's and the mean's lengths for |x|.
 */
final class ErrorBound {
  private ErrorBound() {}

  /** The e above, for that many stored elements. */
  static double ofScore(int terms) {
    return 2.0 * (terms + 8) * Math.ulp(1f);
  }

  /**
   * Whether Spark would find the centre with the best score.
   *
   * @param square xx
   * @param length |x|
   */
  static boolean isCertain(
      CentreTable table,
      VectorWithNorm point,
      double square,
      double length,
      int best,
      double score,
      double runnerUp) {
    double relative = ofScore(point.vector().numActives());
    double error = relative * table.lengths[best] * (table.lengths[best] + length);
    double slack = slack(table, point, square, length);
    double normsApart = (table.norms[best] - point.norm()) * table.scale;
    boolean survivesPruning =
        table.isCosine || normsApart * normsApart < (1 - relative) * square - runnerUp - slack;
    return score - 2 * (error + slack) > runnerUp && survivesPruning;
  }

  /**
   * Between dense vectors Spark sums the squared differences. By step 1 in double precision, that
   * is off by (n + 2)2⁻⁵³ of a distance of at most 2(xx + cc), and we allow sixteen times as much.
   * Otherwise it works from norms and a product, whose errors grow with the distance from the
   * origin. Each of our terms that underflows loses less than the least normal number, times |x| at
   * most.
   */
  private static double slack(
      CentreTable table, VectorWithNorm point, double square, double length) {
    double relative = 16.0 * (table.features + 8) * Math.ulp(1.0);
    double slack =
        relative * (square + table.longest * table.longest)
            + table.features * (1 + length) * Float.MIN_NORMAL;
    if (table.isCosine || !table.areAllDense || !CentreTable.isDense(point)) {
      double reach = length + table.longest + 2 * table.meanLength;
      slack += 8 * relative * reach * reach;
    }
    return slack;
  }
}
