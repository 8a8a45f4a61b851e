package dev.ludovic.netlib;

import dev.ferroblas.register.Casts;
import dev.ferroblas.register.ChildNetlib;
import dev.ferroblas.register.Instances;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.logging.LogManager;
import java.util.logging.Logger;

/**
 * Leads from one of netlib's types to the instance that serves it. The build repeats this class in
 * each of netlib's packages. It lives in netlib's loader, so it must work with no other part of
 * ferroblas in sight.
 */
final class FerroblasLink {
  /**
   * The copies of ferroblas that this loader cannot see, the newest first. They and their adapters
   * are held weakly, as netlib may outlive the application that brought them.
   */
  static volatile List<Reference<Function<Class<?>, Object>>> ferroblasLenders =
      Collections.emptyList();

  private static final String WARNER = "dev.ferroblas.link";

  /**
   * A strong reference, since the other packages' links look for this logger to see whether one has
   * warned.
   */
  private static volatile Logger warner;

  private final String typeName;

  /** Null if only a child of this loader has it. */
  private final Class<?> type;

  private volatile Reference<Object> chosen;
  private volatile List<?> lendersAsked;

  /** Keeps {@link #chosen} alive unless it is lent. */
  private volatile Object owned;

  FerroblasLink(String simpleName) {
    typeName = FerroblasLink.class.getName().replace("FerroblasLink", simpleName);
    type = find(typeName);
  }

  /** Whether this loader has the type. If so, use {@link #instance}; if not, {@link #inChild}. */
  boolean seesType() {
    return type != null;
  }

  Object instance() {
    Object known = lendersAsked == ferroblasLenders ? chosen.get() : null;
    return known != null ? known : renew();
  }

  Casts inChild() {
    Casts known = ChildNetlib.known(typeName);
    return known != null ? known : ChildNetlib.serveCaller(typeName, FerroblasLink::choose);
  }

  /** Throws unless ferroblas serves the type, so that netlib-java goes on to its next class. */
  void requireAdapter() {
    if (adapter(type, ferroblasLenders) == null) {
      throw new IllegalStateException("ferroblas does not serve " + typeName);
    }
  }

  private Object renew() {
    List<Reference<Function<Class<?>, Object>>> lenders = ferroblasLenders;
    Object adapter = adapter(type, lenders);
    Object instance = adapter != null ? adapter : new FerroblasStock(type).instance();
    owned = adapter != null && !lenders.isEmpty() ? null : instance;
    chosen = new WeakReference<>(instance);
    lendersAsked = lenders;
    return instance;
  }

  private static Object choose(Class<?> type) {
    Object adapter = adapter(type, Collections.emptyList());
    return adapter != null ? adapter : new FerroblasStock(type).instance();
  }

  /** Null if netlib's own code must serve. */
  private static Object adapter(
      Class<?> type, List<Reference<Function<Class<?>, Object>>> lenders) {
    try {
      if (lenders.isEmpty()) {
        return Instances.adapter(type);
      }
      for (Reference<Function<Class<?>, Object>> reference : lenders) {
        Function<Class<?>, Object> lender = reference.get();
        if (lender != null) {
          return lender.apply(type);
        }
      }
      warnOnce("the class loader that registered it is gone");
    } catch (LinkageError e) {
      warnOnce("a part of it is missing: " + e);
    }
    return null;
  }

  private static void warnOnce(String reason) {
    if (LogManager.getLogManager().getLogger(WARNER) == null) {
      warner = Logger.getLogger(WARNER);
      warner.warning("netlib's own code serves instead of ferroblas, as " + reason);
    }
  }

  private static Class<?> find(String name) {
    try {
      return Class.forName(name, false, FerroblasLink.class.getClassLoader());
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }
}
