package dev.ferroblas.status;

import java.util.List;
import java.util.stream.Collectors;

/** Lays out rows of equal length in columns, for a terminal. */
public final class TextTable {
  private TextTable() {}

  public static String of(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    return rows.stream().map(row -> line(row, widths)).collect(Collectors.joining("\n"));
  }

  /** A name from a log could otherwise hold a terminal's commands. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  private static String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      line.append(String.format("%-" + (widths[column] + 2) + "s", printable(row.get(column))));
    }
    return line.toString().replaceFirst(" +$", "");
  }
}
