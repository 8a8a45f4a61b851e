package dev.ferroblas.backend;

import dev.ferroblas.config.Settings;
import dev.ferroblas.load.Platform;
import dev.ferroblas.load.UnavailableException;
import dev.ferroblas.log.Log;
import java.util.Arrays;
import java.util.List;

/** Hands the generated routines their native code, choosing the backend at the first call. */
public final class Backends {
  private static volatile Selection selection;

  private Backends() {}

  /**
   * Reads the settings, chooses a backend and logs it, once.
   *
   * @throws IllegalStateException every time, if the settings are strict and cannot be met
   */
  public static void start() {
    selection().throwIfRefused();
  }

  /** Whether the settings are fixed. Loads nothing. */
  public static boolean started() {
    return selection != null;
  }

  /** What serves large calls. Loads it, since only that proves that it can. */
  public static String name() {
    return selection().serving().name();
  }

  /** What {@link #name} would say, or null if it would have to load something or would throw. */
  public static String nameIfKnown() {
    Backend backend = selection == null ? null : selection.backendIfKnown();
    return backend == null ? null : selection.serving().name();
  }

  /** False if the chosen library takes one call at a time. Never unpacks. */
  public static boolean threadSafe() {
    Backend backend = selection().backendIfKnown();
    return backend == null || backend.threadSafe();
  }

  /** What native code has so far done to the whole process, a line each. */
  public static List<String> processEffects() {
    return Arrays.asList(selection().hasNativeCode() ? Natives.processEffects() : new String[0]);
  }

  /** That of our kernels, which must be loaded. Remarks may follow its name. */
  public static String instructionSet() {
    return Natives.instructionSet();
  }

  /** The binding of our kernel for small sizes, or 0. */
  public static long kernel(String routine) {
    start();
    return selection.hasNativeCode() ? Natives.kernel(routine) : 0;
  }

  /**
   * The binding for large sizes, or 0 if Java must serve them.
   *
   * @param lapackSince 0, or the first LAPACK with this signature: 30500 for 3.5.0
   */
  public static long library(String routine, int lapackSince) {
    Backend backend = selection().backend();
    long binding = backend.bind(routine, lapackSince);
    if (binding == 0 && backend instanceof LibraryBackend) {
      return substitute(backend, routine, lapackSince);
    }
    return binding;
  }

  /** The choice and its reasons. Unlike {@link #start}, never throws. */
  public static Selection selection() {
    if (selection == null) {
      synchronized (Backends.class) {
        if (selection == null) {
          Settings settings = Settings.current();
          selection = new Selection(settings, new Catalog(settings, Platform.current()));
          selection.announce();
        }
      }
    }
    return selection;
  }

  private static long substitute(Backend lacking, String routine, int lapackSince) {
    String substitute = "the bundled OpenBLAS";
    long binding = bindBundled(routine, lapackSince);
    if (binding == 0) {
      binding = Natives.builtin(routine);
      substitute = binding != 0 ? "builtin" : "Java";
    }
    String lack = lacking.name() + " (" + lacking.location() + ") has no usable " + routine;
    Log.debug(lack + "; using " + substitute);
    Log.warnOnce(
        "routines served by " + substitute,
        lack + "; using " + substitute + " for it. ferroblas.log=debug lists any others.");
    return binding;
  }

  /** Why a partial kernel has returned this negative status, in words. */
  public static String declineCause(int status) {
    return Natives.declineCause(status);
  }

  private static long bindBundled(String routine, int lapackSince) {
    Catalog catalog = selection.catalog();
    try {
      return catalog.hasBundled() ? catalog.bundled().bind(routine, lapackSince) : 0;
    } catch (UnavailableException e) {
      if (!String.join("", selection.shortfalls()).contains(e.getMessage())) {
        Log.warnOnce("bundled", "the bundled OpenBLAS cannot be used: " + e.getMessage());
      }
      return 0;
    }
  }
}
