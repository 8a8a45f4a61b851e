package dev.ferroblas.examples.jobs;

/** How large a job's data is. */
public enum Size {
  /** For the demo and the benchmark. */
  FULL,
  /** For tests and warm-up: the same code paths in a fraction of a second. */
  TINY;

  int pick(int full, int tiny) {
    return this == FULL ? full : tiny;
  }
}
