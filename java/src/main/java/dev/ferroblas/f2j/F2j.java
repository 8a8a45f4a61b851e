package dev.ferroblas.f2j;

/** The entrance to the F2J code. Nothing is loaded before the first call. */
public final class F2j {
  private F2j() {}

  /** LAPACK's routines that keep nothing between calls; safe on any number of threads. */
  public static F2jLapack lapack() {
    return Shared.get().lapack();
  }

  /** ARPACK's routines that keep nothing between calls; safe on any number of threads. */
  public static F2jArpack arpack() {
    return Shared.get().arpack();
  }

  /**
   * The state of the solve that works in {@code array} from {@code offset} on. The caller must
   * {@link F2jSolve#leave} it after one call.
   *
   * @param starts whether this call begins a solve, which replaces any unfinished one there
   * @throws IllegalStateException if the call continues a solve that is not under way
   */
  public static F2jSolve resume(Object array, int offset, boolean starts) {
    return Shared.get().solves.resume(array, offset, starts);
  }

  /** Built under a lock, not in a class initialiser, so that a failure repeats with its cause. */
  private static final class Shared {
    private static volatile Shared instance;

    private final F2jLoader loader = F2jLoader.shared();
    private final Solves solves = new Solves(loader);

    private Shared() {
      // These fill static fields at their first call, and a second thread would see half of them.
      lapack().dlamch("E");
      lapack().slamch("E");
    }

    static Shared get() {
      Shared shared = instance;
      return shared != null ? shared : create();
    }

    private static synchronized Shared create() {
      if (instance == null) {
        instance = new Shared();
      }
      return instance;
    }

    F2jLapack lapack() {
      return loader.lapack();
    }

    F2jArpack arpack() {
      return loader.arpack();
    }
  }
}
