package dev.ferroblas.tests.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.jobs.Size;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A JVM's archive of classes works whatever ferroblas did when it was written, or does now. */
class ArchivesTest {
  private static final String ON = "-Dferroblas.mllib=auto";
  private static final String MLLIB_OFF = "-Dferroblas.mllib=off";
  private static final String BACKEND_OFF = "-Dferroblas.backend=off";
  private static final String TOO_LATE = "summarizer: not served: it was loaded before ferroblas";

  /** The options make Java fail rather than go on without an archive that does not fit. */
  enum Archive {
    DYNAMIC(17, "-XX:ArchiveClassesAtExit=archive", "-Xshare:on", "-XX:SharedArchiveFile=archive"),
    STATIC(17, "-XX:DumpLoadedClassList=classes", "-Xshare:on", "-XX:SharedArchiveFile=archive"),
    AHEAD_OF_TIME(25, "-XX:AOTCacheOutput=archive", "-XX:AOTMode=on", "-XX:AOTCache=archive");

    private final String jdk;
    private final String writing;
    private final List<String> reading;

    Archive(int jdk, String writing, String... reading) {
      this.jdk = "jdk" + jdk;
      this.writing = writing;
      this.reading = Arrays.asList(reading);
    }
  }

  @TempDir private Path folder;

  private Archive archive;

  @ParameterizedTest
  @EnumSource(names = {"DYNAMIC", "AHEAD_OF_TIME"})
  @Tag("sparks")
  void writtenWithOurLoops(Archive kind) throws IOException, InterruptedException {
    write(kind, ON, Provided.ferroblas());
    assertServed(read(ON, Provided.ferroblas()));
    assertFalse(read(BACKEND_OFF, Provided.ferroblas()).get("blas").contains("Ferro"));
    assertFalse(read(ON).get("blas").contains("Ferro"));
  }

  @ParameterizedTest
  @EnumSource
  @Tag("sparks")
  void readWithOtherSettings(Archive kind) throws IOException, InterruptedException {
    write(kind, "-Dferroblas.mllib.exclude=summarizer", Provided.ferroblas());
    assertServed(read(ON, Provided.ferroblas()));
    for (String off : new String[] {MLLIB_OFF, "-Dferroblas.mllib.exclude=summarizer"}) {
      assertStatus("summarizer: not served: the settings", read(off, Provided.ferroblas()));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DYNAMIC", "STATIC"})
  @Tag("sparks")
  void writtenWithSparksLoops(Archive kind) throws IOException, InterruptedException {
    write(kind, BACKEND_OFF, Provided.ferroblas());
    assertServed(read(ON, Provided.ferroblas()));
    write(kind, ON);
    assertServed(read(ON, Provided.ferroblas()));
  }

  /** Such a cache loads Spark's classes before any code runs, so all that we can do is say so. */
  @Test
  @Tag("sparks")
  void aheadOfTimeCacheWithSparksLoops() throws IOException, InterruptedException {
    write(Archive.AHEAD_OF_TIME, BACKEND_OFF, Provided.ferroblas());
    Report report = read(ON, Provided.ferroblas());
    assertTrue(report.get("blas").startsWith("dev.ferroblas."), report.get("blas"));
    assertStatus(TOO_LATE, report);
    assertStatus("AOT cache", report);
    assertStatus("warning: MLlib keeps its own", report);

    write(Archive.AHEAD_OF_TIME, ON);
    report = read(ON, Provided.ferroblas());
    assertStatus("warning: netlib was initialised before ferroblas", report);
    assertStatus("AOT cache with ferroblas registered", report);
  }

  @Test
  @Tag("sparks")
  void aheadOfTimeCacheWithAnotherVersionsHooks() throws IOException, InterruptedException {
    write(Archive.AHEAD_OF_TIME, ON, Provided.ferroblas());
    Path newer = folder.resolve("newer");
    Path home = Files.createDirectories(newer.resolve("dev/ferroblas"));
    Files.write(home.resolve("build.properties"), "version=99".getBytes(UTF_8));
    Report report = read(ON, newer, Provided.ferroblas());
    assertStatus(TOO_LATE, report);
    assertEquals("[]", report.get("linked"));
  }

  @Test
  @Tag("sparks")
  void sparkJobOnAnArchive() throws IOException {
    Path file = folder.resolve("archive");
    List<Job> jobs = Collections.singletonList(Job.PCA);
    Report first = spark("-XX:ArchiveClassesAtExit=" + file).jobs(Size.TINY, jobs, false);
    Report second =
        spark("-XX:SharedArchiveFile=" + file)
            .javaOption("-Xshare:on")
            .jobs(Size.TINY, jobs, false);
    assertTrue(second.replacedLoops(Job.PCA).contains("mllib-gramian"));
    assertTrue(second.differenceFrom(first, Job.PCA) <= Job.PCA.tolerance);
  }

  /** Each run has the same folder, since an archive fits only one class path. */
  private static SparkRun spark(String option) throws IOException {
    return Sparks.withJarCopied(Sparks.NEWEST, "archive").javaOption(option);
  }

  private static void assertServed(Report report) {
    assertTrue(report.get("blas").startsWith("dev.ferroblas."), report.get("blas"));
    assertStatus("summarizer: in use", report);
    assertFalse(report.get("status").contains("not served"), report.get("status"));
  }

  private static void assertStatus(String part, Report report) {
    assertTrue(report.get("status").contains(part), report.get("status"));
  }

  private void write(Archive kind, String setting, Path... ferroblas)
      throws IOException, InterruptedException {
    archive = kind;
    probe(Arrays.asList(archive.writing, setting), ferroblas);
    if (archive == Archive.STATIC) {
      java(
          Arrays.asList(
              "-Xshare:dump", "-XX:SharedClassListFile=classes", "-XX:SharedArchiveFile=archive"));
    }
  }

  private Report read(String setting, Path... ferroblas) throws IOException, InterruptedException {
    List<String> options = new ArrayList<>(archive.reading);
    options.add(setting);
    return probe(options, ferroblas);
  }

  private Report probe(List<String> options, Path... ferroblas)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(options);
    Collections.addAll(arguments, LocalProbe.class.getName(), "report");
    Arrays.stream(ferroblas).map(Path::toString).forEach(arguments::add);
    java(arguments);
    Report report = Report.read(folder.resolve("report"));
    assertEquals("[1.0,4.0]", report.get("variance"));
    return report;
  }

  private void java(List<String> arguments) throws IOException, InterruptedException {
    Sparks.require("spark." + Sparks.NEWEST);
    Sparks.require(archive.jdk);
    Path jars = Provided.path("spark." + Sparks.NEWEST).resolve("jars");
    List<String> command = new ArrayList<>();
    Collections.addAll(
        command,
        Provided.path(archive.jdk).resolve("bin/java").toString(),
        "-XX:TieredStopAtLevel=1",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-cp",
        jars + "/*" + File.pathSeparator + Provided.path("application"));
    command.addAll(arguments);
    Path log = folder.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("FERROBLAS_"));
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    process.waitFor(5, TimeUnit.MINUTES);
    int status = process.destroyForcibly().waitFor();
    assertEquals(0, status, new String(Files.readAllBytes(log), UTF_8));
  }
}
