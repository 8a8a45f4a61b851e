package dev.ferroblas.spark.activity;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;
import org.apache.spark.ui.WebUIPage;
import scala.collection.immutable.Seq;
import scala.runtime.AbstractFunction0;
import scala.xml.Node;
import scala.xml.Unparsed;

/** Our tab in Spark's UI, for either servlet API and either Scala. */
public final class UiTab extends SparkUITab {
  private static final String NAME = "ferroblas";

  private UiTab(SparkUI ui) {
    super(ui, NAME);
  }

  public static void attach(SparkUI ui, Supplier<String> html) {
    UiTab tab = new UiTab(ui);
    tab.attachPage(new Page(tab, html));
    ui.attachTab(tab);
  }

  /** Spark would capitalise it. */
  @Override
  public String name() {
    return NAME;
  }

  /** The tab's one page. */
  private static final class Page extends WebUIPage {
    private final UiTab tab;
    private final Supplier<String> html;

    Page(UiTab tab, Supplier<String> html) {
      super("");
      this.tab = tab;
      this.html = html;
    }

    /** Spark 3 calls this. */
    @Override
    public Seq<Node> render(javax.servlet.http.HttpServletRequest request) {
      return inSparksFrame(request);
    }

    /** Spark 4 calls this. */
    public Seq<Node> render(jakarta.servlet.http.HttpServletRequest request) {
      return inSparksFrame(request);
    }

    /** By reflection, since the frame's function has more parameters in each release. */
    @SuppressWarnings("unchecked")
    private Seq<Node> inSparksFrame(Object request) {
      Object content =
          new AbstractFunction0<Object>() {
            @Override
            public Object apply() {
              return new Unparsed(html.get());
            }
          };
      Object[] given = {request, NAME, content, tab};
      try {
        Class<?> helpers = Class.forName("org.apache.spark.ui.UIUtils");
        for (Method frame : helpers.getMethods()) {
          if (frame.getName().equals("headerSparkPage")) {
            Object[] arguments = Arrays.copyOf(given, frame.getParameterCount());
            for (int i = given.length; i < arguments.length; i++) {
              arguments[i] = helpers.getMethod("headerSparkPage$default$" + (i + 1)).invoke(null);
            }
            return (Seq<Node>) frame.invoke(null, arguments);
          }
        }
        throw new NoSuchMethodException("headerSparkPage");
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("ferroblas cannot draw a page in this Spark's UI", e);
      }
    }
  }
}
