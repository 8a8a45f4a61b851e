package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.Type;

/** A place in a class, and the code that takes over there. */
public final class Hook {
  static final String LAMBDA = "$anonfun$";

  private static final String OBJECT = "java/lang/Object";

  /** What the linker is told. */
  public final String name;

  /** The class's internal name. */
  public final String type;

  /** The method's name in the source. */
  public final String method;

  /** Whether a class without the place is fine. */
  public final boolean isOptional;

  /** The call to replace, such as {@code java/util/List.add}; empty for the whole method. */
  public final String call;

  /** That of a static method which does the same, with {@code Object} for any reference. */
  public final String descriptor;

  /** Null unless the place is in the method's lambdas. */
  private final String lambdaPrefix;

  public Hook(
      String name,
      String type,
      String method,
      boolean isInLambda,
      String call,
      String descriptor,
      boolean isOptional) {
    this.name = name;
    this.type = type;
    this.method = method;
    this.call = call;
    this.descriptor = descriptor;
    this.isOptional = isOptional;
    lambdaPrefix = isInLambda ? LAMBDA + method + "$" : null;
  }

  /** Scala compiles a private {@code sort} to {@code a$B$$sort} if another class calls it. */
  boolean isIn(String compiledName) {
    if (lambdaPrefix != null) {
      return compiledName.startsWith(lambdaPrefix)
          && compiledName.indexOf('$', lambdaPrefix.length()) < 0;
    }
    int start = compiledName.length() - method.length();
    return compiledName.endsWith(method)
        && (start == 0 || compiledName.startsWith("$$", start - 2));
  }

  /**
   * Whether the hook can stand for a static method with that descriptor. A receiver is not
   * compared, since that would take the hierarchy of classes; the build checks it.
   */
  boolean fits(String site, boolean hasReceiver) {
    Type[] given = Type.getArgumentTypes(site);
    Type[] taken = Type.getArgumentTypes(descriptor);
    boolean fits =
        given.length == taken.length
            && covers(Type.getReturnType(descriptor), Type.getReturnType(site));
    for (int i = hasReceiver ? 1 : 0; fits && i < given.length; i++) {
      fits = covers(taken[i], given[i]);
    }
    return fits;
  }

  /** Scala 2.13 compiles {@code Seq} to a subtype of the one that 2.12 does. */
  private static boolean covers(Type hooks, Type sites) {
    String name = hooks.getSort() == Type.OBJECT ? hooks.getInternalName() : "";
    return hooks.equals(sites)
        || name.equals(OBJECT) && sites.getSort() >= Type.ARRAY
        || name.equals("scala/collection/Seq")
            && sites.getDescriptor().equals("Lscala/collection/immutable/Seq;");
  }

  /** All that decides how a class is edited. */
  @Override
  public String toString() {
    return name
        + descriptor
        + (call.isEmpty() ? " around " : " at the call of " + call + " in ")
        + (lambdaPrefix == null ? "" : "a lambda of ")
        + type
        + "."
        + method;
  }
}
