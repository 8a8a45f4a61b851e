package dev.ferroblas.mllib.patch;

import dev.ferroblas.config.MllibSettings;
import dev.ferroblas.environment.Source;
import dev.ferroblas.log.Log;
import dev.ferroblas.status.Part;
import java.io.IOException;

/**
 * Installs the replacements on a thread of its own, beside Spark's start-up. That takes some tenths
 * of a second of processor time.
 */
public final class Mllib implements Runnable {
  private static final String NEIGHBOUR = "org.apache.spark.mllib.linalg.Vector";

  private static volatile Thread installing;
  private static boolean started;

  private Mllib() {}

  /** Does nothing where there is no MLlib, or the second time. Never logs. */
  public static synchronized void startInstalling() {
    if (started || !isPresent()) {
      return;
    }
    started = true;
    if (MllibSettings.isOn(Source.system())) {
      Thread thread = new Thread(new Mllib(), "ferroblas-mllib");
      thread.setDaemon(true);
      try {
        thread.start();
        installing = thread;
      } catch (OutOfMemoryError noThread) {
        giveUp(noThread);
      }
    }
  }

  static boolean isPresent() {
    ClassLoader ours = Mllib.class.getClassLoader();
    return ours != null && ours.getResource(NEIGHBOUR.replace('.', '/') + ".class") != null;
  }

  /** A class from MLlib's jar that has no hooks. */
  static Class<?> neighbour() throws ClassNotFoundException {
    return Class.forName(NEIGHBOUR, false, Mllib.class.getClassLoader());
  }

  /** For when MLlib may be needed at once. */
  public static void awaitInstalled() {
    Thread thread = installing;
    try {
      if (thread != null) {
        thread.join();
        installing = null;
      }
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
    }
  }

  /** From now on, a thread that bypasses us runs Spark's own loops. */
  public static void allowBypass() {
    Linker.guardSites();
  }

  @Override
  public void run() {
    try {
      new Installer(neighbour()).install();
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError fault) {
      giveUp(fault);
    }
  }

  private static void giveUp(Throwable cause) {
    boolean closed = cause.getClass().getSimpleName().equals("InaccessibleObjectException");
    String reason =
        closed
            ? "start Java with --add-opens=java.base/java.lang=ALL-UNNAMED, as spark-submit does"
            : cause.toString();
    for (Replacement replacement : Catalogue.ours().replacements) {
      ServedLoops.noteFault(
          Part.unserved(replacement.name, "Spark's classes cannot be changed", reason));
    }
    Log.warnWhenLogging("MLlib keeps all its own, slower loops: " + reason);
  }
}
