package dev.ferroblas.backend;

import dev.ferroblas.load.BuildInfo;

/** Our Rust routines, with no outside BLAS. */
final class BuiltinBackend extends Backend {
  BuiltinBackend() {
    super("builtin", BuildInfo.version(), Natives.instructionSet(), "our Rust library");
  }

  @Override
  public boolean isNative() {
    return true;
  }

  @Override
  long bind(String routine, int lapackSince) {
    return Natives.builtin(routine);
  }
}
