package dev.ferroblas.bench;

/** A call with its operands, ready to be repeated any number of times. */
final class Workload {
  /** Arrays from this length on add the time of their restoring to {@link #restoringNanos}. */
  static final int TIMED_FROM = 1 << 16;

  static long restoringNanos;

  final Runnable call;

  /** Throws if the calls failed, or drove an operand out of the normal range. */
  final Runnable check;

  Workload(Runnable call, Runnable check) {
    this.call = call;
    this.check = check;
  }
}
