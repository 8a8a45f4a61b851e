package dev.ferroblas.bench;

import static dev.ferroblas.bench.Report.format;

import java.util.Map;

/** Draws each call's speed relative to its best peer, as bars from 1 on a logarithmic axis. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int LEFT = 270;
  private static final int RIGHT = WIDTH - 50;
  private static final int TOP = 60;
  private static final int ROW = 15;

  private final StringBuilder svg = new StringBuilder();
  private double lowest = 0.5;
  private double highest = 2;

  private Chart() {}

  static String svg(Timings timings) {
    return new Chart().draw(timings, timings.ratios(Provider.FERROBLAS));
  }

  private String draw(Timings timings, Map<String, Double> ratios) {
    for (double ratio : ratios.values()) {
      lowest = Math.min(lowest, ratio);
      highest = Math.max(highest, ratio);
    }
    int bottom = TOP + ROW * ratios.size();
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='11'>",
        WIDTH, bottom + 12);
    add("<rect width='100%%' height='100%%' fill='white'/>");
    add(
        "<text x='10' y='22' font-size='14' font-weight='bold'>Speed of ferroblas over the best"
            + " peer of each call (one thread, JDK %s)</text>",
        timings.jdk);
    for (double tick = Math.scalb(1.0, (int) (Math.log(lowest) / Math.log(2)));
        tick <= highest;
        tick *= 2) {
      add(
          "<path d='M%.1f %d V%d' stroke='%s'/>",
          x(tick), TOP - 4, bottom, tick == 1 ? "#333" : "#ddd");
      add(
          "<text x='%.1f' y='%d' text-anchor='middle'>%s&#215;</text>",
          x(tick), TOP - 9, tick < 1 ? tick : format("%.0f", tick));
    }
    int y = TOP;
    for (Map.Entry<String, Double> row : ratios.entrySet()) {
      bar(y, row.getKey(), timings.bestPeer(row.getKey()).get(), row.getValue());
      y += ROW;
    }
    add("</svg>");
    return svg.toString();
  }

  private void bar(int y, String call, Provider peer, double ratio) {
    double start = Math.min(x(1), x(ratio));
    double end = Math.max(x(1), x(ratio));
    add("<text x='10' y='%d'>%s</text>", y + 11, call);
    add("<text x='180' y='%d' fill='#666'>%s</text>", y + 11, peer.title);
    add(
        "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>",
        start, y + 2, end - start, ROW - 4, ratio >= 1 ? "#2b6cb0" : "#c05621");
    add("<text x='%.1f' y='%d'>%.2f</text>", end + 4, y + 11, ratio);
  }

  private double x(double ratio) {
    return LEFT + (RIGHT - LEFT) * Math.log(ratio / lowest) / Math.log(highest / lowest);
  }

  private void add(String pattern, Object... values) {
    svg.append(format(pattern, values)).append('\n');
  }
}
