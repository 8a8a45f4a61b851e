package dev.ferroblas.tests.cases;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.ferroblas.tests.ChildJvm;
import java.io.PrintWriter;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Runs a class of tests in a child JVM, since ferroblas reads its settings once in each. The build
 * leaves the classes named {@code *Cases} to this one.
 */
final class Cases {
  private static final int FRAMES_SHOWN = 15;

  private Cases() {}

  /** Fails unless every test passes. Returns what the child printed. */
  static String run(Class<?> cases, UnaryOperator<ChildJvm> settings) {
    return settings.apply(ChildJvm.of(Cases.class, cases.getName())).run();
  }

  public static void main(String[] args) {
    LauncherDiscoveryRequest request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(selectClass(args[0]))
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .configurationParameter(
                MethodOrderer.DEFAULT_ORDER_PROPERTY_NAME, MethodOrderer.MethodName.class.getName())
            .build();
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create().execute(request, listener);
    TestExecutionSummary summary = listener.getSummary();
    summary.printFailuresTo(new PrintWriter(System.out, true), FRAMES_SHOWN);
    assertNotEquals(0, summary.getTestsFoundCount(), "tests found");
    assertEquals(summary.getTestsFoundCount(), summary.getTestsSucceededCount(), "tests passed");
  }
}
