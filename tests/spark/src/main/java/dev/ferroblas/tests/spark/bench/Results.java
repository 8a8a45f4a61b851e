package dev.ferroblas.tests.spark.bench;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The reports of one Spark version, saved as they come, so that a later run can add to them. */
final class Results {
  /** The series of profiled runs; the others are the {@link Configuration}s. */
  static final String PROFILE = "PROFILE";

  final String version;
  private final Path folder;

  Results(String version, Path folder) throws IOException {
    this.version = version;
    this.folder = Files.createDirectories(folder);
  }

  void clear() throws IOException {
    for (File file : folder.toFile().listFiles()) {
      Files.delete(file.toPath());
    }
  }

  void add(Object series, Report report) throws IOException {
    report.write(folder.resolve(String.format("%s-%03d.properties", series, files(series).length)));
  }

  /** The series's runs that included the job, oldest first. */
  List<Report> runs(Object series, Job job) throws IOException {
    List<Report> runs = new ArrayList<>();
    for (File file : files(series)) {
      Report report = Report.read(file.toPath());
      if (report.has(job + ".seconds")) {
        runs.add(report);
      }
    }
    return runs;
  }

  private File[] files(Object series) {
    File[] files = folder.toFile().listFiles(file -> file.getName().startsWith(series + "-"));
    Arrays.sort(files);
    return files;
  }
}
