package dev.ferroblas.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A JVM that runs a {@link Stopwatch}. It waits idle between questions, and ends when this does.
 */
final class TimingJvm {
  private final Process process;
  private final BufferedReader answers;

  TimingJvm(Provider provider, int threads, String... options) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(provider.jvmOptions());
    command.add("-Dferroblas.threads=" + threads);
    command.addAll(Arrays.asList(options));
    command.addAll(
        Arrays.asList(
            "-cp",
            System.getProperty("java.class.path"),
            Stopwatch.class.getName(),
            provider.id()));
    ProcessBuilder builder = new ProcessBuilder(command);
    for (String library : new String[] {"OPENBLAS", "MKL", "OMP"}) {
      builder.environment().put(library + "_NUM_THREADS", "" + threads);
    }
    process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    answers = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
  }

  /** The nanoseconds of each call. All are of one routine. */
  double[] time(List<String> calls) throws IOException {
    if (calls.isEmpty()) {
      return new double[0];
    }
    return Arrays.stream(ask(String.join(",", calls)).split(","))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  /** The nanoseconds of a call that is too long to repeat often. */
  double timeLong(String call) throws IOException {
    return Double.parseDouble(ask(Stopwatch.LONG + call));
  }

  /** The code that ferroblas's backend has chosen for this CPU. */
  String cpuKernel() throws IOException {
    return ask(Stopwatch.KERNEL);
  }

  void close() throws IOException {
    process.getOutputStream().close();
  }

  /** Throws unless the provider served the calls that were made. */
  void verify() throws IOException {
    ask(Stopwatch.VERIFY);
  }

  private String ask(String question) throws IOException {
    process.getOutputStream().write((question + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    String answer = answers.readLine();
    if (answer == null) {
      throw new IOException("the JVM that was asked \"" + question + "\" ended; see above");
    }
    return answer;
  }
}
