package dev.ferroblas.mllib;

import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;

/** A value for each running task. It is dropped when the task ends, however that happens. */
abstract class TaskLocal<T> {
  private final ThreadLocal<Entry> entries = new ThreadLocal<>();

  abstract T create();

  /**
   * Whether the value holds part of the task's result. If so, the task fails rather than drop it.
   */
  boolean holdsResults(T value) {
    return false;
  }

  /** Called once, when the value's task ends. */
  void release(T value) {}

  /** Null outside a task. */
  final T get() {
    TaskContext task = TaskContext.get();
    if (task == null) {
      return null;
    }
    Entry entry = entries.get();
    if (entry == null || entry.task != task) {
      entry = new Entry(task);
      entries.set(entry);
      task.addTaskFailureListener(entry);
      task.addTaskCompletionListener(entry);
    }
    return entry.value;
  }

  /** The listener may run on another thread than the one that made the value. */
  private final class Entry implements TaskCompletionListener, TaskFailureListener {
    private TaskContext task;
    private T value = create();

    Entry(TaskContext task) {
      this.task = task;
    }

    @Override
    public void onTaskFailure(TaskContext failed, Throwable cause) {
      drop();
    }

    @Override
    public void onTaskCompletion(TaskContext ended) {
      T last = drop();
      if (last != null && holdsResults(last)) {
        throw new IllegalStateException(
            "ferroblas still holds a part of this task's result; set ferroblas.mllib=off");
      }
    }

    private T drop() {
      T last = value;
      task = null;
      value = null;
      if (last != null) {
        release(last);
      }
      return last;
    }
  }
}
