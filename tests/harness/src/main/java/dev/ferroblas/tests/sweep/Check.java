package dev.ferroblas.tests.sweep;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.spec.Routine;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** One kind of test, applied to one routine in the child JVM. It fails by throwing. */
abstract class Check {
  /** How many calls of each kind it has judged. */
  final Map<String, Integer> tally = new TreeMap<>();

  final Routine routine;
  final SplittableRandom random;

  /** The call being judged, for reports of failures and hangs. */
  volatile Call current;

  private final boolean verbose = Boolean.getBoolean("sweep.verbose");

  Check(Routine routine) {
    this.routine = routine;
    // Seeded by routine, so that a failure recurs when that routine is run alone.
    random = new SplittableRandom(Long.getLong("sweep.seed", 1) << 32 ^ routine.id.hashCode());
  }

  abstract void run();

  final void begin(Call call) {
    current = call;
    if (verbose) {
      System.out.println(Sweep.CALL + call);
    }
  }

  final void count(String kind) {
    tally.merge(kind, 1, Integer::sum);
  }

  /** The innermost frames of an exception. */
  static String origin(Throwable thrown) {
    StringBuilder origin = new StringBuilder();
    StackTraceElement[] frames = thrown.getStackTrace();
    for (int i = 0; i < Math.min(frames.length, 4); i++) {
      if (frames[i].getClassName().contains("reflect")) {
        break;
      }
      origin.append(i == 0 ? "" : " < ").append(frames[i].getMethodName());
      origin.append(frames[i].getLineNumber() > 0 ? ":" + frames[i].getLineNumber() : "");
    }
    return origin.toString();
  }
}
