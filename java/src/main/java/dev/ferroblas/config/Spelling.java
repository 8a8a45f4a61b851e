package dev.ferroblas.config;

import java.util.List;
import java.util.Locale;

/** Finds the name that a mistyped one was probably meant to be. */
final class Spelling {
  private Spelling() {}

  static String nearest(String typed, List<String> names) {
    String lower = typed.toLowerCase(Locale.ROOT);
    String nearest = names.get(0);
    for (String name : names) {
      if (edits(lower, name) < edits(lower, nearest)) {
        nearest = name;
      }
    }
    return nearest;
  }

  /** The Levenshtein distance. */
  private static int edits(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int substituted = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
