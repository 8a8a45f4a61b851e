package dev.ferroblas.mllib.patch;

import dev.ferroblas.config.Requested;
import dev.ferroblas.route.NativeAccess;
import dev.ferroblas.route.TestMode;
import dev.ferroblas.status.Part;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides whether a replacement may serve this JVM's Spark. That takes a fingerprint, so it waits
 * until a job reaches the loop or someone asks. Until then a hook is never linked.
 */
final class Eligibility {
  static final String UNTESTED = "our tests have not run this build's code for it";
  static final String NO_KERNELS = "it needs native code that works on Java's arrays in place";

  private static final int MOST_NAMED = 4;

  private final SparkCode code;
  private final Map<Replacement, Part> byCode = new HashMap<>();
  private boolean hasWarned;

  Eligibility(SparkCode code) {
    this.code = code;
  }

  /** Starts the backend if the replacement needs it. */
  Part of(Replacement replacement) {
    Part verdict = byCode(replacement);
    if (verdict.isServed() && replacement.needsKernels && !hasKernels()) {
      return Part.unserved(replacement.name, NO_KERNELS, "see `java -jar ferroblas.jar doctor`");
    }
    return verdict;
  }

  /** One line on all the code that is untested. Null if there is none, and after the first time. */
  synchronized String warningOfUntested() throws IOException {
    List<Replacement> left = new ArrayList<>();
    for (Replacement replacement : Catalogue.ours().replacements) {
      boolean isWanted = !hasWarned && Requested.mllib().allows(replacement.name);
      if (isWanted && byCode(replacement).state().equals(UNTESTED)) {
        left.add(replacement);
      }
    }
    hasWarned |= !left.isEmpty();
    return left.isEmpty()
        ? null
        : keepsItsOwn(left) + ": our tests have not run their code in this Spark " + code.release();
  }

  /** The start of a warning. */
  static String keepsItsOwn(List<Replacement> left) {
    String names = left.toString();
    return "MLlib keeps its own, slower loops ("
        + (left.size() > MOST_NAMED
            ? left.size() + " of the " + Catalogue.ours().replacements.size() + " that we replace"
            : names.substring(1, names.length() - 1))
        + ")";
  }

  private synchronized Part byCode(Replacement replacement) {
    if (!byCode.containsKey(replacement)) {
      byCode.put(replacement, examineCode(replacement));
    }
    return byCode.get(replacement);
  }

  private Part examineCode(Replacement replacement) {
    try {
      if (!code.has(replacement)) {
        return Part.unserved(replacement.name, "this Spark does not have the loop", null);
      }
      if (TestMode.UNTESTED || code.testedOn(replacement) != null) {
        return Part.served(replacement.name, "ready");
      }
    } catch (IOException | IllegalArgumentException unreadable) {
      // Code that cannot be read is not code that we know.
    }
    return Part.unserved(
        replacement.name, UNTESTED, "use one of Apache's builds, and a ferroblas newer than it");
  }

  /**
   * Some of OpenJ9's collectors pin only small arrays in place, and would copy a model each call.
   */
  private static boolean hasKernels() {
    return NativeAccess.DIRECT && !System.getProperty("java.vm.name", "").contains("J9");
  }
}
