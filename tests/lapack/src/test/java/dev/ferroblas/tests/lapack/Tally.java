package dev.ferroblas.tests.lapack;

import dev.ferroblas.stats.Tier;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/** The tests that programs ran, and the calls that ferroblas served meanwhile. */
final class Tally {
  long tests;
  final Map<KnownFailure, Integer> tolerated = new EnumMap<>(KnownFailure.class);

  private final Map<Tier, Map<String, Long>> calls = new EnumMap<>(Tier.class);

  void addCalls(String routine, Tier tier, long count) {
    callsOn(tier).merge(routine, count, Long::sum);
  }

  void add(Tally other) {
    tests += other.tests;
    other.tolerated.forEach((failure, count) -> tolerated.merge(failure, count, Integer::sum));
    other.calls.forEach((tier, counts) -> counts.forEach((name, n) -> addCalls(name, tier, n)));
  }

  /** By routine. */
  Map<String, Long> callsOn(Tier tier) {
    return calls.computeIfAbsent(tier, absent -> new TreeMap<>());
  }

  long calls() {
    return calls.keySet().stream().mapToLong(this::calls).sum();
  }

  private long calls(Tier tier) {
    return callsOn(tier).values().stream().mapToLong(Long::longValue).sum();
  }

  @Override
  public String toString() {
    long kernelCalls = calls(Tier.KERNEL);
    return String.format(
        "%,d tests; %,d calls, of which %,d on %d kernels; known failures %s",
        tests, calls(), kernelCalls, callsOn(Tier.KERNEL).size(), tolerated);
  }
}
