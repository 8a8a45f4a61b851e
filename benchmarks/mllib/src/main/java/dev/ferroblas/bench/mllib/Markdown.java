package dev.ferroblas.bench.mllib;

import java.util.Collections;

/** A text of paragraphs and tables. */
final class Markdown {
  private final StringBuilder text = new StringBuilder();

  void paragraph(String line) {
    text.append('\n').append(line).append('\n');
  }

  void header(String... titles) {
    text.append('\n');
    row(titles);
    text.append('|')
        .append(String.join("", Collections.nCopies(titles.length, "---|")))
        .append('\n');
  }

  void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
