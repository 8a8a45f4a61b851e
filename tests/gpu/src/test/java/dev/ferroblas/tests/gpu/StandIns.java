package dev.ferroblas.tests.gpu;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Runs children on the stand-ins for NVIDIA's libraries; see {@code native/standins/README.md}. */
final class StandIns {
  private StandIns() {}

  /** A {@link Workload} on the backend {@code cuda}. */
  static ChildJvm cuda(String... problems) {
    return under(Workload.on("cuda", problems));
  }

  static ChildJvm under(ChildJvm child) {
    return child.env("LD_LIBRARY_PATH", Provided.path("standins"));
  }

  /** Recovery on the CPU would hide our own misuse of a library, so that fails the test. */
  static Outcome run(ChildJvm child) {
    return Outcome.of(child).neverMentioned("standin: misuse").neverMentioned("panicked");
  }

  /** The device of each call to this function in a {@code STANDIN_LOG}. */
  static List<String> devicesCalling(String function, Path log) throws IOException {
    return Files.readAllLines(log).stream()
        .map(line -> line.split(" "))
        .filter(words -> words[1].startsWith(function))
        .map(words -> words[0])
        .collect(Collectors.toList());
  }
}
