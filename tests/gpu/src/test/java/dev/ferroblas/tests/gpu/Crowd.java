package dev.ferroblas.tests.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * A program in which many threads check every routine at once. They have {@code small} stacks or
 * are {@code virtual}, as the argument says, and one of them makes the JVM's first call.
 */
final class Crowd {
  static final int THREADS = 48;

  private static final int STACK_BYTES = 200 << 10;

  private Crowd() {}

  public static void main(String[] args) throws Exception {
    // F2J is not thread-safe, so the right answers come first.
    List<Problem> problems = new ArrayList<>();
    for (String name : Routines.atOrder(Routines.ALL, 24)) {
      problems.add(new Problem(name));
    }
    Callable<Object> checkAll = Executors.callable(() -> problems.forEach(Problem::check));
    ExecutorService threads = threads(args[0]);
    for (Future<Object> end : threads.invokeAll(Collections.nCopies(THREADS, checkAll))) {
      end.get();
    }
    threads.shutdown();
    System.out.println(Workload.gpuCalls() + " calls on gpu");
  }

  private static ExecutorService threads(String kind) throws ReflectiveOperationException {
    if (kind.equals("virtual")) {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }
    return Executors.newFixedThreadPool(THREADS, task -> new Thread(null, task, kind, STACK_BYTES));
  }
}
