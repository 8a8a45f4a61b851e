package dev.ferroblas.load;

import dev.ferroblas.layout.Codes;

/** A library or backend cannot be had; the message names the path and the cause. */
public final class UnavailableException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String remedy;
  private final int code;

  public UnavailableException(String reason) {
    this(reason, null);
  }

  public UnavailableException(String reason, String remedy) {
    super(reason);
    this.remedy = remedy;
    this.code = Codes.REFUSED_OTHERWISE;
  }

  /** Native code throws this form when it refuses a library. */
  public UnavailableException(String reason, int code) {
    super(reason);
    this.remedy = null;
    this.code = code;
  }

  /** One of the {@code REFUSED} codes. */
  public int code() {
    return code;
  }

  /** What the user can do about it, or null. */
  public String remedy() {
    return remedy;
  }
}
