package dev.ferroblas.spark.activity;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import scala.Product;
import scala.collection.Iterator;

/**
 * Finds the transformers in a query that has ended. A transform runs no job of its own, and a
 * plan's text calls each "UDF"; only the live plan still has their functions.
 */
final class Transforms {
  private static final String MLLIB = "org.apache.spark.ml.";

  /** Packages whose functions are helpers, and no transformer's. */
  private static final String HELPERS =
      "org\\.apache\\.spark\\.ml\\.(util\\.|linalg\\.|functions).*";

  private final Set<String> names = new TreeSet<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private Transforms() {}

  /** Null unless the event is a query's end. */
  static String queryEndedBy(SparkListenerEvent event) {
    return event.getClass().getName().endsWith(".SparkListenerSQLExecutionEnd")
        ? String.valueOf(((SparkListenerSQLExecutionEnd) event).executionId())
        : null;
  }

  /** The names of their classes. */
  static Set<String> in(SparkListenerEvent event) throws IllegalAccessException {
    SparkListenerSQLExecutionEnd end = (SparkListenerSQLExecutionEnd) event;
    Transforms found = new Transforms();
    if (end.qe() != null) {
      // The query has run a job, so this plan is at hand.
      found.search(end.qe().optimizedPlan());
    }
    return found.names;
  }

  private void search(Object node) throws IllegalAccessException {
    if (node instanceof ScalaUDF) {
      addOwnerOf(((ScalaUDF) node).function());
    }
    if (node instanceof TreeNode && seen.add(node)) {
      for (Iterator<Object> parts = ((Product) node).productIterator(); parts.hasNext(); ) {
        search(parts.next());
      }
    } else if (node instanceof scala.collection.Seq) {
      // A sequence of anything but nodes may hold a whole table.
      for (Iterator<?> parts = ((scala.collection.Iterable<?>) node).iterator();
          parts.hasNext(); ) {
        Object part = parts.next();
        if (!(part instanceof TreeNode)) {
          break;
        }
        search(part);
      }
    }
  }

  /** A function that a base class defines holds the model itself. */
  private void addOwnerOf(Object function) throws IllegalAccessException {
    String owner = function.getClass().getName();
    if (owner.startsWith(MLLIB) && !owner.matches(HELPERS)) {
      for (Field field : function.getClass().getDeclaredFields()) {
        field.setAccessible(true);
        if (field.get(function) instanceof org.apache.spark.ml.Transformer) {
          owner = field.get(function).getClass().getName();
        }
      }
      String outer = owner.split("\\$")[0];
      names.add(outer.substring(outer.lastIndexOf('.') + 1));
    }
  }
}
