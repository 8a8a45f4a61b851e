package dev.ferroblas.doctor;

import dev.ferroblas.backend.Backend;
import dev.ferroblas.config.Settings;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.status.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The findings, as one JSON object on one line. */
final class JsonReport {
  private JsonReport() {}

  static String of(Findings findings) {
    Settings settings = findings.settings;
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("backend", findings.chosen == null ? null : findings.chosen.name());
    report.put("cpuBackend", findings.cpuBackend == null ? null : findings.cpuBackend.name());
    report.put("requested", settings.backend());
    report.put("strict", settings.strict());
    report.put("healthy", findings.isHealthy());
    report.put("version", BuildInfo.version());
    report.put("platform", findings.platform);
    report.put("java", findings.java);
    report.put("cpu", findings.cpu.model);
    report.put("cores", findings.cpu.cores);
    report.put("cpuFeatures", findings.cpu.features);
    report.put("chosen", findings.chosen == null ? null : describe(findings.chosen));
    report.put(
        "backends",
        findings.candidates.stream().map(JsonReport::describe).collect(Collectors.toList()));
    report.put("ownLargeCalls", findings.ownLargeCalls);
    report.put("threads", settings.threads());
    report.put("threadsFrom", settings.threadsOrigin());
    report.put("threadPolicy", findings.threadPolicy());
    report.put("scratchBytes", settings.scratchBytes());
    report.put("correct", findings.chosen == null ? null : findings.isCorrect());
    report.put("fault", findings.fault);
    report.put("gflops", findings.gflops);
    report.put("processEffects", findings.processEffects);
    report.put("warnings", findings.warnings);
    return Json.encode(report);
  }

  private static Map<String, Object> describe(Findings.Candidate candidate) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("name", candidate.name);
    entry.put("available", candidate.backend != null);
    if (candidate.backend != null) {
      entry.putAll(describe(candidate.backend));
    } else {
      entry.put("reason", candidate.failure.getMessage());
      entry.put("remedy", candidate.failure.remedy());
    }
    return entry;
  }

  private static Map<String, Object> describe(Backend backend) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("version", backend.version());
    facts.put("lapackVersion", backend.lapackVersion());
    facts.put("cpuKernel", backend.cpuKernel());
    facts.put("location", backend.location());
    facts.put("threadSafe", backend.threadSafe());
    facts.put("facts", backend.facts());
    return facts;
  }
}
