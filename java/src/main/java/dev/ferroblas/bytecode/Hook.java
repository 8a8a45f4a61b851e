package dev.ferroblas.bytecode;

import java.util.regex.Pattern;

/** A place in a class, and the name of the code that takes over there. */
public final class Hook {
  final String name;

  /** Matches a method's name and descriptor together. */
  final Pattern method;

  /** Null if the whole method is replaced. */
  final String call;

  /** Whether a class without the place is fine. */
  final boolean isOptional;

  private Hook(String name, String method, String call, boolean isOptional) {
    this.isOptional = isOptional;
    this.name = name;
    this.method = Pattern.compile(method);
    this.call = call;
  }

  /** Replaces the body of each matching method. */
  public static Hook around(String method, String name) {
    return new Hook(name, method, null, false);
  }

  /**
   * Replaces the virtual calls of {@code call}, such as {@code java/util/List.add}, in them. With
   * {@code <init>} for a name, it replaces each {@code new}, whose arguments must not branch.
   */
  public static Hook atCall(String method, String call, String name) {
    return new Hook(name, method, call, false);
  }

  /** As {@link #atCall}, for a call that only some releases make. */
  public static Hook atAnyCall(String method, String call, String name) {
    return new Hook(name, method, call, true);
  }

  /** All that decides how a class is edited. */
  @Override
  public String toString() {
    return name + " in " + method + " at " + call;
  }
}
