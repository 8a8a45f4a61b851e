package dev.ferroblas.mllib.kmeans;

import dev.ferroblas.mllib.rows.TaskLocal;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.mllib.clustering.DistanceMeasure;
import org.apache.spark.mllib.clustering.EuclideanDistanceMeasure;
import org.apache.spark.mllib.clustering.VectorWithNorm;

/**
 * A task's searches, one for each array of centres. A task may use any number of models in turn,
 * and may make and drop them as it goes. Arrays are told apart by identity, since no task changes
 * one.
 */
final class TaskSearches {
  private static final TaskLocal<TaskSearches> OF_TASK =
      new TaskLocal<>(TaskSearches::new, ended -> ended.open.forEach(each -> each.search.close()));

  private final CentreRanking ranking = new CentreRanking();
  private final Map<VectorWithNorm[], Entry> byCentres = new WeakHashMap<>();

  /** The task may end on another thread than this one, which is then still searching. */
  private final Set<Entry> open = ConcurrentHashMap.newKeySet();

  private final ReferenceQueue<VectorWithNorm[]> dropped = new ReferenceQueue<>();
  private Entry last;

  private TaskSearches() {}

  /** Null outside a task, and for centres that are left to Spark. */
  static CentreSearch of(DistanceMeasure measure, VectorWithNorm[] centres) {
    TaskSearches searches = CentreSearch.suits(centres) ? OF_TASK.get() : null;
    return searches == null
        ? null
        : searches.find(!(measure instanceof EuclideanDistanceMeasure), centres);
  }

  private CentreSearch find(boolean isCosine, VectorWithNorm[] centres) {
    if (last == null || last.get() != centres) {
      last = byCentres.get(centres);
    }
    if (last == null || last.search.shared.isCosine != isCosine) {
      closeDropped();
      SharedCentres shared = SharedCentres.of(centres, TaskContext.get().stageId(), isCosine);
      last = new Entry(centres, dropped, new CentreSearch(shared, ranking));
      byCentres.put(centres, last);
      open.add(last);
    }
    return last.search;
  }

  private void closeDropped() {
    for (Reference<?> gone = dropped.poll(); gone != null; gone = dropped.poll()) {
      open.remove(gone);
      ((Entry) gone).search.close();
    }
  }

  private static final class Entry extends WeakReference<VectorWithNorm[]> {
    final CentreSearch search;

    Entry(VectorWithNorm[] centres, ReferenceQueue<VectorWithNorm[]> dropped, CentreSearch search) {
      super(centres, dropped);
      this.search = search;
    }
  }
}
