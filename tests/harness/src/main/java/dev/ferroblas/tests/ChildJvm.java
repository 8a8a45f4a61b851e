package dev.ferroblas.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Runs a {@code main} method in a fresh JVM, with a time limit.
 *
 * <p>The exit status proves nothing, as {@code xerbla} ends a process with status 0. So the child
 * prints a marker once {@code main} has returned, and {@link #run} insists on it.
 */
public final class ChildJvm {
  private static final String MARKER = "-- main returned --";

  /** Variables that would change a child's behaviour, or add a line to its output. */
  private static final String MACHINES_SETTINGS =
      "FERROBLAS_.*|.*_NUM_THREADS|JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS";

  private final String mainClass;
  private final List<String> arguments;

  /** The classes whose jars or folders every class path needs. */
  private final List<Class<?>> owners = new ArrayList<>(Arrays.asList(Launcher.class));

  private final List<String> options = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private List<Path> classpath = Provided.classpath();
  private Path javaHome = Paths.get(System.getProperty("java.home"));
  private Duration limit = Duration.ofMinutes(5);
  private File directory;
  private Path launcher;
  private File input;

  private ChildJvm(String mainClass, String... arguments) {
    this.mainClass = mainClass;
    this.arguments = Arrays.asList(arguments);
  }

  public static ChildJvm of(Class<?> mainClass, String... arguments) {
    ChildJvm child = new ChildJvm(mainClass.getName(), arguments);
    child.owners.add(mainClass);
    return child;
  }

  /** For a class that only the child's class path has. */
  public static ChildJvm of(String mainClass, String... arguments) {
    return new ChildJvm(mainClass, arguments);
  }

  /**
   * For a native program that reads this file and creates its JVM through JNI. It has no {@code
   * main}, so use {@link #attempt}.
   */
  public static ChildJvm embeddedIn(Path input, String... command) {
    ChildJvm child = new ChildJvm(null, command);
    child.input = input.toFile();
    return child;
  }

  public ChildJvm property(String name, Object value) {
    return options("-D" + name + "=" + value);
  }

  public ChildJvm options(String... jvmOptions) {
    options.addAll(Arrays.asList(jvmOptions));
    return this;
  }

  public ChildJvm env(String name, Object value) {
    environment.put(name, value.toString());
    return this;
  }

  /** Sets {@code ferroblas.backend}; the name {@code reference} stands for Debian's libraries. */
  public ChildJvm backend(String name) {
    if (!name.equals("reference")) {
      return property("ferroblas.backend", name);
    }
    Path lapack = Provided.referenceLapack();
    return property("ferroblas.backend", lapack).env("LD_LIBRARY_PATH", lapack.getParent());
  }

  /**
   * Replaces the class path; the harness and the main class's folder are added after these entries.
   */
  public ChildJvm classpath(List<Path> entries) {
    classpath = new ArrayList<>(entries);
    owners.stream().map(ChildJvm::location).distinct().forEach(classpath::add);
    return this;
  }

  /** Runs on JDK 8, 17 or 25 rather than on this one. */
  public ChildJvm jdk(int version) {
    return javaHome(Provided.jdk(version));
  }

  /** Runs the {@code bin/java} in this folder. */
  public ChildJvm javaHome(Path home) {
    javaHome = home;
    return this;
  }

  /** Sets the working directory, which is otherwise this JVM's. */
  public ChildJvm directory(Path folder) {
    directory = folder.toFile();
    return this;
  }

  /** Starts Java through this program. */
  public ChildJvm under(Path program) {
    launcher = program;
    return this;
  }

  public ChildJvm limit(Duration timeLimit) {
    limit = timeLimit;
    return this;
  }

  /** Returns the child's output and errors, and fails unless {@code main} returned in time. */
  public String run() {
    Result result = attempt();
    assertFalse(result.timedOut, () -> "no end after " + limit + ":\n" + result.output);
    assertTrue(
        result.returned && result.status == 0,
        () -> "main did not return; exit status " + result.status + ":\n" + result.output);
    return result.output;
  }

  /** Runs the child and reports how it ended, whether well or not. */
  public Result attempt() {
    try {
      Path log = Files.createTempFile("child-jvm", ".log");
      Process process = processBuilder().redirectOutput(log.toFile()).start();
      try {
        process.getOutputStream().close();
        boolean timedOut = !process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        int status = process.destroyForcibly().waitFor();
        return new Result(new String(Files.readAllBytes(log), UTF_8), status, timedOut);
      } finally {
        process.destroyForcibly();
        Files.delete(log);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for " + mainClass, e);
    }
  }

  private static Path location(Class<?> type) {
    return Paths.get(
        URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  private ProcessBuilder processBuilder() {
    // Children are short-lived, so the optimising compiler costs more than it gains.
    List<String> jvmOptions = new ArrayList<>(Arrays.asList("-ea", "-XX:TieredStopAtLevel=1"));
    jvmOptions.addAll(options);
    String path =
        classpath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    ProcessBuilder builder = new ProcessBuilder().directory(directory).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.matches(MACHINES_SETTINGS));
    builder.environment().putAll(environment);
    List<String> command = builder.command();
    if (mainClass == null) {
      jvmOptions.add("-Djava.class.path=" + path);
      builder.environment().put("JAVA_TOOL_OPTIONS", '"' + String.join("\" \"", jvmOptions) + '"');
      builder.redirectInput(input);
    } else {
      if (launcher != null) {
        command.add(launcher.toString());
      }
      command.add(javaHome.resolve("bin/java").toString());
      command.addAll(jvmOptions);
      command.addAll(Arrays.asList("-cp", path, Launcher.class.getName(), mainClass));
    }
    command.addAll(arguments);
    return builder;
  }

  /** How a child ended. */
  public static final class Result {
    /** Standard output and standard error together. */
    public final String output;

    public final int status;
    public final boolean timedOut;

    /** Whether {@code main} returned normally. */
    public final boolean returned;

    private Result(String output, int status, boolean timedOut) {
      this.output = output.replace(MARKER + System.lineSeparator(), "");
      this.status = status;
      this.timedOut = timedOut;
      this.returned = output.contains(MARKER);
    }
  }

  /** The child's entry point: calls the real {@code main}, then prints the marker. */
  public static final class Launcher {
    private Launcher() {}

    public static void main(String[] args) throws ReflectiveOperationException {
      Method main = Class.forName(args[0]).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      try {
        main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
      } catch (InvocationTargetException e) {
        e.getCause().printStackTrace();
        System.exit(1);
      }
      System.out.println(MARKER);
    }
  }
}
