package dev.ferroblas.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns a folder's {@code results.json} into {@code results.md} and {@code calls.csv}. */
public final class Report {
  static final String INPUT = "results.json";

  private Report() {}

  public static void main(String[] args) throws IOException {
    write(Paths.get(args[0]));
  }

  static void write(Path folder) throws IOException {
    Timings timings;
    try (Reader json = Files.newBufferedReader(folder.resolve(INPUT))) {
      timings = new Timings(json);
    }
    String markdown = markdown(timings);
    Files.write(folder.resolve("results.md"), markdown.getBytes(UTF_8));
    Files.write(folder.resolve("calls.csv"), csv(timings));
    System.out.println("\n" + markdown + "\nThis table and its chart are in " + folder);
  }

  static String markdown(Timings timings) {
    StringBuilder text = new StringBuilder();
    text.append(format("Nanoseconds a call, one thread, JDK %s, best iteration.", timings.jdk));
    text.append(" Ratio: the best peer's time over ferroblas's.\n\n| Call |");
    timings.providers.forEach(provider -> text.append(format(" %s |", provider.title)));
    text.append(" Best peer | Ratio |\n|---|");
    timings.providers.forEach(provider -> text.append("--:|"));
    text.append("---|--:|\n");
    Map<String, Double> ratios = timings.ratios(Provider.FERROBLAS);
    timings.byCall.forEach(
        (call, times) -> {
          List<String> cells = new ArrayList<>();
          timings.providers.forEach(provider -> cells.add(nanoseconds(times.get(provider))));
          cells.add(timings.bestPeer(call).map(peer -> peer.title).orElse("-"));
          cells.add(ratios.containsKey(call) ? format("%.2f", ratios.get(call)) : "-");
          text.append(format("| %s | %s |\n", call, String.join(" | ", cells)));
        });
    text.append('\n');
    for (Provider provider : Provider.values()) {
      if (!provider.isPeer()) {
        text.append(summary(provider, timings.ratios(provider)));
      } else if (!timings.providers.contains(provider)) {
        text.append(format("- **Not measured: %s.**\n", provider.title));
      }
    }
    return text.toString();
  }

  static List<String> csv(Timings timings) {
    List<String> lines = new ArrayList<>();
    lines.add(timings.csvHeader() + ",best_peer,over_best_peer");
    Map<String, Double> ratios = timings.ratios(Provider.FERROBLAS);
    for (String call : timings.byCall.keySet()) {
      String peer = timings.bestPeer(call).map(best -> best.title).orElse("");
      String ratio = ratios.containsKey(call) ? format("%.2f", ratios.get(call)) : "";
      lines.add(String.join(",", timings.csvRow(call), peer, ratio));
    }
    return lines;
  }

  private static String summary(Provider ours, Map<String, Double> ratios) {
    if (ratios.isEmpty()) {
      return "";
    }
    Map.Entry<String, Double> worst =
        Collections.min(ratios.entrySet(), Map.Entry.comparingByValue());
    return format(
        "- %s: geometric mean %.2f over %d calls; worst %.2f, on %s.\n",
        ours.title, geometricMean(ratios), ratios.size(), worst.getValue(), worst.getKey());
  }

  static double geometricMean(Map<String, Double> ratios) {
    return Math.exp(ratios.values().stream().mapToDouble(Math::log).sum() / ratios.size());
  }

  private static String nanoseconds(Double time) {
    return time == null ? "failed" : format(time < 100 ? "%.1f" : "%,.0f", time);
  }

  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
