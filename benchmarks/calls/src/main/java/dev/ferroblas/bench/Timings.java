package dev.ferroblas.bench;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.Reader;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Nanoseconds by call and provider. A time is that of the best iteration, since what disturbs a
 * short run (other work, late compilation) only ever slows it.
 */
final class Timings {
  final Map<String, Map<Provider, Double>> byCall = new LinkedHashMap<>();
  final Set<Provider> providers = EnumSet.noneOf(Provider.class);
  String jdk = "unknown";

  Timings(String jdk) {
    this.jdk = jdk;
  }

  /** Reads JMH's results. */
  Timings(Reader json) {
    for (JsonElement element : JsonParser.parseReader(json).getAsJsonArray()) {
      JsonObject result = element.getAsJsonObject();
      JsonObject parameters = result.getAsJsonObject("params");
      Provider provider = Provider.named(parameters.get("provider").getAsString());
      double best =
          result
              .getAsJsonObject("primaryMetric")
              .getAsJsonObject("scorePercentiles")
              .get("0.0")
              .getAsDouble();
      add(parameters.get("call").getAsString(), provider, best);
      jdk = result.get("jdkVersion").getAsString();
    }
  }

  void add(String call, Provider provider, double nanoseconds) {
    byCall
        .computeIfAbsent(call, unseen -> new EnumMap<>(Provider.class))
        .merge(provider, nanoseconds, Math::min);
    providers.add(provider);
  }

  Optional<Provider> bestPeer(String call) {
    return bestPeer(call, peer -> true);
  }

  private Optional<Provider> bestPeer(String call, Predicate<Provider> among) {
    Map<Provider, Double> times = byCall.get(call);
    return times.keySet().stream()
        .filter(among.and(Provider::isPeer))
        .min(Comparator.comparing(times::get));
  }

  /** How many times faster than the best peer {@code ours} is, on each call that both ran. */
  Map<String, Double> ratios(Provider ours) {
    return ratios(ours, peer -> true);
  }

  Map<String, Double> ratios(Provider ours, Predicate<Provider> among) {
    Map<String, Double> ratios = new LinkedHashMap<>();
    byCall.forEach(
        (call, times) ->
            bestPeer(call, among)
                .filter(peer -> times.containsKey(ours))
                .ifPresent(peer -> ratios.put(call, times.get(peer) / times.get(ours))));
    return ratios;
  }

  /** The titles of {@link #csvRow}'s cells. */
  String csvHeader() {
    return providers.stream().map(Provider::id).collect(Collectors.joining(",", "call,", ""));
  }

  /** The call and its nanoseconds; a cell is empty where that provider was not timed. */
  String csvRow(String call) {
    return providers.stream()
        .map(byCall.get(call)::get)
        .map(time -> time == null ? "" : Report.format("%.1f", time))
        .collect(Collectors.joining(",", call + ",", ""));
  }
}
