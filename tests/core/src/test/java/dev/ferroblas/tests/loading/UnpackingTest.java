package dev.ferroblas.tests.loading;

import static dev.ferroblas.tests.loading.Children.child;
import static dev.ferroblas.tests.loading.Children.workload;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.layout.SlotLayout;
import dev.ferroblas.load.Platform;
import dev.ferroblas.load.Streams;
import dev.ferroblas.load.Unpacker;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.io.File;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Getting our libraries out of the jar, and leaving nothing behind. */
class UnpackingTest {
  private static final int KILLED = 137;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"noexec, mounted noexec", "ro, Read-only file system"})
  void anUnusableMountIsPassedOver(String option, String cause) throws Exception {
    // The mount exists only in a namespace of the child's own.
    String script = "mount -t tmpfs -o " + option + " tmpfs \"$0\" && exec \"$@\"";
    List<String> words = new ArrayList<>(Arrays.asList("sh", "-c", "exec unshare -rm \"$@\"", "-"));
    words.addAll(Arrays.asList("sh", "-c", script, folder.toString()));
    List<String> trial = new ArrayList<>(words);
    trial.add("true");
    Command mounted = Command.run(trial);
    assumeTrue(mounted.status == 0, () -> "no mount namespace can be made here: " + mounted.err);

    words.addAll(Command.javaJar(Provided.jar(), "ferroblas.tmpdir=" + folder, "doctor", "--json"));
    Command doctor = Command.run(words);
    assertEquals(0, doctor.status, doctor::toString);
    assertTrue(doctor.out.contains("\"backend\": \"openblas\""), doctor::toString);
    assertTrue(doctor.err.contains(cause), doctor::toString);
  }

  @Test
  void aMissingOrUnwritableDirectoryIsPassedOver() {
    Path missing = folder.resolve("missing");
    Outcome.of(workload().property("ferroblas.tmpdir", missing).property("java.io.tmpdir", "/proc"))
        .warnedOnce(missing + ": no such directory")
        .usedBackend("openblas");
  }

  /** Under the first locale that directory is used; the second cannot spell its name. */
  @ParameterizedTest
  @ValueSource(strings = {"C.UTF-8", "C"})
  void spacesAndAccentsDoNoHarm(String locale) {
    Outcome outcome =
        Outcome.of(child(InAccentedDirectory.class, folder.toString()).env("LC_ALL", locale))
            .usedBackend("openblas");
    if (!locale.equals("C")) {
      outcome.didNotWarn().printed("left behind: 0");
    }
  }

  @Test
  void killedJvmsAllLoadAndNothingPilesUp() throws Exception {
    List<ChildJvm.Result> results =
        Siblings.together(
            4, () -> child(DiesUnpacking.class).property("ferroblas.tmpdir", folder).attempt());
    for (ChildJvm.Result result : results) {
      assertEquals(KILLED, result.status, result.output);
      assertTrue(result.output.contains("backend=openblas"), result.output);
      assertFalse(result.output.contains("unusable"), result.output);
    }
    assertNotEquals(0, folder.toFile().list().length);

    Outcome.of(workload().property("ferroblas.tmpdir", folder)).didNotWarn();
    assertArrayEquals(new String[0], folder.toFile().list());
  }

  @Test
  void siblingClassLoadersBothGetNativeCode() {
    Outcome.of(child(Siblings.class, Workload.class.getName()).property("ferroblas.stats", true))
        .hasLines(2, "backend=openblas")
        .hasLines(2, "dgesv=LIBRARY")
        .didNotWarn();
  }

  @Test
  void eachLibraryIsUnpackedOnlyWhenNeeded() {
    Outcome.of(ChildJvm.of(Lazily.class))
        .printed("no call: []", "small call: [libferroblas]")
        .printed("backend named: [libferroblas, libscipy_openblas]");
    Outcome.of(ChildJvm.of(Lazily.class).backend("java")).printed("backend named: []");
  }

  @Test
  void anInterruptedThreadWithASmallStackCanMakeTheFirstCall() {
    Outcome.of(child(FromAnInterruptedThread.class))
        .usedBackend("openblas")
        .printed("still interrupted: true")
        .didNotWarn();
  }

  @Test
  void anExplicitPathReplacesTheJarsLibrary() throws Exception {
    Path library = folder.resolve("libferroblas.so");
    Outcome.of(workload("builtin").property("ferroblas.jni", library))
        .warnedOnce("ferroblas.jni=" + library)
        .usedBackend("java");

    try (InputStream bytes = Unpacker.resource(Platform.current(), "ferroblas").openStream()) {
      Files.copy(bytes, library);
    }
    Outcome.of(workload("builtin").property("ferroblas.jni", library))
        .didNotWarn()
        .usedBackend("builtin");
  }

  @Test
  void aLibraryOfThisVersionWithAnotherInterfaceIsRefused() throws Exception {
    String ours;
    try (InputStream bytes = Unpacker.resource(Platform.current(), "ferroblas").openStream()) {
      ours = new String(Streams.readAll(bytes), StandardCharsets.ISO_8859_1);
    }
    String other = ours.replace(SlotLayout.INTERFACE_HASH, "0123456789abcdef");
    Path library =
        Files.write(folder.resolve("libferroblas.so"), other.getBytes(StandardCharsets.ISO_8859_1));
    Outcome.of(workload("builtin").property("ferroblas.jni", library))
        .warnedOnce("interface 0123456789abcdef", SlotLayout.INTERFACE_HASH)
        .usedBackend("java");
  }

  /** Makes the directory itself, since the test's own locale may be unable to. */
  static final class InAccentedDirectory {
    public static void main(String[] args) {
      File directory = new File(args[0], "données à décompresser");
      directory.mkdir();
      System.setProperty("ferroblas.tmpdir", directory.getPath());
      Workload.main(args);
      System.out.println("left behind: " + directory.list().length);
      directory.delete();
    }
  }

  /** Computes, then dies at the worst moment: with a library on disk and no chance to clean up. */
  static final class DiesUnpacking {
    public static void main(String[] args) throws Exception {
      Workload.main(args);
      new Unpacker(System.getProperty("ferroblas.tmpdir"))
          .load(
              Unpacker.resource(Platform.current(), "ferroblas"),
              file -> Runtime.getRuntime().halt(KILLED));
    }
  }

  /** Prints which of the jar's libraries are mapped after each step. */
  static final class Lazily {
    public static void main(String[] args) throws Exception {
      Ferroblas.install();
      printMapped("no call");
      Blas.ddot(3, new double[3], 0, 1, new double[3], 0, 1);
      printMapped("small call");
      Ferroblas.backend();
      printMapped("backend named");
    }

    private static void printMapped(String step) throws Exception {
      String maps = String.join("\n", Files.readAllLines(Paths.get("/proc/self/maps")));
      List<String> mapped = new ArrayList<>(Arrays.asList("libferroblas", "libscipy_openblas"));
      mapped.removeIf(name -> !maps.contains(name));
      System.out.println(step + ": " + mapped);
    }
  }

  /** Spark interrupts the tasks that it cancels, and one of them may be the first to call. */
  static final class FromAnInterruptedThread {
    public static void main(String[] args) throws Exception {
      Runnable task =
          () -> {
            Thread.currentThread().interrupt();
            Workload.main(args);
            System.out.println("still interrupted: " + Thread.interrupted());
          };
      Thread thread = new Thread(null, task, "task", 200 << 10);
      thread.start();
      thread.join();
    }
  }
}
