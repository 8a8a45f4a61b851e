package dev.ferroblas.bench.endurance;

import dev.ferroblas.tests.ChildJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Locale;

/** Passes measurements from a child JVM to its parent, and prints them as table rows. */
final class Figures {
  private static final String PREFIX = "figures:";

  private Figures() {}

  static void send(double... figures) {
    System.out.println(PREFIX + Arrays.toString(figures).replaceAll("[\\[\\] ]", ""));
  }

  static double[] of(ChildJvm child) {
    // ChildJvm turns the optimising compiler off, which would not be a user's JVM.
    String output = child.options("-XX:TieredStopAtLevel=4").run();
    String line = output.substring(output.indexOf(PREFIX) + PREFIX.length()).split("\\R")[0];
    return Arrays.stream(line.split(",")).mapToDouble(Double::parseDouble).toArray();
  }

  static void head(String... titles) {
    System.out.println("\n| " + String.join(" | ", titles) + " |");
    System.out.println("|" + String.join("|", titles).replaceAll("[^|]+", "---") + "|");
  }

  static void row(String format, Object... values) {
    System.out.println("| " + String.format(Locale.ROOT, format, values) + " |");
  }

  /** A line of Linux's process status: VmRSS now, or its peak VmHWM. */
  static double megabytes(String field) {
    try {
      String line =
          Files.readAllLines(Paths.get("/proc/self/status")).stream()
              .filter(each -> each.startsWith(field))
              .findFirst()
              .get();
      return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    } catch (IOException notLinux) {
      throw new UncheckedIOException(notLinux);
    }
  }
}
