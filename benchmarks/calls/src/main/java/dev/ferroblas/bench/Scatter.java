package dev.ferroblas.bench;

import dev.ferroblas.bench.charts.RatioAxis;
import dev.ferroblas.bench.charts.Svg;
import dev.ludovic.netlib.blas.BLAS;
import java.util.Map;

/** Draws each call of the survey as a dot: its order across, its speed over its best peer's up. */
final class Scatter {
  private static final int LEFT = 60;
  private static final int RIGHT = Svg.WIDTH - 20;
  private static final int TOP = 60;
  private static final int BOTTOM = 380;
  private static final int[] ORDERS = {2, 5, 10, 20, 50, 100, 200, 500, 1000};
  private static final String OF_BLAS = Svg.ORANGE;
  private static final String OF_LAPACK = Svg.BLUE;

  private Scatter() {}

  static String svg(Map<String, Double> ratios, String title) {
    RatioAxis axis = new RatioAxis();
    ratios.values().forEach(axis::include);
    Svg svg = new Svg(BOTTOM + 45, title);
    svg.add(
        "<text x='10' y='42'>Over the best peer of each call: <tspan fill='%s'>&#9679; BLAS</tspan>"
            + " <tspan fill='%s'>&#9679; LAPACK and ARPACK</tspan></text>",
        OF_BLAS, OF_LAPACK);
    for (double tick : axis.ticks()) {
      double y = axis.place(tick, BOTTOM, TOP);
      svg.add("<path d='M%d %.1f H%d' stroke='%s'/>", LEFT, y, RIGHT, RatioAxis.colour(tick));
      svg.add(
          "<text x='%d' y='%.1f' text-anchor='end'>%s</text>",
          LEFT - 10, y + 4, RatioAxis.label(tick));
    }
    for (int order : ORDERS) {
      svg.add("<text x='%.1f' y='%d' text-anchor='middle'>%d</text>", x(order), BOTTOM + 20, order);
    }
    svg.add(
        "<text x='%d' y='%d' text-anchor='middle'>The longest side</text>",
        (LEFT + RIGHT) / 2, BOTTOM + 37);
    ratios.forEach(
        (text, ratio) -> {
          CallShape call = new CallShape(text);
          String colour = Provider.declares(BLAS.class, text.split(" ")[0]) ? OF_BLAS : OF_LAPACK;
          svg.add(
              "<circle cx='%.1f' cy='%.1f' r='2.5' fill='%s'"
                  + " opacity='.6'><title>%s</title></circle>",
              x(Math.max(call.size(0), call.size(1))),
              axis.place(ratio, BOTTOM, TOP),
              colour,
              text);
        });
    return svg.toString();
  }

  private static double x(int order) {
    return LEFT + (RIGHT - LEFT) * Math.log(order / 2.0) / Math.log(Draws.LARGEST_ORDER / 2.0);
  }
}
