package dev.ferroblas.mllib.rows;

import org.apache.spark.broadcast.Broadcast;
import scala.reflect.ClassTag$;

/** A broadcast that needs no session. */
@SuppressWarnings("serial")
public final class LocalBroadcast<T> extends Broadcast<T> {
  private final T value;

  public LocalBroadcast(T value) {
    super(0, ClassTag$.MODULE$.apply(value.getClass()));
    this.value = value;
  }

  @Override
  public T getValue() {
    return value;
  }

  @Override
  public void doUnpersist(boolean blocking) {}

  @Override
  public void doDestroy(boolean blocking) {}
}
