package dev.ferroblas.bench;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times one call on one provider, in a JVM that has seen no other. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 40, timeUnit = TimeUnit.MILLISECONDS)
public class CallBenchmark {
  @Param("ddot 10")
  public String call;

  @Param("ferroblas")
  public String provider;

  private Workload workload;
  private Runnable timed;

  /**
   * New operands for each iteration: where an array lies in its cache lines and pages can double a
   * tiny call's time. The first call loads classes and libraries, which would eat into the warm-up.
   */
  @Setup(Level.Iteration)
  public void prepare() throws ReflectiveOperationException {
    workload = Provider.named(provider).workload(new CallShape(call));
    timed = workload.call;
    timed.run();
  }

  @Benchmark
  public void run() {
    timed.run();
  }

  @TearDown
  public void verify() throws IOException {
    workload.check.run();
    Provider.named(provider).verify();
  }
}
