package dev.ferroblas.doctor;

import dev.ferroblas.backend.Backend;
import dev.ferroblas.backend.GpuBackend;
import dev.ferroblas.config.Settings;
import dev.ferroblas.load.BuildInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The findings, for a person. */
final class TextReport {
  private final List<String> lines = new ArrayList<>();

  private TextReport() {}

  static String of(Findings findings) {
    TextReport report = new TextReport();
    report.machine(findings);
    report.heading("Backends");
    findings.candidates.forEach(report::candidate);
    report.choice(findings);
    if (!findings.processEffects.isEmpty()) {
      report.heading("Effects on the whole process");
      findings.processEffects.forEach(effect -> report.lines.add("  " + effect));
    }
    if (!findings.warnings.isEmpty()) {
      report.heading("Warnings");
      findings.warnings.forEach(warning -> report.lines.add("  " + warning));
    }
    return String.join(System.lineSeparator(), report.lines);
  }

  private void machine(Findings findings) {
    Cpu cpu = findings.cpu;
    lines.add("ferroblas " + BuildInfo.version());
    row("platform", findings.platform);
    row("Java", findings.java);
    row("CPU", cpu.model + ", " + cpu.cores + (cpu.cores == 1 ? " core" : " cores"));
    row("features", cpu.features.isEmpty() ? "unknown" : String.join(" ", cpu.features));
  }

  private void candidate(Findings.Candidate candidate) {
    if (candidate.backend != null) {
      row(candidate.name, "available: " + describe(candidate.backend));
      return;
    }
    row(candidate.name, "unavailable: " + candidate.failure.getMessage());
    if (candidate.failure.remedy() != null) {
      row("", "remedy: " + candidate.failure.remedy());
    }
  }

  private void choice(Findings findings) {
    Settings settings = findings.settings;
    heading("In use");
    row("asked for", settings.request() + (settings.strict() ? ", strict" : ""));
    if (findings.chosen == null) {
      row("backend", "none: ferroblas.strict forbids a fallback");
      return;
    }
    row("backend", findings.chosen.name() + ", " + describe(findings.chosen));
    findings.chosen.facts().forEach((name, value) -> row("", name + ": " + value));
    if (findings.cpuBackend != findings.chosen) {
      row("on the CPU", findings.cpuBackend.name() + ", " + describe(findings.cpuBackend));
    }
    if (findings.ownLargeCalls != null) {
      row("our own code", "serves large " + findings.ownLargeCalls);
    }
    row("threads", "at most " + settings.threads() + " a call, from " + settings.threadsOrigin());
    row("", findings.threadPolicy());
    row("scratch", "at most " + settings.scratchBytes() + " bytes");
    row("check", findings.isCorrect() ? "passed" : "FAILED: " + findings.fault);
    findings.gflops.forEach(
        (order, speed) -> row("dgemm " + order, String.format(Locale.ROOT, "%.1f GFLOPS", speed)));
  }

  private static String describe(Backend backend) {
    if (backend instanceof GpuBackend) {
      return "on " + backend.location();
    }
    List<String> facts = new ArrayList<>();
    facts.add("version " + (backend.version() == null ? "unknown" : backend.version()));
    if (backend.lapackVersion() != null) {
      facts.add("LAPACK " + backend.lapackVersion());
    }
    if (backend.cpuKernel() != null) {
      facts.add("CPU kernel " + backend.cpuKernel());
    }
    return String.join(", ", facts) + " (" + backend.location() + ")";
  }

  private void heading(String title) {
    lines.add("");
    lines.add(title);
  }

  private void row(String label, String text) {
    lines.add(String.format("  %-11s %s", label, text));
  }
}
