package dev.ferroblas.tests.loading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program that has run to its end, with its two outputs kept apart. */
final class Command {
  final int status;
  final String out;
  final String err;

  private Command(int status, String out, String err) {
    this.status = status;
    this.out = out;
    this.err = err;
  }

  static Command run(List<String> words) throws IOException, InterruptedException {
    Path out = Files.createTempFile("command", ".out");
    Path err = Files.createTempFile("command", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(words).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("FERROBLAS_"));
    Process process = builder.start();
    try {
      assertTrue(process.waitFor(2, TimeUnit.MINUTES), () -> "no end to " + words);
      return new Command(process.exitValue(), read(out), read(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** The words that run a jar with nothing else on the class path. */
  static List<String> javaJar(Path jar, String property, String... arguments) {
    List<String> words = new ArrayList<>();
    words.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(Arrays.asList("-D" + property, "-jar", jar.toString()));
    words.addAll(Arrays.asList(arguments));
    return words;
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  @Override
  public String toString() {
    return "status " + status + "\n" + out + err;
  }
}
