package dev.ferroblas.stats;

/** How much work a call was, in steps of a thousand. */
public enum SizeClass {
  /** Under a thousand floating-point operations. */
  TINY,
  /** Under a million. */
  SMALL,
  /** Under a billion. */
  MEDIUM,
  /** A billion or more. */
  LARGE;

  static SizeClass of(long flops) {
    if (flops < 1_000_000) {
      return flops < 1_000 ? TINY : SMALL;
    }
    return flops < 1_000_000_000 ? MEDIUM : LARGE;
  }
}
