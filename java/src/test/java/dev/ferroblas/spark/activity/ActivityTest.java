package dev.ferroblas.spark.activity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.stats.Usage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** How jobs become fits, and fits the rows of the tab. */
class ActivityTest {
  private static final String SUMMARY =
      "ml.stat.Summarizer$.summarize ml.classification.LogisticRegression.train";
  private static final String STEP = "ml.optim.loss.RDDLossFunction.calculate";
  private static final long MS = 1_000_000;

  private final List<Fit> dropped = new ArrayList<>();
  private final Activity activity = new Activity(dropped::add);
  private final Events events = new Events(activity);

  @Test
  void stepsWhoseStacksAreCutOffStayWithTheirFit() {
    events.job(100, SUMMARY, 1, 2).pause(50).job(10, STEP, 1, 3).pause(40).job(10, STEP, 1, 3);
    events.pause(60_000).job(100, SUMMARY, 1, 4).job(10, STEP, 1, 5).pause(60_000).finish();
    assertEquals("LogisticRegression 3 210, LogisticRegression 2 110", fits());
    assertEquals(120, activity.fits().get(0).jobMillis);
    assertEquals(90, activity.fits().get(0).driverMillis);
    assertEquals(0, activity.fits().get(1).driverMillis);
  }

  @Test
  void aFirstCallMayRunTwoJobsAndASecondFitMayStartOnTheSameRdd() {
    String sample = "rdd.RDD.takeSample ml.clustering.KMeans.fit";
    for (int fit = 0; fit < 2; fit++) {
      events.job(1, sample, 1).job(1, sample, 1, 2 + fit).job(1, "ml.clustering.KMeans.fit", 1);
    }
    assertEquals("KMeans 3 3, KMeans 3 3", fits());
  }

  @Test
  void concurrentFitsKeepTheirOwnStepsAndShareTheTime() {
    int first = events.start(SUMMARY, 1, 2, 3);
    int second = events.start(SUMMARY, 1, 4, 5);
    events.pause(100).end(first).end(second);
    events.job(10, STEP, 1, 2, 6).job(10, STEP, 1, 4, 7).job(10, STEP, 1, 2, 6);
    assertEquals("LogisticRegression 3 130, LogisticRegression 2 120", fits());
    assertEquals(70, activity.fits().get(0).jobMillis);
  }

  @Test
  void theOutermostEstimatorNamesAFitButNoPipelineOrTuner() {
    events.job(5, "mllib.clustering.KMeans.run ml.clustering.PowerIterationClustering.fit", 1);
    events.job(5, "ml.feature.IDF.fit ml.Pipeline.fit ml.tuning.CrossValidator.fit", 2);
    events.job(5, "ml.classification.LinearSVC.train ml.classification.OneVsRest.fit", 3);
    events.job(5, "sql.Dataset.count", 4);
    assertEquals("PowerIterationClustering 1 5, IDF 1 5, LinearSVC 1 5, Other work 1 5", fits());
  }

  @Test
  void aRowHasItsLoopsRoutinesAndReasons() {
    events.job(500, SUMMARY, 1);
    for (int task = 0; task < 2; task++) {
      Record record =
          new Record()
              .with(Record.STAGE, 0)
              .with("routine dgemm (kernel)", 100 * MS)
              .with(Usage.loopKey("logistic"), 25 * MS)
              .with(Usage.declinedKey("aggregate", "too large"), 0);
      activity.onTaskGettingResult(record.event());
    }
    events.with(Collections.singletonMap(Activity.DISABLED, "true")).job(900, STEP, 1);
    String html = ActivityHtml.of(activity);
    assertTrue(
        html.contains("<td>250 ms</td><td>logistic</td><td><div>aggregate: too large"), html);
    assertTrue(html.contains("<td>dgemm (kernel)</td><td>200 ms</td>"), html);
    assertTrue(html.contains("<td>none</td><td>all: ferroblas was disabled</td>"), html);
  }

  @Test
  void namesStayText() {
    String name = "</td><script>alert(\"&\")</script>";
    events.with(Collections.singletonMap("spark.job.description", name)).job(5, SUMMARY, 1);
    activity.add(new Record().with(Record.JOB, 0).with(Record.NAME, name).with("loop " + name, MS));
    activity.add(new Record().with(Record.JVM, name).with(Record.BACKEND, name));
    String html = ActivityHtml.of(activity);
    assertFalse(html.contains("<script"), html);
    assertEquals(7, html.split("&lt;script&gt;alert\\(&quot;&amp;").length, html);
  }

  @Test
  void plainQueriesAreForgottenAndPushNoFitOut() {
    events.job(5, SUMMARY, 0);
    for (int query = 1; query <= 3 * Recent.USUAL; query++) {
      events.job(1, "sql.Dataset.count", query);
    }
    assertEquals(2 * Recent.USUAL, dropped.size());
    assertEquals("LogisticRegression", activity.fits().get(0).name);
    assertEquals(Recent.USUAL, activity.stages().size());
  }

  @Test
  void aLaterFormatIsNoticedAndNotGuessedAt() {
    activity.add(new Record().with("format", Record.FORMAT + 1).with(Record.JVM, "driver"));
    assertTrue(activity.hasLaterFormat());
    assertEquals(0, activity.jvms().size());
  }

  private String fits() {
    return activity.fits().stream()
        .map(fit -> fit.title() + " " + fit.stageCount + " " + fit.wallMillis())
        .collect(Collectors.joining(", "));
  }
}
