package dev.ferroblas.load;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The order of directories, and what is left in them. */
class UnpackerTest {
  @TempDir Path folder;
  private final List<File> offered = new ArrayList<>();
  private Path first;
  private Path second;
  private URL library;
  private Unpacker unpacker;

  @BeforeEach
  void layOut() throws IOException {
    first = Files.createDirectory(folder.resolve("first"));
    second = Files.createDirectory(folder.resolve("second"));
    library = Files.write(folder.resolve("libx.so"), new byte[100_000]).toUri().toURL();
    unpacker = new Unpacker(null, first.toString(), second.toString());
  }

  @Test
  void theFileIsWholeWhileItLoadsAndThenGone() throws Exception {
    unpacker.load(
        library,
        file -> {
          offered.add(file);
          assertEquals(100_000, file.length());
        });
    assertEquals(first, offered.get(0).toPath().getParent().getParent());
    assertArrayEquals(new String[0], first.toFile().list());
  }

  @Test
  void theDirectoryIsPrivate() throws IOException {
    try (PrivateDirectory directory = new PrivateDirectory(first.toFile())) {
      directory.create();
      Path path = directory.file("x").toPath().getParent();
      assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(path)));
    }
  }

  @Test
  void aFailureListsEveryDirectory() {
    String message = failWith(new UnavailableException("cannot map")).getMessage();
    assertTrue(message.contains(first + ": cannot map; " + second + ": cannot map"), message);
    assertArrayEquals(new String[0], second.toFile().list());
  }

  @Test
  void aFailureThatNoDirectoryMendsEndsTheSearch() {
    assertEquals("upgrade", failWith(new UnavailableException("too old", "upgrade")).remedy());
    assertEquals(1, offered.size());
  }

  @Test
  void aDirectorySweptByMistakeIsMadeAgain() throws Exception {
    unpacker.load(
        library,
        file -> {
          offered.add(file);
          if (offered.size() == 1) {
            assertTrue(new File(file.getParent(), "lock").delete() && file.delete());
            throw new UnavailableException("no such file");
          }
        });
    assertEquals(first, offered.get(1).toPath().getParent().getParent());
  }

  @Test
  void onlyAbandonedDirectoriesAreSwept() throws Exception {
    Path abandoned = Files.createDirectory(first.resolve(PrivateDirectory.PREFIX + "dead"));
    Files.createFile(abandoned.resolve("libx.so"));
    Path precious = Files.createFile(second.resolve("precious"));
    Files.createSymbolicLink(first.resolve(PrivateDirectory.PREFIX + "link"), second);
    try (PrivateDirectory live = new PrivateDirectory(first.toFile())) {
      live.create();
      live.claim();
      unpacker.load(library, offered::add);
      assertFalse(live.wasSwept());
    }
    assertFalse(Files.exists(abandoned));
    assertTrue(Files.exists(precious));
  }

  private UnavailableException failWith(UnavailableException failure) {
    Unpacker.Loader failing =
        file -> {
          offered.add(file);
          throw failure;
        };
    return assertThrows(UnavailableException.class, () -> unpacker.load(library, failing));
  }
}
