package dev.ferroblas.status;

/** One of netlib's APIs or of MLlib's replaceable loops, and whether ferroblas serves it. */
public final class Part {
  /** Not for programs to use. */
  public static final String NOT_REGISTERED = "the jar is there, but nothing has registered it";

  private final String name;
  private final boolean served;
  private final String state;
  private final String remedy;

  private Part(String name, boolean served, String state, String remedy) {
    this.name = name;
    this.served = served;
    this.state = state;
    this.remedy = remedy;
  }

  /** Not for programs to call. */
  public static Part served(String name, String state) {
    return new Part(name, true, state, null);
  }

  /** Not for programs to call. */
  public static Part unserved(String name, String reason, String remedy) {
    return new Part(name, false, reason, remedy);
  }

  /**
   * An API's class, such as {@code dev.ludovic.netlib.blas.BLAS}, or a name such as {@code kmeans}.
   */
  public String name() {
    return name;
  }

  public boolean isServed() {
    return served;
  }

  /** In words. If it is not served, the reason. */
  public String state() {
    return state;
  }

  /** What to do about it; null if it is served, or nothing can be done. */
  public String remedy() {
    return remedy;
  }

  @Override
  public String toString() {
    return name
        + ": "
        + (served ? "" : "not served: ")
        + state
        + (remedy == null ? "" : ". Remedy: " + remedy);
  }
}
