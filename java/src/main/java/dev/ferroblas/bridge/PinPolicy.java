package dev.ferroblas.bridge;

import dev.ferroblas.layout.Codes;
import dev.ferroblas.route.Routine;
import dev.ferroblas.route.Routing;
import dev.ferroblas.route.TestMode;

/** Decides whether a {@link NativeCall} pins its arrays, copies them, or is left to Java. */
final class PinPolicy {
  /**
   * Routines that iterate run at a tenth of the others' speed, so they count as long at a tenth of
   * the cost.
   */
  private static final int SLOWNESS_OF_ITERATING = 10;

  /**
   * Operands of this size can take tens of milliseconds, however little is done to each element.
   */
  private static final long LONG_FROM_ELEMENTS = 1 << 22;

  /** With fewer operations for each element, a copy costs more than native code saves. */
  private static final int COPIED_FROM_DENSITY = 16;

  private PinPolicy() {}

  /** One of the {@code ACCESS} codes, for a call whose operands have that many elements. */
  static int access(Routine routine, long cost, long elements, boolean mayPin) {
    if (TestMode.GUARD) {
      return Codes.ACCESS_GUARD;
    }
    long longFrom = Routing.COPIED_FROM / (routine.iterates() ? SLOWNESS_OF_ITERATING : 1);
    boolean isShort = cost < longFrom && !isLarge(cost, elements);
    return isShort && mayPin ? Codes.ACCESS_PIN : Codes.ACCESS_COPY;
  }

  /** Whether the call is too long to pin, yet does too little work to repay a copy. */
  static boolean streamsForLong(long cost, long elements) {
    return isLarge(cost, elements) && cost / COPIED_FROM_DENSITY < elements;
  }

  private static boolean isLarge(long cost, long elements) {
    return !TestMode.SHORT && Math.min(cost, elements) >= LONG_FROM_ELEMENTS;
  }
}
