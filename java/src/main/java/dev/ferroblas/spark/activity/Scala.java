package dev.ferroblas.spark.activity;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import scala.collection.Iterator;

/** Calls methods that return a {@code Seq}, which is another class in Scala 2.13 than in 2.12. */
public final class Scala {
  private Scala() {}

  /** The elements of the sequence that the method of that name returns. */
  public static <T> List<T> list(Object owner, String method, Class<T> type) {
    List<T> all = new ArrayList<>();
    try {
      Object sequence = owner.getClass().getMethod(method).invoke(owner);
      for (Iterator<?> each = ((scala.collection.Iterable<?>) sequence).iterator();
          each.hasNext(); ) {
        all.add(type.cast(each.next()));
      }
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(e.getCause().getMessage(), e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot call " + method + " of " + owner.getClass(), e);
    }
    return all;
  }
}
