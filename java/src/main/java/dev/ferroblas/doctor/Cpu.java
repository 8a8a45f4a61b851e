package dev.ferroblas.doctor;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The processor, as far as Linux's {@code /proc/cpuinfo} tells; elsewhere just the cores. */
final class Cpu {
  private static final List<String> FEATURES_THAT_MATTER =
      Arrays.asList("sse2", "sse4_2", "avx", "avx2", "fma", "avx512f", "asimd", "sve", "sve2");

  final int cores = Runtime.getRuntime().availableProcessors();
  final String model;
  final List<String> features = new ArrayList<>(FEATURES_THAT_MATTER);

  Cpu(List<String> cpuinfo) {
    String name = field(cpuinfo, "model name");
    model = name.isEmpty() ? System.getProperty("os.arch") : name;
    // x86 calls them flags and Arm features.
    String present = field(cpuinfo, "flags") + " " + field(cpuinfo, "Features");
    features.retainAll(Arrays.asList(present.split(" ")));
  }

  static Cpu current() {
    try {
      return new Cpu(Files.readAllLines(Paths.get("/proc/cpuinfo"), StandardCharsets.ISO_8859_1));
    } catch (IOException notLinux) {
      return new Cpu(Collections.emptyList());
    }
  }

  private static String field(List<String> cpuinfo, String name) {
    for (String line : cpuinfo) {
      String[] parts = line.split(":", 2);
      if (parts.length == 2 && parts[0].trim().equals(name)) {
        return parts[1].trim();
      }
    }
    return "";
  }
}
