package dev.ferroblas.spark.compare;

import dev.ferroblas.status.Json;
import dev.ferroblas.status.TextTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The times and the models of an estimator or a pipeline, without ferroblas and with it. */
public final class Comparison {
  private final List<StageComparison> stages;
  private final List<String> transformers;

  Comparison(List<StageComparison> stages, List<String> transformers) {
    this.stages = Collections.unmodifiableList(stages);
    this.transformers = transformers;
  }

  /** One for each estimator, in the pipeline's order. */
  public List<StageComparison> stages() {
    return stages;
  }

  /** The time without ferroblas over the time with it. */
  public double speedup() {
    return stockSeconds() / ourSeconds();
  }

  /** Whether every stage's models were compared, and differ only by rounding. */
  public boolean agrees() {
    return stages.stream().allMatch(StageComparison::agrees);
  }

  /** For the Python package. */
  public String toJson() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("speedup", speedup());
    facts.put("agrees", agrees());
    facts.put("stages", stages.stream().map(StageComparison::facts).collect(Collectors.toList()));
    facts.put("cells", cells());
    facts.put("notes", notes());
    return Json.encode(facts);
  }

  @Override
  public String toString() {
    List<String> lines = notes();
    lines.add(0, TextTable.of(cells()));
    return String.join("\n", lines);
  }

  private List<List<String>> cells() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Arrays.asList("Stage", "Without", "With ferroblas", "Speedup", "Difference", "Models"));
    stages.forEach(stage -> rows.add(stage.cells()));
    if (stages.size() > 1) {
      List<String> total = StageComparison.times("Total", stockSeconds(), ourSeconds());
      total.addAll(Arrays.asList("", agrees() ? "agree" : ""));
      rows.add(total);
    }
    return rows;
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (StageComparison stage : stages) {
      if (stage.obstacle() != null) {
        notes.add(stage.name() + " was not compared: " + stage.obstacle() + ".");
      }
    }
    if (!transformers.isEmpty()) {
      notes.add(
          "Transformers are lazy, so the time of "
              + String.join(", ", transformers)
              + " is in that of the fits that follow.");
    }
    return notes;
  }

  private double stockSeconds() {
    return stages.stream().mapToDouble(StageComparison::stockSeconds).sum();
  }

  private double ourSeconds() {
    return stages.stream().mapToDouble(StageComparison::ferroblasSeconds).sum();
  }
}
