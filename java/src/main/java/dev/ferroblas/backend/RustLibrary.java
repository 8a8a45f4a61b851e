package dev.ferroblas.backend;

import dev.ferroblas.config.Settings;
import dev.ferroblas.layout.SlotLayout;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.load.Platform;
import dev.ferroblas.load.UnavailableException;
import dev.ferroblas.load.Unpacker;
import dev.ferroblas.log.Log;
import java.io.File;
import java.net.URL;

/** Loads our own native library, from an explicit path or else from the jar. */
final class RustLibrary implements Unpacker.Loader {
  private static final String BUILD_IT =
      "build ferroblas on this platform with `make jar`, or set ferroblas.backend=java";

  private RustLibrary() {}

  static void load(Settings settings, Platform platform) throws UnavailableException {
    try {
      if (settings.jni() != null) {
        loadExplicit(new File(settings.jni()).getAbsoluteFile());
      } else {
        loadFromJar(settings, platform);
      }
    } catch (RuntimeException denied) {
      // IllegalCallerException under --illegal-native-access=deny, or a SecurityException.
      throw new UnavailableException(
          "the JVM does not let ferroblas load native code: " + denied,
          denied instanceof SecurityException
              ? "grant ferroblas.jar the loadLibrary permission and the use of a temp directory"
              : "start Java with --enable-native-access=ALL-UNNAMED");
    }
    Natives.configure(settings.scratchBytes(), Log.level().name());
  }

  @Override
  public void load(File library) throws UnavailableException {
    try {
      System.load(library.getPath());
    } catch (UnsatisfiedLinkError e) {
      // No code of ours has loaded yet, and the JVM passes on only the loader's text.
      String message = String.valueOf(e.getMessage());
      throw new UnavailableException(message, message.contains("GLIBC_") ? BUILD_IT : null);
    }
  }

  private static void loadFromJar(Settings settings, Platform platform)
      throws UnavailableException {
    URL library = Unpacker.resource(platform, "ferroblas");
    if (library == null) {
      throw new UnavailableException("the jar has no native code for " + platform.name(), BUILD_IT);
    }
    new Unpacker(settings.tmpdir()).load(library, new RustLibrary());
    String mismatch = mismatch();
    if (mismatch != null) {
      throw new UnavailableException(
          library + " is not usable: " + mismatch, "keep only one ferroblas on the class path");
    }
  }

  /** The entries are linked by name alone, so another build's could be called wrongly. */
  private static String mismatch() {
    String ours = BuildInfo.version() + ", interface " + SlotLayout.INTERFACE_HASH;
    String found = Natives.version();
    return found.equals(ours) ? null : "it is version " + found + " and the jar is " + ours;
  }

  private static void loadExplicit(File library) throws UnavailableException {
    String fault;
    try {
      System.load(library.getPath());
      fault = mismatch();
      if (fault == null) {
        return;
      }
    } catch (UnsatisfiedLinkError e) {
      fault = e.getMessage();
    }
    throw new UnavailableException(
        "ferroblas.jni=" + library + " is not usable: " + fault,
        "unset it, or name the libferroblas that was built with this jar");
  }
}
