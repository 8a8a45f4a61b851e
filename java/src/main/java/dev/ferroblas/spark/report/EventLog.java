package dev.ferroblas.spark.report;

import dev.ferroblas.spark.activity.Scala;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.deploy.history.EventLogFileReader;
import org.apache.spark.scheduler.ReplayListenerBus;
import org.apache.spark.scheduler.SparkListener;
import scala.Option;
import scala.runtime.AbstractFunction1;

/** Replays an event log through Spark's own reader, a line at a time. */
final class EventLog {
  private static final byte[] OPENING = "{\"Event\"".getBytes(StandardCharsets.US_ASCII);
  private static final Pattern PACKED =
      Pattern.compile(".*\\.(lz4|lzf|snappy|zstd)(\\.inprogress|\\.compact)?");

  /** Parsing the others would take most of the time, and an older Spark may not know them. */
  private static final Pattern SKIPPED =
      Pattern.compile(
          "\\{\"Event\":\"(?![\\w.]*SparkListener(Application|Job|StageSubmitted|TaskEnd"
              + "|TaskGettingResult|SQLExecutionStart))");

  private static final String ENVIRONMENT = "{\"Event\":\"SparkListenerEnvironmentUpdate";
  private static final Pattern OUR_JAR = Pattern.compile("ferroblas[\\w.-]*\\.jar");

  private final ReplayListenerBus bus = new ReplayListenerBus();
  private final Path path;
  private final FileSystem files;
  private long lines;
  private boolean isComplete;
  private boolean namesOurJar;

  /** Takes a local file or folder, or the URL of one that Hadoop can open. */
  EventLog(String location) throws IOException {
    boolean isUrl = location.matches("\\w\\w+:/.*");
    path = isUrl ? new Path(location) : new Path(new File(location).toURI());
    files = path.getFileSystem(new Configuration());
    // A log that is still being written is ahead of its checksums.
    files.setVerifyChecksum(false);
  }

  void replay(SparkListener listener) throws IOException {
    bus.addListener(listener);
    List<Path> parts = parts();
    for (int part = 0; part < parts.size(); part++) {
      replay(parts.get(part), part == parts.size() - 1);
    }
  }

  /** Whether the application had our jar, by the events that have been replayed. */
  boolean namesOurJar() {
    return namesOurJar;
  }

  private List<Path> parts() throws IOException {
    if (!files.exists(path)) {
      throw new FileNotFoundException("there is no such file or folder");
    }
    if (!files.getFileStatus(path).isDirectory()) {
      isComplete = !path.getName().endsWith(".inprogress");
      return Collections.singletonList(path);
    }
    Option<EventLogFileReader> rolling = EventLogFileReader.apply(files, path);
    if (rolling.isEmpty()) {
      throw new IOException(
          "this folder is not a rolling log, whose name begins with eventlog_v2_ and which has"
              + " its events and appstatus files; name one application's log");
    }
    isComplete = rolling.get().completed();
    return Scala.list(rolling.get(), "listEventLogFiles", FileStatus.class).stream()
        .map(FileStatus::getPath)
        .collect(Collectors.toList());
  }

  private void replay(Path part, boolean isLast) throws IOException {
    lines = 0;
    boolean mayBeCut = isLast && !isComplete;
    String cause;
    try (InputStream events = new BufferedInputStream(open(part))) {
      if (!opensWithEvent(events, mayBeCut)) {
        cause = "it does not begin with one of Spark's events; unpack it if it is an archive";
      } else if (bus.replay(events, part.getName(), isLast, new Filter()) || mayBeCut) {
        return;
      } else {
        cause = "it is cut short, or this Spark cannot read it, near line " + lines;
      }
    } catch (IOException | RuntimeException fault) {
      if (mayBeCut && lines > 0) {
        // A codec's last block is not whole until the application ends.
        return;
      }
      String words = String.valueOf(fault.getMessage()).split("\n")[0];
      cause = "it cannot be read" + (lines > 0 ? " near line " + lines : "") + ": " + words;
    }
    throw new IOException(
        part.getName().equals(path.getName()) ? cause : part.getName() + ": " + cause);
  }

  /** Spark takes whatever follows the last dot for a codec, but people rename their files. */
  private InputStream open(Path part) throws IOException {
    return PACKED.matcher(part.getName()).matches()
        ? EventLogFileReader.openEventLog(part, files)
        : files.open(part);
  }

  /** Any other file may have no end of line, and would then be read whole. */
  private static boolean opensWithEvent(InputStream events, boolean mayBeCut) throws IOException {
    events.mark(OPENING.length);
    for (byte expected : OPENING) {
      int found = events.read();
      if (found != expected) {
        return found < 0 && mayBeCut;
      }
    }
    events.reset();
    return true;
  }

  private final class Filter extends AbstractFunction1<String, Object> {
    @Override
    public Object apply(String line) {
      lines++;
      namesOurJar |= line.startsWith(ENVIRONMENT) && OUR_JAR.matcher(line).find();
      return !SKIPPED.matcher(line).lookingAt();
    }
  }
}
