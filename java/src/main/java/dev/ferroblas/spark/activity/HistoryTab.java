package dev.ferroblas.spark.activity;

import dev.ferroblas.log.Log;
import java.util.NoSuchElementException;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.AppHistoryServerPlugin;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.util.kvstore.KVIndex;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.runtime.AbstractFunction0;
import scala.runtime.BoxedUnit;

/** Gives our tab to each application in a history server whose log has our records. */
public final class HistoryTab implements AppHistoryServerPlugin {
  private static final String KEY = "ferroblas";

  /** The finished page. A server that keeps its stores on disk does not read a log twice. */
  public static final class Page {
    @KVIndex public String key = KEY;
    public String html;
  }

  @Override
  public Seq<SparkListener> createListeners(SparkConf conf, ElementTrackingStore store) {
    Activity activity = new Activity(dropped -> {});
    store.onFlush(
        new AbstractFunction0<BoxedUnit>() {
          @Override
          public BoxedUnit apply() {
            if (!activity.jvms().isEmpty() || activity.hasLaterFormat()) {
              Page page = new Page();
              page.html = ActivityHtml.of(activity);
              store.write(page);
            }
            return BoxedUnit.UNIT;
          }
        });
    return Option.<SparkListener>apply(activity).toList();
  }

  @Override
  public void setupUI(SparkUI ui) {
    try {
      String html = ui.store().store().read(Page.class, KEY).html;
      UiTab.attach(ui, () -> html);
    } catch (NoSuchElementException ranWithoutUs) {
      // Such an application's UI stays as it is.
    } catch (Exception | LinkageError unknownSpark) {
      Log.warn("this history server gets no ferroblas tab: " + unknownSpark);
    }
  }
}
