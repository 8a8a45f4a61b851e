package dev.ferroblas.spark.activity;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A map that keeps only its latest entries, so that no application or log is too long for it. */
@SuppressWarnings("serial")
final class Recent<K, V> extends LinkedHashMap<K, V> {
  /** As many as the stages that Spark's own UI keeps by default. */
  static final int USUAL = 1000;

  private final int most;
  private final Consumer<V> dropped;

  Recent(int most) {
    this(most, value -> {});
  }

  Recent(int most, Consumer<V> dropped) {
    this.most = most;
    this.dropped = dropped;
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    if (size() > most) {
      dropped.accept(eldest.getValue());
    }
    return size() > most;
  }
}
