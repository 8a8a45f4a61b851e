package dev.ferroblas.call;

/** An illegal flag, size or index. It is thrown before any array is changed. */
public final class RefusedArgumentException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final String routine;
  private final int position;

  RefusedArgumentException(Routine routine, int position, String name, String complaint) {
    super(routine.name() + ": argument " + position + " (" + name + ") " + complaint);
    this.routine = routine.name();
    this.position = position;
  }

  /** LAPACK's code for this refusal, unless it comes from some call inside {@code caller}. */
  public int infoFor(Routine caller, int otherwise) {
    return caller.name().equals(routine) ? -position : otherwise;
  }
}
