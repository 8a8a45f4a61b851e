package dev.ferroblas.register;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * Serves a netlib in a child loader that nothing registered with. It asks its parent for {@code
 * InstanceBuilder} and gets the one in our jar.
 *
 * <p>That class cannot load netlib's types, and so cannot cast to the one that it must return. But
 * it can pass on the result of a method that is declared to return it: one of {@link Casts}, which
 * is implemented in a loader below the child.
 */
public final class ChildNetlib {
  private static final String CASTS = "dev.ferroblas.register.ChildCasts";

  /** By the type's name: Java links a builder to only one living class of that name. */
  private static final Map<String, Reference<Casts>> SERVED = new ConcurrentHashMap<>();

  /** Ties each value of {@link #SERVED} to its type, so that it goes when the child does. */
  private static final ClassValue<AtomicReference<Casts>> OWNERS =
      new ClassValue<AtomicReference<Casts>>() {
        @Override
        protected AtomicReference<Casts> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private ChildNetlib() {}

  /** What {@link #serveCaller} gave for this type; null if nothing, or if that child is gone. */
  public static Casts known(String typeName) {
    Reference<Casts> served = SERVED.get(typeName);
    return served == null ? null : served.get();
  }

  /**
   * The instance that {@code chooser} gives for the type whose {@code getInstance()} is running.
   */
  public static Casts serveCaller(String typeName, Function<Class<?>, Object> chooser) {
    try {
      Class<?> type = Callers.named(typeName);
      Object casts =
          new CopyLoader(type.getClassLoader(), CASTS)
              .loadClass(CASTS)
              .getConstructor(Object.class)
              .newInstance(chooser.apply(type));
      AtomicReference<Casts> owner = OWNERS.get(type);
      owner.compareAndSet(null, (Casts) casts);
      SERVED.put(typeName, new WeakReference<>(owner.get()));
      return owner.get();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("ferroblas cannot serve a child loader's " + typeName, e);
    }
  }
}
