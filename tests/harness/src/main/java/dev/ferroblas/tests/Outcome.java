package dev.ferroblas.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** What a child JVM printed and logged, with assertions that show all of it when they fail. */
public final class Outcome {
  private final String output;
  private final List<String> lines;

  private Outcome(String output) {
    this.output = output;
    this.lines = Arrays.asList(output.split("\\R"));
  }

  /** Runs the child to its end, with one line for each log record. */
  public static Outcome of(ChildJvm child) {
    return new Outcome(
        child
            .property("user.language", "en")
            .property("java.util.logging.SimpleFormatter.format", "[%4$s] %5$s%n")
            .run());
  }

  public Outcome usedBackend(String name) {
    return printed("backend=" + name);
  }

  public Outcome printed(String... expectedLines) {
    for (String line : expectedLines) {
      assertTrue(lines.contains(line), () -> "no line \"" + line + "\" in:\n" + output);
    }
    return this;
  }

  public Outcome neverMentioned(String text) {
    assertFalse(output.contains(text), output);
    return this;
  }

  public Outcome didNotWarn() {
    return neverMentioned("[WARNING]");
  }

  /** There was exactly one warning, and it holds all these. */
  public Outcome warnedOnce(Object... fragments) {
    return hasOneLine("[WARNING]", fragments);
  }

  /** Exactly one line holds {@code marker}, and it holds all the fragments too. */
  public Outcome hasOneLine(String marker, Object... fragments) {
    List<String> found = linesWith(marker);
    assertEquals(1, found.size(), () -> "lines with \"" + marker + "\" in:\n" + output);
    for (Object fragment : fragments) {
      assertTrue(found.get(0).contains(fragment.toString()), () -> fragment + "?\n" + output);
    }
    return this;
  }

  public Outcome hasLines(int count, String marker) {
    assertEquals(count, linesWith(marker).size(), output);
    return this;
  }

  public List<String> linesWith(String marker) {
    return lines.stream().filter(line -> line.contains(marker)).collect(Collectors.toList());
  }
}
