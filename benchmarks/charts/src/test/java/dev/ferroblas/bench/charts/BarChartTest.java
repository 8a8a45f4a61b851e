package dev.ferroblas.bench.charts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.bench.charts.BarChart.Bar;
import java.io.ByteArrayInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The geometry of the bars, read back by an XML parser. */
class BarChartTest {
  @Test
  void barsStartAtOneAndGrowWithTheLogarithm() throws Exception {
    BarChart chart = new BarChart("Title", "left", "right");
    chart.row("Heading", "");
    chart.row("twice", "", new Bar(2, 1.5, 3), new Bar(Double.NaN));
    chart.row("four times", "", new Bar(4), new Bar(Double.NaN));
    chart.row("half", "", new Bar(0.5), new Bar(Double.NaN));
    NodeList boxes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(chart.svg().getBytes(UTF_8)))
            .getElementsByTagName("rect");
    assertEquals(4, boxes.getLength(), "the background, and no bar for NaN");
    double one = number(boxes, 1, "x");
    double doubling = number(boxes, 1, "width");
    assertEquals(one, number(boxes, 2, "x"));
    assertEquals(2 * doubling, number(boxes, 2, "width"), 0.2);
    assertEquals(one - doubling, number(boxes, 3, "x"), 0.2);
  }

  private static double number(NodeList boxes, int index, String attribute) {
    return Double.parseDouble(((Element) boxes.item(index)).getAttribute(attribute));
  }
}
