package dev.ferroblas.tests.differential;

/** How often we and F2J each report singular matrices, where rounding decides any one of them. */
final class Reports {
  /** The share of F2J's reports that counts as about as many. */
  private static final double ENOUGH = 0.6;

  /** Where F2J reports a lesser share of the matrices, no caller can rely on it. */
  private static final double OFTEN = 1.0 / 3;

  /** By how many standard deviations we must trail; chance does that once in 300,000 counts. */
  private static final double DEVIATIONS = 4.5;

  private int samples;
  private int ours;
  private int f2j;

  void add(int ourInfo, int f2jInfo) {
    samples++;
    ours += ourInfo > 0 ? 1 : 0;
    f2j += f2jInfo > 0 ? 1 : 0;
  }

  boolean weTrail() {
    return ours < ENOUGH * f2j && f2j >= OFTEN * samples;
  }

  boolean weTrailBeyondChance() {
    double rate = (ours + f2j) / (2.0 * samples);
    return weTrail() && f2j - ours > DEVIATIONS * Math.sqrt(2 * samples * rate * (1 - rate));
  }

  @Override
  public String toString() {
    return ours + " of " + samples + " reported as singular, by F2J " + f2j;
  }
}
