package dev.ferroblas.f2j;

import java.util.concurrent.atomic.AtomicBoolean;

/** One solve by reverse communication, with its own copy of the routines' saved variables. */
public final class F2jSolve {
  private final Solves solves;
  private final AtomicBoolean inCall = new AtomicBoolean(true);
  final Solves.Key key;
  final F2jLoader loader;

  F2jSolve(Solves solves, Solves.Key key, F2jLoader loader) {
    this.solves = solves;
    this.key = key;
    this.loader = loader;
  }

  /** LAPACK, with this solve's state. */
  public F2jLapack lapack() {
    return loader.lapack();
  }

  /** ARPACK, with this solve's state. */
  public F2jArpack arpack() {
    return loader.arpack();
  }

  /** Ends one call, and if {@code ended} the solve too. */
  public void leave(boolean ended) {
    if (ended) {
      solves.end(this);
    } else {
      inCall.set(false);
    }
  }

  /** Claims the solve, and makes what its last call wrote visible to this thread. */
  boolean enter() {
    return inCall.compareAndSet(false, true);
  }
}
