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

/**
 * JMH's JSON as nanoseconds by call and provider. A time is that of the best iteration, since what
 * disturbs a short run (other work, late compilation) only ever slows it.
 */
final class Timings {
  final Map<String, Map<Provider, Double>> byCall = new LinkedHashMap<>();
  final Set<Provider> providers = EnumSet.noneOf(Provider.class);
  String jdk = "unknown";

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
      byCall
          .computeIfAbsent(
              parameters.get("call").getAsString(), call -> new EnumMap<>(Provider.class))
          .merge(provider, best, Math::min);
      providers.add(provider);
      jdk = result.get("jdkVersion").getAsString();
    }
  }

  Optional<Provider> bestPeer(String call) {
    Map<Provider, Double> times = byCall.get(call);
    return times.keySet().stream().filter(Provider::isPeer).min(Comparator.comparing(times::get));
  }

  /** How many times faster than the best peer {@code ours} is, on each call that both ran. */
  Map<String, Double> ratios(Provider ours) {
    Map<String, Double> ratios = new LinkedHashMap<>();
    byCall.forEach(
        (call, times) ->
            bestPeer(call)
                .filter(peer -> times.containsKey(ours))
                .ifPresent(peer -> ratios.put(call, times.get(peer) / times.get(ours))));
    return ratios;
  }
}
