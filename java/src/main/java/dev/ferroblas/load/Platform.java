package dev.ferroblas.load;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** An operating system, CPU and C library, and the names that libraries have there. */
public final class Platform {
  private final String os;
  private final String cpu;
  private final boolean musl;

  /** Takes the values of {@code os.name} and {@code os.arch}. */
  public Platform(String osName, String osArch, boolean musl) {
    this.os = os(osName.toLowerCase(Locale.ROOT));
    this.cpu = cpu(osArch.toLowerCase(Locale.ROOT));
    this.musl = musl;
  }

  public static Platform current() {
    String osName = System.getProperty("os.name", "unknown");
    boolean musl = osName.equals("Linux") && mapsMusl("/proc/self/maps");
    return new Platform(osName, System.getProperty("os.arch", "unknown"), musl);
  }

  /** Such as {@code linux-x86_64-musl}: the folder of this platform's libraries in the jar. */
  public String name() {
    return os + "-" + cpu + (musl ? "-musl" : "");
  }

  public boolean isWindows() {
    return os.equals("windows");
  }

  /** The file name of the library with this stem. */
  public String libraryFile(String stem) {
    return isWindows() ? stem + ".dll" : "lib" + stem + (os.equals("macos") ? ".dylib" : ".so");
  }

  /** Asks what this process has mapped: a glibc host may have musl installed, and the reverse. */
  static boolean mapsMusl(String mapsFile) {
    try (BufferedReader maps =
        new BufferedReader(
            new InputStreamReader(new FileInputStream(mapsFile), StandardCharsets.ISO_8859_1))) {
      for (String line = maps.readLine(); line != null; line = maps.readLine()) {
        if (line.contains("/ld-musl-") || line.contains("-linux-musl/libc.so")) {
          return true;
        }
      }
      return false;
    } catch (IOException noProc) {
      return false;
    }
  }

  private static String os(String name) {
    if (name.startsWith("mac") || name.startsWith("darwin")) {
      return "macos";
    }
    return name.startsWith("windows") ? "windows" : name.replace(' ', '_');
  }

  private static String cpu(String arch) {
    if (arch.equals("amd64") || arch.equals("x64")) {
      return "x86_64";
    }
    return arch.equals("arm64") ? "aarch64" : arch;
  }
}
