package dev.ferroblas.spark.activity;

import dev.ferroblas.status.Units;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The body of the UI's tab. It has no script, and the tables take their style from Spark's. */
final class ActivityHtml {
  private static final String[][] WORDS = {
    {"Fit or transform", "One call of fit or evaluate, or one query that applies models."},
    {"Wall time", "From the start of its first job to the end of its last work."},
    {"Task time", "The time of all its tasks together, so more than the wall time on many cores."},
    {
      "In ferroblas",
      "The time in our routines and replaced loops, in tasks and on the driver. It is what is left"
          + " of that work, not what was saved: the more we gain, the smaller it is."
          + " ferroblas.compare measures the gain. Short calls are estimated from a sample."
    },
    {"Replacement", "Code of ours that stands in for one of MLlib's own loops."},
    {"Left to Spark", "A replacement that declined some or all of the work, with its reason."},
    {
      "Routine",
      "A BLAS, LAPACK or other routine, with what ran it: our Java, our Rust kernel, a library such"
          + " as OpenBLAS, or a GPU."
    },
    {"Backend", "The library that takes a JVM's large calls."}
  };

  private final StringBuilder html = new StringBuilder();

  private ActivityHtml() {}

  static String of(Activity activity) {
    ActivityHtml page = new ActivityHtml();
    synchronized (activity) {
      if (activity.hasLaterFormat()) {
        page.html.append(
            "<p>A newer ferroblas wrote this log, and this one cannot read it all.</p>");
      }
      page.fits(activity);
      page.words();
      page.jvms(activity);
    }
    return page.html.toString();
  }

  private void fits(Activity activity) {
    List<Fit> fits =
        activity.fits().stream().filter(Fit::isOfInterest).collect(Collectors.toList());
    Collections.reverse(fits);
    html.append("<h4>Fits and transforms</h4>");
    if (fits.isEmpty()) {
      html.append("<p>No job has used MLlib or a routine of ours.</p>");
      return;
    }
    openTable(
        "id=\"ferroblas-fits\"",
        "First job",
        "Fit or transform",
        "Wall time",
        "Task time",
        "In ferroblas",
        "Replacements that ran",
        "Left to Spark");
    Map<Integer, List<Stage>> stages = activity.stages();
    for (Fit fit : fits) {
      html.append("<tbody class=\"ferroblas-fit\">");
      row(
          String.valueOf(fit.id),
          "<b>" + escape(fit.title()) + "</b>" + lines(Collections.singletonList(fit.description)),
          Units.ofMillis(fit.wallMillis()),
          Units.ofMillis(fit.taskMillis),
          Units.ofNanos(fit.usage.nanos()),
          fit.usage.loops().isEmpty()
              ? "none"
              : escape(String.join(", ", fit.usage.loops().keySet())),
          fit.isDisabled ? "all: ferroblas was disabled" : lines(fit.usage.declined()));
      html.append("<tr><td></td><td colspan=\"6\">");
      details(fit, stages.getOrDefault(fit.id, Collections.emptyList()));
      html.append("</td></tr></tbody>");
    }
    html.append("</table>");
  }

  private void details(Fit fit, List<Stage> stages) {
    html.append("<details><summary>" + fit.stageCount)
        .append(fit.stageCount == 1 ? " stage" : " stages")
        .append(" and the routines</summary>");
    if (fit.usage.nanos() > 0) {
      openTable("", "Routine or replacement", "Time");
      fit.usage.routines().forEach((routine, nanos) -> row(escape(routine), Units.ofNanos(nanos)));
      fit.usage.loops().forEach((loop, nanos) -> row(escape(loop), Units.ofNanos(nanos)));
      html.append("</table>");
    }
    if (stages.size() < fit.stageCount) {
      html.append("<p>Only the application's latest " + Recent.USUAL + " stages are kept.</p>");
    }
    openTable("", "Stage", "Description", "Task time", "In ferroblas");
    for (Stage stage : stages) {
      row(
          String.valueOf(stage.id),
          escape(stage.name),
          Units.ofMillis(stage.taskMillis),
          Units.ofNanos(stage.usage.nanos()));
    }
    html.append("</table></details>");
  }

  private void words() {
    html.append("<h4>What the words mean</h4>");
    for (String[] word : WORDS) {
      html.append("<div><b>" + word[0] + ".</b> " + word[1] + "</div>");
    }
  }

  private void jvms(Activity activity) {
    html.append("<br/><h4>Driver and executors</h4>");
    openTable("id=\"ferroblas-executors\"", "JVM", "Backend", "Replacements in use", "Version");
    for (Activity.Jvm jvm : activity.jvms()) {
      String replacements = jvm.replacements.isEmpty() ? "none" : jvm.replacements;
      row(escape(jvm.name), escape(jvm.backend), escape(replacements), escape(jvm.version));
    }
    html.append("</table>");
  }

  private void openTable(String attributes, String... heads) {
    html.append("<table " + attributes + " class=\"table table-bordered table-sm\">");
    html.append("<thead><tr><th>" + String.join("</th><th>", heads) + "</th></tr></thead>");
  }

  private void row(String... cells) {
    html.append("<tr><td>" + String.join("</td><td>", cells) + "</td></tr>");
  }

  private static String lines(List<String> texts) {
    return texts.stream()
        .map(text -> "<div>" + escape(text) + "</div>")
        .collect(Collectors.joining());
  }

  private static String escape(String text) {
    return scala.xml.Utility.escape(text);
  }
}
