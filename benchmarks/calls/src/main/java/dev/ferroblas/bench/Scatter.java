package dev.ferroblas.bench;

import static dev.ferroblas.bench.Report.format;

import dev.ludovic.netlib.blas.BLAS;
import java.util.Collections;
import java.util.Map;

/** Draws each call of the survey as a dot: its order across, its speed over its best peer's up. */
final class Scatter {
  private static final int WIDTH = 760;
  private static final int LEFT = 60;
  private static final int RIGHT = WIDTH - 20;
  private static final int TOP = 60;
  private static final int BOTTOM = 380;
  private static final int[] ORDERS = {2, 5, 10, 20, 50, 100, 200, 500, 1000};
  private static final String OF_BLAS = "#c05621";
  private static final String OF_LAPACK = "#2b6cb0";

  private final StringBuilder svg = new StringBuilder();
  private final double lowest;
  private final double highest;

  private Scatter(Map<String, Double> ratios) {
    lowest = ratios.isEmpty() ? 0.5 : Math.min(0.5, Collections.min(ratios.values()));
    highest = ratios.isEmpty() ? 2 : Math.max(2, Collections.max(ratios.values()));
  }

  static String svg(Map<String, Double> ratios, String title) {
    return new Scatter(ratios).draw(ratios, title);
  }

  private String draw(Map<String, Double> ratios, String title) {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='11'>",
        WIDTH, BOTTOM + 45);
    add("<rect width='100%%' height='100%%' fill='white'/>");
    add("<text x='10' y='22' font-size='14' font-weight='bold'>%s</text>", title);
    add(
        "<text x='10' y='42'>Over the best peer of each call: <tspan fill='%s'>&#9679; BLAS</tspan>"
            + " <tspan fill='%s'>&#9679; LAPACK and ARPACK</tspan></text>",
        OF_BLAS, OF_LAPACK);
    for (double tick = Math.scalb(1.0, (int) (Math.log(lowest) / Math.log(2)));
        tick <= highest;
        tick *= 2) {
      add(
          "<path d='M%d %.1f H%d' stroke='%s'/>",
          LEFT, y(tick), RIGHT, tick == 1 ? "#333" : "#ddd");
      add(
          "<text x='%d' y='%.1f' text-anchor='end'>%s&#215;</text>",
          LEFT - 10, y(tick) + 4, tick < 1 ? tick : format("%.0f", tick));
    }
    for (int order : ORDERS) {
      add("<text x='%.1f' y='%d' text-anchor='middle'>%d</text>", x(order), BOTTOM + 20, order);
    }
    add(
        "<text x='%d' y='%d' text-anchor='middle'>The longest side</text>",
        (LEFT + RIGHT) / 2, BOTTOM + 37);
    ratios.forEach(
        (text, ratio) -> {
          CallShape call = new CallShape(text);
          String colour = Provider.declares(BLAS.class, text.split(" ")[0]) ? OF_BLAS : OF_LAPACK;
          add(
              "<circle cx='%.1f' cy='%.1f' r='2.5' fill='%s'"
                  + " opacity='.6'><title>%s</title></circle>",
              x(Math.max(call.size(0), call.size(1))), y(ratio), colour, text);
        });
    add("</svg>");
    return svg.toString();
  }

  private static double x(int order) {
    return LEFT + (RIGHT - LEFT) * Math.log(order / 2.0) / Math.log(Draws.LARGEST_ORDER / 2.0);
  }

  private double y(double ratio) {
    return BOTTOM - (BOTTOM - TOP) * Math.log(ratio / lowest) / Math.log(highest / lowest);
  }

  private void add(String pattern, Object... values) {
    svg.append(format(pattern, values)).append('\n');
  }
}
