package dev.ferroblas.bench.charts;

import java.util.ArrayList;
import java.util.List;

/** Rows of ratios as bars from 1, in one or more panels that share a logarithmic axis. */
public final class BarChart {
  private static final int LEFT = 290;
  private static final int TOP = 72;
  private static final int ROW = 15;

  /** Beside each panel, for the figures. */
  private static final int GAP = 45;

  private final String title;
  private final String[] panels;
  private final List<Row> rows = new ArrayList<>();
  private final RatioAxis axis = new RatioAxis();

  public BarChart(String title, String... panels) {
    this.title = title;
    this.panels = panels.clone();
  }

  /** A ratio and its interval. Each is NaN if it was not measured. */
  public static final class Bar {
    private final double ratio;
    private final double low;
    private final double high;

    public Bar(double ratio) {
      this(ratio, Double.NaN, Double.NaN);
    }

    public Bar(double ratio, double low, double high) {
      this.ratio = ratio;
      this.low = low;
      this.high = high;
    }
  }

  /** Takes a bar for each panel. A row without bars is a heading. */
  public void row(String label, String note, Bar... bars) {
    rows.add(new Row(label, note, bars));
    for (Bar bar : bars) {
      axis.include(bar.ratio);
      axis.include(bar.low);
      axis.include(bar.high);
    }
  }

  public String svg() {
    int bottom = TOP + ROW * rows.size();
    Svg svg = new Svg(bottom + 12, title);
    for (int panel = 0; panel < panels.length; panel++) {
      svg.add("<text x='%.1f' y='%d'>%s</text>", x(panel, 1), TOP - 26, panels[panel]);
      for (double tick : axis.ticks()) {
        double x = x(panel, tick);
        svg.add("<path d='M%.1f %d V%d' stroke='%s'/>", x, TOP - 4, bottom, RatioAxis.colour(tick));
        svg.add(
            "<text x='%.1f' y='%d' text-anchor='middle'>%s</text>",
            x, TOP - 9, RatioAxis.label(tick));
      }
    }
    int y = TOP;
    for (Row row : rows) {
      String weight = row.bars.length == 0 ? " font-weight='bold'" : "";
      svg.add("<text x='10' y='%d'%s>%s</text>", y + 11, weight, row.label);
      if (!row.note.isEmpty()) {
        svg.add("<text x='180' y='%d' fill='#666'>%s</text>", y + 11, row.note);
      }
      for (int panel = 0; panel < row.bars.length; panel++) {
        draw(svg, panel, y, row.bars[panel]);
      }
      y += ROW;
    }
    return svg.toString();
  }

  private void draw(Svg svg, int panel, int y, Bar bar) {
    if (Double.isNaN(bar.ratio)) {
      return;
    }
    double start = x(panel, Math.min(1, bar.ratio));
    double end = x(panel, Math.max(1, bar.ratio));
    svg.add(
        "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>",
        start, y + 2, end - start, ROW - 4, bar.ratio >= 1 ? Svg.BLUE : Svg.ORANGE);
    if (!Double.isNaN(bar.low)) {
      svg.add(
          "<path d='M%.1f %.1f H%.1f' stroke='black'/>",
          x(panel, bar.low), y + ROW / 2.0, x(panel, bar.high));
      end = Math.max(end, x(panel, bar.high));
    }
    svg.add("<text x='%.1f' y='%d'>%.2f</text>", end + 4, y + 11, bar.ratio);
  }

  private double x(int panel, double ratio) {
    double width = (double) (Svg.WIDTH - LEFT) / panels.length;
    return axis.place(ratio, LEFT + panel * width, LEFT + (panel + 1) * width - GAP);
  }

  private static final class Row {
    final String label;
    final String note;
    final Bar[] bars;

    Row(String label, String note, Bar[] bars) {
      this.label = label;
      this.note = note;
      this.bars = bars;
    }
  }
}
