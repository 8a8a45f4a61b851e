package dev.ferroblas.load;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The names of platforms and of their libraries. */
class PlatformTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, false, linux-x86_64, libx.so",
    "Linux, amd64, true, linux-x86_64-musl, libx.so",
    "Linux, aarch64, false, linux-aarch64, libx.so",
    "Mac OS X, arm64, false, macos-aarch64, libx.dylib",
    "Windows Server 2022, amd64, false, windows-x86_64, x.dll",
    "AIX, ppc64, false, aix-ppc64, libx.so"
  })
  void names(String os, String arch, boolean musl, String name, String file) {
    Platform platform = new Platform(os, arch, musl);
    assertEquals(name, platform.name());
    assertEquals(file, platform.libraryFile("x"));
  }

  @ParameterizedTest
  @CsvSource({
    "/lib/ld-musl-x86_64.so.1, true",
    "/usr/lib/x86_64-linux-musl/libc.so, true",
    "/home/musl/lib/x86_64-linux-gnu/libc.so.6, false"
  })
  void muslIsToldByWhatIsMapped(String file, boolean musl) throws IOException {
    Path maps = folder.resolve("maps");
    Files.write(maps, Collections.singleton("7f00-7f01 r-xp 00000000 fe:00 12  " + file));
    assertEquals(musl, Platform.mapsMusl(maps.toString()));
  }

  @Test
  void withoutProcItIsNotMusl() {
    assertFalse(Platform.mapsMusl(folder.resolve("absent").toString()));
  }
}
