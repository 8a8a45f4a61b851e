package dev.ferroblas.bench;

import java.util.function.DoubleSupplier;

/** A call with its operands, ready to be repeated any number of times. */
final class Workload {
  /** Makes the call, and returns a result for the caller to consume. */
  final DoubleSupplier call;

  /** Throws if the calls failed, or drove an operand out of the normal range. */
  final Runnable check;

  Workload(DoubleSupplier call, Runnable check) {
    this.call = call;
    this.check = check;
  }

  /** A call whose results are all in its arrays. */
  Workload(Runnable call, Runnable check) {
    this(
        () -> {
          call.run();
          return 0;
        },
        check);
  }
}
