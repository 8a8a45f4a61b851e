package dev.ferroblas.spark.report;

import dev.ferroblas.spark.activity.Activity;
import dev.ferroblas.spark.activity.Fit;
import dev.ferroblas.spark.activity.Stage;
import dev.ferroblas.status.TextTable;
import dev.ferroblas.status.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the log of a run with ferroblas says that it did. */
final class Recorded implements Findings {
  private final List<Activity.Jvm> jvms;
  private final List<Fit> fits;
  private final Map<Integer, List<Stage>> stages;

  Recorded(Activity activity) {
    jvms = activity.jvms();
    fits = activity.fits().stream().filter(Fit::isOfInterest).collect(Collectors.toList());
    stages = activity.stages();
  }

  @Override
  public Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("jvms", jvms.stream().map(Recorded::facts).collect(Collectors.toList()));
    facts.put("fits", fits.stream().map(this::facts).collect(Collectors.toList()));
    return facts;
  }

  @Override
  public String text() {
    List<List<String>> machines = table("JVM", "Version", "Backend", "Replacements in use");
    jvms.forEach(
        jvm -> machines.add(Arrays.asList(jvm.name, jvm.version, jvm.backend, jvm.replacements)));
    List<List<String>> work =
        table("Job", "Fit or transform", "Wall time", "Task time", "In ferroblas", "Replacements");
    List<String> notes = new ArrayList<>();
    for (Fit fit : fits) {
      work.add(
          Arrays.asList(
              String.valueOf(fit.id),
              fit.title(),
              Units.ofMillis(fit.wallMillis()),
              Units.ofMillis(fit.taskMillis),
              Units.ofNanos(fit.usage.nanos()),
              fit.isDisabled ? "(disabled)" : String.join(", ", fit.usage.loops().keySet())));
      for (String declined : fit.usage.declined()) {
        notes.add(
            TextTable.printable("Left to Spark in " + fit.title() + ", by " + declined + "."));
      }
    }
    notes.add("The time in ferroblas is what is left of that work, and not what was saved.");
    notes.add("With --json, each stage and routine is listed too.");
    return TextTable.of(machines)
        + "\n\n"
        + TextTable.of(work)
        + "\n\n"
        + notes.stream().distinct().collect(Collectors.joining("\n"));
  }

  private static List<List<String>> table(String... heads) {
    return new ArrayList<>(Collections.singleton(Arrays.asList(heads)));
  }

  private static Object facts(Activity.Jvm jvm) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("name", jvm.name);
    facts.put("version", jvm.version);
    facts.put("backend", jvm.backend);
    facts.put(
        "replacements",
        jvm.replacements.isEmpty()
            ? Collections.emptyList()
            : Arrays.asList(jvm.replacements.split(", ")));
    return facts;
  }

  private Object facts(Fit fit) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("job", fit.id);
    facts.put("name", fit.title());
    facts.put("description", fit.description);
    facts.put("disabled", fit.isDisabled);
    facts.put("wall_seconds", fit.wallMillis() / 1e3);
    facts.put("task_seconds", fit.taskMillis / 1e3);
    facts.put("ferroblas_seconds", fit.usage.nanos() / 1e9);
    facts.put("replacements", inSeconds(fit.usage.loops()));
    facts.put("routines", inSeconds(fit.usage.routines()));
    facts.put("declined", fit.usage.declined());
    List<Stage> kept = stages.getOrDefault(fit.id, Collections.emptyList());
    facts.put("stages", kept.stream().map(Recorded::facts).collect(Collectors.toList()));
    return facts;
  }

  private static Object facts(Stage stage) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("id", stage.id);
    facts.put("name", stage.name);
    facts.put("task_seconds", stage.taskMillis / 1e3);
    facts.put("ferroblas_seconds", stage.usage.nanos() / 1e9);
    return facts;
  }

  private static Object inSeconds(Map<String, Long> nanos) {
    Map<String, Object> seconds = new LinkedHashMap<>();
    nanos.forEach((name, time) -> seconds.put(name, time / 1e9));
    return seconds;
  }
}
