package dev.ferroblas.mllib.rows;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;

/** A value for each running task. It is dropped when the task ends, however that happens. */
public final class TaskLocal<T> {
  private final ThreadLocal<Entry> entries = new ThreadLocal<>();
  private final Supplier<T> create;
  private final Consumer<T> release;

  public TaskLocal(Supplier<T> create) {
    this(create, value -> {});
  }

  /** The second is called once, when the value's task ends. */
  public TaskLocal(Supplier<T> create, Consumer<T> release) {
    this.create = create;
    this.release = release;
  }

  /** Null outside a task. */
  public T get() {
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
    private T value = create.get();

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
      if (last instanceof PendingSums && ((PendingSums) last).arePending()) {
        throw new IllegalStateException(
            "ferroblas still holds a part of this task's result; set ferroblas.mllib=off");
      }
    }

    private T drop() {
      T last = value;
      task = null;
      value = null;
      if (last != null) {
        release.accept(last);
      }
      return last;
    }
  }
}
