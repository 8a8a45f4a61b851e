package dev.ferroblas.load;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ferroblas.log.Log;
import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * A directory that only its user can enter, and that is gone once closed.
 *
 * <p>Its maker holds a lock on a file inside, which the system releases however the process ends.
 * So the next JVM can tell, even from another container, which directories killed ones have left.
 */
final class PrivateDirectory implements Closeable {
  static final String PREFIX = "ferroblas-unpack-";
  private static final String LOCK = "lock";

  private final File directory;
  private FileOutputStream lock;

  /** Chooses a name and touches nothing yet. */
  PrivateDirectory(File parent) {
    // The name need not be secret, as creating fails if it is taken; SecureRandom is slow to start.
    String unique =
        Long.toHexString(System.nanoTime()) + Integer.toHexString(System.identityHashCode(this));
    directory = new File(parent, PREFIX + unique).getAbsoluteFile();
  }

  void create() throws IOException {
    if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectory(
          directory.toPath(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectory(directory.toPath());
    }
  }

  /** Marks this directory as in use, then removes this user's abandoned ones beside it. */
  void claim() throws IOException {
    lock = new FileOutputStream(file(LOCK));
    tryLock(lock);
    String[] neighbours = directory.getParentFile().list();
    for (String name : neighbours == null ? new String[0] : neighbours) {
      if (name.startsWith(PREFIX) && !name.equals(directory.getName())) {
        removeIfAbandoned(new File(directory.getParentFile(), name));
      }
    }
  }

  /** Whether another JVM took it for abandoned, in the instant before it was locked. */
  boolean wasSwept() {
    return !file(LOCK).exists();
  }

  File file(String name) {
    return new File(directory, name);
  }

  /** Windows keeps a library that is loaded; a later JVM removes it. */
  @Override
  public void close() {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException e) {
      Log.debug("could not unlock " + directory + ": " + e);
    }
    remove(directory);
  }

  private void removeIfAbandoned(File other) {
    try {
      Path path = other.toPath();
      // Another user could have planted a link, to have us empty its target.
      if (!Files.isDirectory(path, NOFOLLOW_LINKS)
          || !Files.getOwner(path, NOFOLLOW_LINKS).equals(Files.getOwner(directory.toPath()))) {
        return;
      }
      boolean abandoned;
      try (FileOutputStream otherLock = new FileOutputStream(new File(other, LOCK))) {
        abandoned = tryLock(otherLock);
      }
      if (abandoned) {
        remove(other);
      }
    } catch (IOException | UnsupportedOperationException e) {
      Log.debug("could not examine " + other + ": " + e);
    }
  }

  /** Unlike {@code lock()}, this is not disturbed by an interrupt of the calling thread. */
  private static boolean tryLock(FileOutputStream file) {
    try {
      return file.getChannel().tryLock() != null;
    } catch (OverlappingFileLockException | IOException heldInThisJvmOrUnsupported) {
      return false;
    }
  }

  /**
   * Removes the lock file first, so that {@link #wasSwept} is true as soon as anything is missing.
   */
  private static void remove(File directory) {
    new File(directory, LOCK).delete();
    File[] files = directory.listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    directory.delete();
  }
}
