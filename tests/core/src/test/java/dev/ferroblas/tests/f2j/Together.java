package dev.ferroblas.tests.f2j;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;

/** Runs a task on several new threads that start at the same moment. */
public final class Together {
  private Together() {}

  /** Returns when all have finished, and throws if one did. Each is told its number. */
  public static void run(int threads, IntConsumer task) {
    Phaser start = new Phaser(threads);
    List<CompletableFuture<Void>> runs = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int number = i;
      runs.add(
          CompletableFuture.runAsync(
              () -> {
                start.arriveAndAwaitAdvance();
                task.accept(number);
              },
              work -> new Thread(work).start()));
    }
    runs.forEach(CompletableFuture::join);
  }
}
