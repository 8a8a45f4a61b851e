package dev.ferroblas.mllib.rows;

import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import scala.Option;

/** Runs each test as a task of Spark's, without a session. */
public final class InTask implements BeforeEachCallback, AfterEachCallback {
  @Override
  public void beforeEach(ExtensionContext test) {
    TaskContext$.MODULE$.setTaskContext(TaskContext$.MODULE$.empty());
  }

  @Override
  public void afterEach(ExtensionContext test) {
    end();
  }

  /** Throws if sums are pending. */
  static void end() {
    TaskContext task = TaskContext.get();
    TaskContext$.MODULE$.unset();
    if (task != null) {
      task.markTaskCompleted(Option.empty());
    }
  }
}
