package dev.ferroblas.spark.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.spark.activity.Activity;
import dev.ferroblas.spark.activity.Events;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** What a run without us is told to expect. */
class EstimateTest {
  private static final String KMEANS = "ml.clustering.KMeans.fit";
  private static final String FOREST = "ml.classification.RandomForestClassifier.train";
  private static final String LITTLE = "There is little to gain";

  private final Estimate estimate = new Estimate();
  private final Activity activity = new Activity(estimate::add);
  private final Events events = new Events(activity);

  @Test
  void aJobThatIsHalfMllibGainsAboutTwiceAtMost() {
    events.job(60_000, KMEANS, 1).job(60_000, "sql.Dataset.count", 2);
    Findings findings = finish();
    assertTrue((double) findings.facts().get("least_gain") > 1.3, findings.text());
    assertTrue((double) findings.facts().get("most_gain") < 2.5, findings.text());
    assertTrue(
        findings.text().matches("(?s).*KMeans +1 +60.0 s +50%.*estimate.*"), findings.text());
    assertFalse(findings.text().contains(LITTLE));
  }

  @Test
  void treesAndSqlGainNothing() {
    events.job(60_000, FOREST, 1).job(60_000, "sql.Dataset.count", 2);
    Findings findings = finish();
    assertEquals(1.0, findings.facts().get("least_gain"));
    assertTrue(findings.text().contains(LITTLE), findings.text());
  }

  @Test
  void anIdleNotebookIsNotCountedAsFitting() {
    events.job(5000, "ml.feature.PCA.fit", 1).pause(3_600_000);
    assertTrue(finish().text().contains(LITTLE));
  }

  @Test
  void fitsThatAreNoLongerKeptStillCount() {
    for (int fit = 0; fit < 1500; fit++) {
      events.job(2000, KMEANS, fit);
    }
    assertTrue(finish().text().matches("(?s).*KMeans +1500 +3000.0 s +100%.*"));
  }

  @Test
  void hiddenStacksAreNoReasonToExpectNothing() {
    events.with(Collections.singletonMap("callSite.long", "Spark Connect")).job(60_000, "", 1);
    String text = finish().text();
    assertTrue(text.contains("Spark Connect") && !text.contains(LITTLE), text);
  }

  private Findings finish() {
    events.finish();
    activity.fits().forEach(estimate::add);
    return estimate.of(activity, false);
  }
}
