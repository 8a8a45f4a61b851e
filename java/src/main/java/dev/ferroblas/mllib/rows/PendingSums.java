package dev.ferroblas.mllib.rows;

/**
 * A {@link TaskLocal} value that holds back a part of an aggregate until a hook on the merge adds
 * it. Spark's {@code treeAggregate} merges within the task, before the result is serialised. If a
 * task ends with sums pending all the same, it fails rather than drop them.
 */
public interface PendingSums {
  boolean arePending();
}
