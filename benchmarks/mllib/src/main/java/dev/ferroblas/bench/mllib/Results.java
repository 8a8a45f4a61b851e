package dev.ferroblas.bench.mllib;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The reports of one Spark version or of scikit-learn, saved as they come, so that a later run can
 * add to them.
 */
final class Results {
  /** The series of profiled runs; the others are the {@link Configuration}s. */
  static final String PROFILE = "PROFILE";

  static final String CSV_HEADER = "version,contender,run,job,set,title,seconds";

  final String name;
  private final Path folder;
  private final Map<String, Report> byFile = new TreeMap<>();

  /** Reads the earlier reports of this name if they are to be kept, and else deletes them. */
  Results(Path parent, String name, boolean keep) throws IOException {
    this.name = name;
    this.folder = Files.createDirectories(parent.resolve(name));
    for (File file : folder.toFile().listFiles()) {
      if (keep) {
        byFile.put(file.getName(), Report.read(file.toPath()));
      } else {
        Files.delete(file.toPath());
      }
    }
  }

  void add(Object series, Report report) throws IOException {
    String file = String.format("%s-%03d.properties", series, all(series).count());
    report.write(folder.resolve(file));
    byFile.put(file, report);
  }

  /** The series's runs that included all these jobs, oldest first. */
  List<Report> runs(Object series, List<Job> jobs) {
    return all(series)
        .filter(run -> jobs.stream().allMatch(job -> run.has(job + ".seconds")))
        .collect(Collectors.toList());
  }

  /** The series's last run that included the job, or null. */
  Report latest(Object series, Job job) {
    List<Report> runs = runs(series, Collections.singletonList(job));
    return runs.isEmpty() ? null : runs.get(runs.size() - 1);
  }

  /** A line for each job of each of the series's runs. */
  List<String> csv(Object series) {
    List<String> lines = new ArrayList<>();
    for (Job job : Job.values()) {
      int number = 0;
      for (Report run : runs(series, Collections.singletonList(job))) {
        String line =
            String.format(Locale.ROOT, "%s,%s,%d,%s,%s", name, series, ++number, job, job.set)
                .toLowerCase(Locale.ROOT);
        lines.add(String.format(Locale.ROOT, "%s,\"%s\",%.2f", line, job.title, run.seconds(job)));
      }
    }
    return lines;
  }

  private Stream<Report> all(Object series) {
    return byFile.keySet().stream().filter(file -> file.startsWith(series + "-")).map(byFile::get);
  }
}
