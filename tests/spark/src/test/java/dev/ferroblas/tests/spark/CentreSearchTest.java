package dev.ferroblas.tests.spark;

import static dev.ferroblas.tests.spark.replacements.SearchCases.CENTRES;
import static dev.ferroblas.tests.spark.replacements.SearchCases.DOMINATED_ROWS;
import static dev.ferroblas.tests.spark.replacements.SearchCases.PREFIX;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.SparkRun;
import dev.ferroblas.tests.spark.replacements.ReplacementProbe;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * KMeans's tables are shared, built seldom, and used only where they gain. It counts, and never
 * times.
 */
class CentreSearchTest {
  private static final String[] TIERS = {"JAVA", "KERNEL", "LIBRARY"};
  private static final int BLOCK_ROWS = 256;

  @Test
  @Tag("sparks")
  void tablesAreFewAndGiveStocksAnswers() throws IOException {
    Report stock = probe(Sparks.stock(Sparks.NEWEST, "searches-on-stock"));
    Report ours = probe(Sparks.withJarCopied(Sparks.NEWEST, "searches"));
    long blocks = ours.calls(PREFIX + "one feature dominates", "sgemm", TIERS);
    assertAll(
        () -> ReplacementsTest.assertAgree(stock, ours, false),
        () -> assertTrue(tables(ours, "sixteen tasks") <= 1),
        () -> assertEquals(1, tables(ours, "tiny partitions")),
        () -> assertEquals(2, tables(ours, "two models in turn")),
        () -> assertTrue(ours.calls(PREFIX + "two models in turn", "mllib-kmeans", TIERS) > 1500),
        () -> assertEquals(2, tables(ours, "centres changed in place")),
        () -> assertTrue(blocks < DOMINATED_ROWS / BLOCK_ROWS / 2, blocks + " blocks were ranked"));
  }

  /** Building one takes the norm of each centre, and of their mean. */
  private static long tables(Report report, String name) {
    return report.calls(PREFIX + name, "dnrm2", TIERS) / (CENTRES + 1);
  }

  /** A table for each task would not fit in this heap. */
  private static Report probe(SparkRun run) throws IOException {
    run.onThreads(16).options("--driver-memory", "600m");
    return run.main(ReplacementProbe.class.getName(), PREFIX + ".*", "");
  }
}
