package dev.ferroblas.spark.report;

import dev.ferroblas.spark.activity.Activity;
import dev.ferroblas.status.Json;
import dev.ferroblas.status.TextTable;
import dev.ferroblas.status.Units;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What an event log says: the record of a run with us, or else the gain to expect. */
public final class LogReport {
  private LogReport() {}

  /** Throws with a message for the user if the log cannot be read. */
  public static String of(String location, boolean asJson) throws IOException {
    Estimate estimate = new Estimate();
    Activity activity = new Activity(estimate::add);
    EventLog log = new EventLog(location);
    log.replay(activity);
    if (activity.millis() == 0 && !activity.hasEnded()) {
      throw new IOException(
          "it does not have an application's start: it is still empty, or a part of a rolling log");
    }
    if (activity.hasLaterFormat()) {
      throw new IOException("a newer ferroblas wrote its record, so read it with that one");
    }
    activity.fits().forEach(estimate::add);

    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("application", activity.application());
    facts.put("seconds", activity.millis() / 1e3);
    facts.put("finished", activity.hasEnded());
    boolean hasRecord = activity.jvms().stream().anyMatch(jvm -> !jvm.backend.equals("off"));
    boolean mayBeServed = activity.jvms().isEmpty() && log.namesOurJar();
    Findings findings = hasRecord ? new Recorded(activity) : estimate.of(activity, mayBeServed);
    facts.put(hasRecord ? "record" : "estimate", findings.facts());
    return asJson ? Json.encode(facts) : heading(activity) + "\n\n" + findings.text();
  }

  private static String heading(Activity activity) {
    return TextTable.printable(activity.application())
        + (activity.hasEnded() ? " ran for " : " is unfinished, and its log covers ")
        + Units.ofMillis(activity.millis())
        + ".";
  }
}
