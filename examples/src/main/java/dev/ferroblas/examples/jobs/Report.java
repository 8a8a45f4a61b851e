package dev.ferroblas.examples.jobs;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** What an application tells the process that launched it, through a properties file. */
public final class Report {
  private final Properties facts = new Properties();

  /** Reads what {@link #write} wrote. */
  public static Report read(Path file) throws IOException {
    Report report = new Report();
    try (Reader reader = Files.newBufferedReader(file)) {
      report.facts.load(reader);
    }
    return report;
  }

  /** Replaces the file. */
  public void write(Path file) throws IOException {
    try (Writer writer = Files.newBufferedWriter(file)) {
      facts.store(writer, null);
    }
  }

  /** Records a fact as text. */
  public void put(String key, Object value) {
    facts.setProperty(key, value.toString());
  }

  /** Records several facts. */
  public void putAll(Map<String, ?> more) {
    more.forEach(this::put);
  }

  /** Records a fact that is a list of numbers, without rounding them. */
  public void putNumbers(String key, double[] numbers) {
    put(key, Arrays.stream(numbers).mapToObj(Double::toString).collect(Collectors.joining(" ")));
  }

  /** Records counts from {@link NetlibInUse#calls} for {@link #calls} to look up. */
  public void putCalls(Object scope, Map<String, Long> calls) {
    calls.forEach((kind, count) -> put(scope + ".calls." + kind, count));
  }

  void putRun(Job job, double seconds, double[] result) {
    put(job + ".seconds", seconds);
    putNumbers(job + ".result", result);
  }

  /** A fact that must be there. */
  public String get(String key) {
    String value = facts.getProperty(key);
    if (value == null) {
      throw new IllegalStateException("the application did not report " + key);
    }
    return value;
  }

  /** Whether the fact is there. */
  public boolean has(String key) {
    return facts.containsKey(key);
  }

  /** The time that the job took, without making its data. */
  public double seconds(Job job) {
    return Double.parseDouble(get(job + ".seconds"));
  }

  /** How many calls of a routine the given tiers served during a job, or in a JVM. */
  public long calls(Object scope, String routine, String... tiers) {
    long calls = 0;
    for (String tier : tiers) {
      calls += Long.parseLong(facts.getProperty(scope + ".calls." + routine + "." + tier, "0"));
    }
    return calls;
  }

  /** The replaced MLlib loops that ran during a job, or in a JVM, as in {@code mllib-als}. */
  public List<String> replacedLoops(Object scope) {
    String prefix = scope + ".calls.";
    return facts.stringPropertyNames().stream()
        .filter(key -> key.startsWith(prefix + "mllib-") && Long.parseLong(get(key)) > 0)
        .map(key -> key.substring(prefix.length(), key.lastIndexOf('.')))
        .distinct()
        .sorted()
        .collect(Collectors.toList());
  }

  /**
   * The largest difference between two results, as a share of the reference's largest element. NaN,
   * which no tolerance admits, if either has a NaN, if the lengths differ or if all are zero.
   */
  public double differenceFrom(Report reference, Object job) {
    double[] actual = numbers(job + ".result");
    double[] expected = reference.numbers(job + ".result");
    if (actual.length != expected.length) {
      return Double.NaN;
    }
    double difference = 0;
    double largest = 0;
    for (int i = 0; i < actual.length; i++) {
      difference = Math.max(difference, Math.abs(actual[i] - expected[i]));
      largest = Math.max(largest, Math.abs(expected[i]));
    }
    return difference / largest;
  }

  /** What {@link #putNumbers} has recorded. */
  public double[] numbers(String key) {
    return Arrays.stream(get(key).split(" "))
        .filter(number -> !number.isEmpty())
        .mapToDouble(Double::parseDouble)
        .toArray();
  }
}
