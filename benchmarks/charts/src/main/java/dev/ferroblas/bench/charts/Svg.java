package dev.ferroblas.bench.charts;

import java.util.Locale;

/** A picture of fixed width, with a title. */
public final class Svg {
  public static final int WIDTH = 760;
  public static final String BLUE = "#2b6cb0";
  public static final String ORANGE = "#c05621";

  private final StringBuilder text = new StringBuilder();

  public Svg(int height, String title) {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='11'>",
        WIDTH, height);
    add("<rect width='100%%' height='100%%' fill='white'/>");
    add("<text x='10' y='22' font-size='14' font-weight='bold'>%s</text>", title);
  }

  /** Adds an element, formatted as by {@link String#format}. */
  public void add(String pattern, Object... values) {
    text.append(String.format(Locale.ROOT, pattern, values)).append('\n');
  }

  @Override
  public String toString() {
    return text + "</svg>\n";
  }
}
