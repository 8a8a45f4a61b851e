package dev.ferroblas.config;

import dev.ferroblas.environment.Source;
import dev.ferroblas.environment.Switch;
import dev.ferroblas.log.LogLevel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Every setting, parsed. A bad value gives its default and an entry in {@link #problems}. */
public final class Settings {
  private static final String[] THREAD_VARIABLES = {
    "OPENBLAS_NUM_THREADS",
    "GOTO_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "OMP_NUM_THREADS"
  };

  private static final long DEFAULT_SCRATCH_BYTES = 256L << 20;

  private static volatile Settings current;

  private final List<String> problems = new ArrayList<>();
  private final BackendRequest request;
  private final boolean strict;
  private final boolean stats;
  private final boolean statsRefused;
  private final int threads;
  private final String threadsOrigin;
  private final int stagingThreads;
  private final long scratchBytes;
  private final String tmpdir;
  private final String jni;
  private final GpuSettings gpu;
  private final MllibSettings mllib;

  Settings(Source source, int cores) {
    request = BackendRequest.from(source);
    flag(source, "enabled", true);
    strict = flag(source, "strict", false);
    stats = flag(source, "stats", false);
    statsRefused = Switch.isOff(source.setting("stats"));
    scratchBytes = scratch(source);
    tmpdir = source.setting("tmpdir");
    jni = source.setting("jni");
    gpu = new GpuSettings(source, problems);
    mllib = new MllibSettings(source, problems);

    int ownCap = ownThreadCap(source);
    stagingThreads = ownCap > 0 ? ownCap : cores;
    String variable = threadVariable(source);
    if (ownCap > 0) {
      threads = ownCap;
      threadsOrigin = source.quote("threads");
    } else if (variable != null) {
      threads = outermostCount(source.variable(variable));
      threadsOrigin = variable + "=" + source.variable(variable);
    } else {
      threads = cores;
      threadsOrigin = "the cores that this process may use";
    }

    if (source.setting("log") != null && LogLevel.from(source) == null) {
      reject(source, "log", "off, error, warn, info, debug or trace", "info");
    }
    problems.addAll(SettingNames.unknownIn(source));
  }

  /** The settings as they were when this was first called. */
  public static Settings current() {
    if (current == null) {
      SparkProperties.adopt();
      synchronized (Settings.class) {
        if (current == null) {
          current = new Settings(Source.system(), Runtime.getRuntime().availableProcessors());
        }
      }
    }
    return current;
  }

  /** Null until the first call has fixed the settings. */
  static Settings ifFixed() {
    return current;
  }

  /** The name or path of the backend asked for. */
  public String backend() {
    return request.value();
  }

  public BackendRequest request() {
    return request;
  }

  public boolean strict() {
    return strict;
  }

  public boolean stats() {
    return stats;
  }

  /** Whether to estimate statistics from a sample of the calls, for Spark's UI and for Python. */
  public boolean samplesCalls() {
    return !stats && !statsRefused && SparkProperties.isSparkPresent();
  }

  /** The most threads that one call may use. */
  public int threads() {
    return threads;
  }

  /** What decided {@link #threads}, in words. */
  public String threadsOrigin() {
    return threadsOrigin;
  }

  /**
   * The most threads that copy one call's arrays to a GPU. The libraries' variables do not count:
   * Spark sets them to 1, and one thread cannot feed a device.
   */
  public int stagingThreads() {
    return stagingThreads;
  }

  public long scratchBytes() {
    return scratchBytes;
  }

  /** Where to unpack libraries, or null. */
  public String tmpdir() {
    return tmpdir;
  }

  /** The path of our Rust library, or null to take it from the jar. */
  public String jni() {
    return jni;
  }

  public GpuSettings gpu() {
    return gpu;
  }

  public MllibSettings mllib() {
    return mllib;
  }

  /** One message for each bad value and each unknown name. */
  public List<String> problems() {
    return Collections.unmodifiableList(problems);
  }

  private boolean flag(Source source, String key, boolean usual) {
    String value = source.setting(key);
    if (Switch.isOn(value) || Switch.isOff(value)) {
      return Switch.isOn(value);
    }
    if (value != null) {
      reject(source, key, "true or false", String.valueOf(usual));
    }
    return usual;
  }

  /** Zero for {@code auto}. */
  private int ownThreadCap(Source source) {
    String value = source.setting("threads");
    if (value == null || value.equalsIgnoreCase("auto")) {
      return 0;
    }
    int count = count(value);
    if (count == 0) {
      reject(source, "threads", "auto or a whole number from 1 up", "auto");
    }
    return count;
  }

  /** The libraries pass over a variable that is zero or not a number, and so do we. */
  private static String threadVariable(Source source) {
    for (String name : THREAD_VARIABLES) {
      String value = source.variable(name);
      if (value != null && outermostCount(value) > 0) {
        return name;
      }
    }
    return null;
  }

  /** OpenMP takes a list, with a count for each level of nesting. */
  private static int outermostCount(String list) {
    int comma = list.indexOf(',');
    return count(comma < 0 ? list : list.substring(0, comma));
  }

  private static int count(String text) {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(0, Numbers.whole(text)));
  }

  private long scratch(Source source) {
    String value = source.setting("scratch");
    long bytes = value == null ? DEFAULT_SCRATCH_BYTES : Numbers.bytes(value);
    if (bytes < 0) {
      reject(source, "scratch", "a size such as 512m or 1.5g", "256m");
      return DEFAULT_SCRATCH_BYTES;
    }
    return bytes;
  }

  private void reject(Source source, String key, String expected, String fallback) {
    problems.add(source.invalid(key, expected) + "; using " + fallback);
  }
}
