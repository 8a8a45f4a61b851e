package dev.ferroblas.bench;

import dev.ferroblas.backend.Backend;
import dev.ferroblas.backend.Backends;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Answers each line of comma-separated calls with a line of their best times on one provider. A JMH
 * fork for each of thousands of timings would take an hour.
 */
public final class Stopwatch {
  static final String VERIFY = "verify";
  static final String KERNEL = "kernel";
  static final String LONG = "long ";

  private static final long FIRST_WARM_UP_NANOS = 150_000_000;
  private static final long WARM_UP_NANOS = 20_000_000;
  private static final long BATCH_NANOS = 300_000;
  private static final int BATCHES = 8;

  /** A call is repeated only until it has had this long. */
  private static final long ENOUGH_NANOS = 30_000_000;

  private Stopwatch() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Provider provider = Provider.named(args[0]);
    keepCallsOutOfLine();
    Set<String> warmed = new HashSet<>();
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.equals(VERIFY)) {
        provider.verify();
        System.out.println();
        continue;
      }
      if (line.equals(KERNEL)) {
        System.out.println(describe(Backends.selection().backend()));
        continue;
      }
      if (line.startsWith(LONG)) {
        CallShape call = new CallShape(line.substring(LONG.length()));
        System.out.println(measureLong(provider.workload(call)));
        continue;
      }
      List<Workload> workloads = new ArrayList<>();
      for (String call : line.split(",")) {
        workloads.add(provider.workload(new CallShape(call)));
      }
      long warmUp = warmed.add(line.split(" ")[0]) ? FIRST_WARM_UP_NANOS : WARM_UP_NANOS;
      System.out.println(
          Arrays.stream(measure(workloads, warmUp))
              .mapToObj(Double::toString)
              .collect(Collectors.joining(",")));
    }
  }

  /** MKL does not name its kernel, but each of its kernels is a file that it loads. */
  private static String describe(Backend backend) throws IOException {
    String maps = String.join("\n", Files.readAllLines(Paths.get("/proc/self/maps")));
    Matcher file = Pattern.compile("libmkl_(def|mc3|avx\\w*)").matcher(maps);
    String kernel = file.find() ? file.group() : backend.cpuKernel();
    return "version " + backend.version() + ", CPU kernel " + kernel;
  }

  /** The JIT would otherwise inline the first routine into the timing loop, and hoist its work. */
  private static void keepCallsOutOfLine() {
    Runnable[] others = {() -> {}, () -> {}, () -> {}, () -> {}};
    for (int i = 0; i < 20_000; i++) {
      time(others[i % others.length], 20);
    }
  }

  private static double[] measure(List<Workload> workloads, long warmUp) {
    double[] best = workloads.stream().mapToDouble(workload -> time(workload.call, 1)).toArray();
    // The first call loads classes and libraries, so it does not show how long the others take.
    best[0] = Math.min(best[0], time(workloads.get(0).call, 1));
    for (long start = System.nanoTime(); System.nanoTime() - start < warmUp; ) {
      for (int i = 0; i < best.length; i++) {
        if (i == 0 || best[i] < 10 * BATCH_NANOS) {
          best[i] = Math.min(best[i], batch(workloads.get(i), best[i]));
        }
      }
    }
    for (int batch = 0; batch < BATCHES; batch++) {
      for (int i = 0; i < best.length; i++) {
        if (batch * best[i] < ENOUGH_NANOS && best[i] < 10 * ENOUGH_NANOS) {
          best[i] = Math.min(best[i], batch(workloads.get(i), best[i]));
        }
      }
    }
    workloads.forEach(workload -> workload.check.run());
    return best;
  }

  /**
   * The best of at least two calls, or one very long one, without the time that restoring their
   * input takes.
   */
  private static double measureLong(Workload workload) {
    double best = Double.POSITIVE_INFINITY;
    long start = System.nanoTime();
    for (int run = 0; System.nanoTime() - start < (run < 2 ? 50 : 8) * ENOUGH_NANOS; run++) {
      Workload.restoringNanos = 0;
      best = Math.min(best, time(workload.call, 1) - Workload.restoringNanos);
    }
    workload.check.run();
    return best;
  }

  private static double batch(Workload workload, double estimate) {
    return time(workload.call, (int) Math.max(1, BATCH_NANOS / Math.max(1, estimate)));
  }

  private static double time(Runnable call, int repeats) {
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      call.run();
    }
    return (double) (System.nanoTime() - start) / repeats;
  }
}
