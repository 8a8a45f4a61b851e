package dev.ferroblas.tests.spark;

import dev.ferroblas.mllib.patch.Catalogue;
import dev.ferroblas.mllib.patch.Replacement;
import dev.ferroblas.tests.spark.draws.Draw;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Chooses draws for the estimators that the replacements name. */
final class Draws {
  /** Each seed has that many draws of an estimator to itself. */
  private static final long SPACING = 10_000;

  private Draws() {}

  /**
   * For the estimators that {@code -Pestimators} names, or all, from the seed in {@code -Pseed}.
   */
  static List<Draw> asked(int usualCount, int skipped) {
    String wanted = System.getProperty("draws.estimators", "\\w+").replace(',', '|');
    List<String> estimators = estimators(Catalogue.ours().replacements);
    estimators.removeIf(name -> !name.matches(".*\\.(" + wanted + ")"));
    int count = Integer.getInteger("draws.draws", usualCount);
    int each = (count + estimators.size() - 1) / estimators.size();
    return of(estimators, Long.getLong("draws.seed", 1) * SPACING + (long) skipped * each, each);
  }

  static List<String> estimators(Collection<Replacement> replacements) {
    return replacements.stream()
        .flatMap(replacement -> replacement.estimators.stream())
        .distinct()
        .collect(Collectors.toList());
  }

  static List<Draw> of(List<String> estimators, long firstSeed, int each) {
    List<Draw> draws = new ArrayList<>();
    for (int i = 0; i < each; i++) {
      for (String estimator : estimators) {
        draws.add(new Draw(estimator, firstSeed + i, 0, 1));
      }
    }
    return draws;
  }
}
