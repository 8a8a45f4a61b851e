package dev.ferroblas.load;

/** A library or backend cannot be had; the message names the path and the cause. */
public final class UnavailableException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String remedy;

  /** Native code throws this form. */
  public UnavailableException(String reason) {
    this(reason, null);
  }

  public UnavailableException(String reason, String remedy) {
    super(reason);
    this.remedy = remedy;
  }

  /** What the user can do about it, or null. */
  public String remedy() {
    return remedy;
  }
}
