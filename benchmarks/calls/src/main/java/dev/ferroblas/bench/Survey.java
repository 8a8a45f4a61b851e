package dev.ferroblas.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Times every routine that Spark, Breeze or MTJ calls, on shapes drawn from a seed. Each provider
 * has one JVM. They take turns at each routine, so that a drift in the machine's speed cancels, and
 * later passes give each another chance of a quiet moment and of new addresses for its arrays.
 */
public final class Survey {
  /** F2J would take up to a minute for a call that takes a library this long. */
  private static final double TOO_LONG_FOR_JAVA_NANOS = 20_000_000;

  private final Map<Provider, TimingJvm> jvms = new EnumMap<>(Provider.class);
  private final Timings timings = new Timings(System.getProperty("java.version"));

  private Survey() throws IOException {
    for (Provider provider : Provider.available()) {
      jvms.put(provider, new TimingJvm(provider, 1));
    }
  }

  /** The arguments are {@code survey.txt} and the folder for the results. */
  public static void main(String[] args) throws IOException {
    long seed = Draws.seed();
    Map<String, List<String>> calls =
        Draws.of(Paths.get(args[0]), seed, Integer.getInteger("bench.draws", 6));
    String only = System.getProperty("bench.routines");
    if (only != null) {
      List<String> wanted = Arrays.asList(only.trim().split("[, ]+"));
      if (!calls.keySet().containsAll(wanted)) {
        throw new IllegalArgumentException(
            "the survey's routines are " + calls.keySet() + ", not all of " + wanted);
      }
      calls.keySet().retainAll(wanted);
    }
    Survey survey = new Survey();
    int passes = Integer.getInteger("bench.rounds", 3);
    for (int pass = 1; pass <= passes; pass++) {
      System.out.println("Survey of seed " + seed + ": pass " + pass + " of " + passes);
      survey.time(calls, pass);
    }
    // One disturbed provider makes a miss as often as slow code does. All get the same further
    // passes.
    Set<String> misses = new SurveyReport(survey.timings, seed).misses();
    System.out.println("Timing " + misses.size() + " calls below their targets again");
    calls.values().forEach(ofRoutine -> ofRoutine.retainAll(misses));
    for (int pass = passes + 1; pass <= 3 * passes; pass++) {
      survey.time(calls, pass);
    }
    for (TimingJvm jvm : survey.jvms.values()) {
      jvm.verify();
    }
    new SurveyReport(survey.timings, seed).write(Files.createDirectories(Paths.get(args[1])));
  }

  private void time(Map<String, List<String>> calls, int pass) throws IOException {
    for (Map.Entry<String, List<String>> routine : calls.entrySet()) {
      time(routine.getKey(), routine.getValue(), pass);
    }
  }

  private void time(String routine, List<String> calls, int pass) throws IOException {
    List<Provider> librariesFirst = new ArrayList<>(jvms.keySet());
    librariesFirst.sort((one, other) -> Boolean.compare(other.isNativePeer(), one.isNativePeer()));
    for (Provider provider : librariesFirst) {
      List<String> wanted =
          calls.stream()
              .distinct()
              .filter(call -> provider.hasOwn(routine) && isInTheRace(provider, call, pass))
              .collect(Collectors.toList());
      double[] times = jvms.get(provider).time(wanted);
      for (int i = 0; i < times.length; i++) {
        timings.add(wanted.get(i), provider, times[i]);
      }
    }
  }

  /** Java gets two passes whatever its time, since the JIT may not have finished in the first. */
  private boolean isInTheRace(Provider provider, String call, int pass) {
    Map<Provider, Double> times = timings.byCall.get(call);
    if (!provider.isPeer() || times == null || !timings.bestPeer(call).isPresent()) {
      return true;
    }
    double best = times.get(timings.bestPeer(call).get());
    if (provider.isNativePeer()) {
      return times.getOrDefault(provider, 0.0) < Provider.OUT_OF_THE_RACE * best;
    }
    double nearest = Math.max(best, times.getOrDefault(Provider.FERROBLAS, 0.0));
    return best < TOO_LONG_FOR_JAVA_NANOS
        && (pass <= 2
            || times.getOrDefault(provider, 0.0) < 2 * Provider.OUT_OF_THE_RACE * nearest);
  }
}
