package dev.ferroblas.spark;

import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.stats.Tier;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The body of the UI's tab. It has no script, and the tables take their style from Spark's. */
final class ActivityHtml {
  /** By tier; told apart in colour blindness too. */
  private static final String[] COLOURS = {"#e69f00", "#0072b2", "#56b4e9", "#009e73"};

  private static final int BAR_WIDTH = 200;
  private static final int ROWS_SHOWN = 3;
  private static final int LONGEST_NAME = 200;

  private final StringBuilder html = new StringBuilder();

  private ActivityHtml() {}

  static String of(Activity activity) {
    ActivityHtml page = new ActivityHtml();
    synchronized (activity) {
      page.executors(activity);
      page.stages(activity);
    }
    return page.html.toString();
  }

  private void executors(Activity activity) {
    html.append("<p>Version ").append(escape(BuildInfo.version())).append("</p><h4>Executors</h4>");
    openTable("ferroblas-executors", "Executor", "Backend", "MLlib replacements in use");
    activity.executors.forEach(
        (id, facts) -> {
          // The bundled OpenBLAS is the only backend whose loading is put off.
          boolean pending = facts[0].equals(ExecutorBackends.NO_LARGE_CALL);
          String backend =
              pending ? "openblas (no call has been large enough to load it)" : facts[0];
          row(escape(id), escape(backend), facts[1].isEmpty() ? "none" : escape(facts[1]));
        });
    html.append("</tbody></table>");
  }

  private void stages(Activity activity) {
    List<StageTimes> served =
        activity.stages.descendingMap().values().stream()
            .filter(stage -> stage.nanos() > 0)
            .collect(Collectors.toList());
    long ours = served.stream().mapToLong(StageTimes::nanos).sum();
    long all = activity.stages.values().stream().mapToLong(stage -> stage.taskNanos).sum();
    html.append("<h4>Stages</h4><p id=\"ferroblas-total\">")
        .append(
            duration(ours) + " of " + duration(all) + " of task time (" + share(ours, all) + ")")
        .append(" was in our routines, in " + served.size() + " of " + activity.stages.size())
        .append(" stages. The time of short calls is estimated from a sample.</p><p>Tiers: ");
    for (Tier tier : Tier.values()) {
      html.append("<svg width=\"12\" height=\"12\">" + rectangle(0, 12, COLOURS[tier.ordinal()]))
          .append("</svg> " + word(tier) + " &nbsp; ");
    }
    html.append("</p>");
    openTable(
        "ferroblas-stages",
        "Stage",
        "Description",
        "Task time",
        "In ferroblas",
        "Share of task time",
        "Routines");
    for (StageTimes stage : served) {
      row(
          String.valueOf(stage.id),
          escape(
              stage.name.length() > LONGEST_NAME
                  ? stage.name.substring(0, LONGEST_NAME) + "..."
                  : stage.name),
          duration(stage.taskNanos),
          duration(stage.nanos()),
          "<div class=\"text-nowrap\">"
              + bar(stage)
              + " "
              + share(stage.nanos(), stage.taskNanos)
              + "</div>",
          routines(stage));
    }
    html.append("</tbody></table>");
  }

  private static String bar(StageTimes stage) {
    // A task's calls are reported before its total time, so the sum of calls can exceed it.
    double whole = Math.max(stage.taskNanos, stage.nanos());
    StringBuilder bar = new StringBuilder("<svg width=\"" + BAR_WIDTH + "\" height=\"12\">");
    bar.append(rectangle(0, BAR_WIDTH, "#dddddd"));
    double left = 0;
    for (Tier tier : Tier.values()) {
      double width = BAR_WIDTH * stage.nanos(tier) / whole;
      bar.append(rectangle(left, width, COLOURS[tier.ordinal()]));
      left += width;
    }
    return bar.append("</svg>").toString();
  }

  private static String routines(StageTimes stage) {
    List<String> lines =
        stage.rows().stream()
            .map(
                row ->
                    String.format(
                        "<div class=\"text-nowrap\">%s (%s): %s, %s</div>",
                        escape(row.routine),
                        word(row.tier),
                        duration(row.nanos),
                        share(row.nanos, stage.taskNanos)))
            .collect(Collectors.toList());
    if (lines.size() > ROWS_SHOWN) {
      lines.add(ROWS_SHOWN, "<details><summary>" + (lines.size() - ROWS_SHOWN) + " more</summary>");
      lines.add("</details>");
    }
    return String.join("", lines);
  }

  private static String rectangle(double left, double width, String colour) {
    String format = "<rect x=\"%.1f\" width=\"%.1f\" height=\"12\" fill=\"%s\"/>";
    return String.format(Locale.ROOT, format, left, width, colour);
  }

  private void openTable(String id, String... heads) {
    html.append("<table id=\"" + id + "\" class=\"table table-bordered table-sm table-striped\">");
    html.append("<thead><tr><th>" + String.join("</th><th>", heads) + "</th></tr></thead><tbody>");
  }

  private void row(String... cells) {
    html.append("<tr><td>" + String.join("</td><td>", cells) + "</td></tr>");
  }

  private static String duration(long nanos) {
    return nanos < 1e9
        ? String.format(Locale.ROOT, nanos < 1e7 ? "%.2f ms" : "%.0f ms", nanos / 1e6)
        : String.format(Locale.ROOT, "%.1f s", nanos / 1e9);
  }

  private static String share(long part, long whole) {
    return String.format(Locale.ROOT, "%.1f%%", 100.0 * part / Math.max(1, Math.max(part, whole)));
  }

  private static String word(Tier tier) {
    return tier.name().toLowerCase(Locale.ROOT);
  }

  private static String escape(String text) {
    return scala.xml.Utility.escape(text);
  }
}
