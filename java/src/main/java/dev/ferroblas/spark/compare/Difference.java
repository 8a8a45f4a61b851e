package dev.ferroblas.spark.compare;

import java.lang.reflect.Array;
import java.util.Iterator;
import java.util.Objects;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.feature.Bucketizer;
import org.apache.spark.ml.feature.PCAModel;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.stat.distribution.MultivariateGaussian;
import org.apache.spark.ml.tree.CategoricalSplit;
import org.apache.spark.ml.tree.ContinuousSplit;
import org.apache.spark.ml.tree.InternalNode;
import org.apache.spark.ml.tree.Node;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import scala.Product;

/**
 * How far two models are apart: the largest difference of two numbers, over the largest number of
 * their kind. It is infinite if they differ in shape, or in words.
 */
final class Difference {
  /** A component with less of the first one's variance is rounding, and points anywhere. */
  private static final double LEAST_VARIANCE = 1e-12;

  /** What is added up for one kind of number. */
  private static final class Group {
    double gap;
    double scale;
  }

  double relative;

  /** The most of its own tolerance that the difference of any part takes up. */
  double overTolerance;

  /** Why some part has not been compared; or null. */
  String obstacle;

  /** After a component whose sign differs, so do the signs of what later stages learn from it. */
  private boolean ignoresSigns;

  private Group group = new Group();

  Difference(Object one, Object other) {
    ofModels(one, other);
  }

  private void ofModels(Object one, Object other) {
    String[] groups = Learnt.groupsOf(one);
    if (one.getClass() != other.getClass()) {
      note(Double.POSITIVE_INFINITY, one);
    } else if (one instanceof Bucketizer) {
      ofGroup(one, () -> add(splitsOf((Bucketizer) one), splitsOf((Bucketizer) other)));
    } else if (groups != null) {
      for (String accessors : groups) {
        ofGroup(one, () -> addLearnt(accessors, one, other));
      }
    } else if (one instanceof Model || !one.getClass().getName().startsWith("org.apache.spark.")) {
      obstacle = "ferroblas cannot read a " + one.getClass().getSimpleName();
    }
  }

  private void ofGroup(Object model, Runnable addNumbers) {
    Group outer = group;
    group = new Group();
    addNumbers.run();
    note(
        group.gap == 0 || Double.isInfinite(group.gap) ? group.gap : group.gap / group.scale,
        model);
    group = outer;
  }

  private void note(double difference, Object model) {
    relative = Math.max(relative, difference);
    overTolerance = Math.max(overTolerance, difference / Learnt.toleranceOf(model));
  }

  private void addLearnt(String accessors, Object one, Object other) {
    if (accessors.equals("pc")) {
      addComponents((PCAModel) one, (PCAModel) other);
      return;
    }
    try {
      for (String name : accessors.split("\\+")) {
        add(
            one.getClass().getMethod(name).invoke(one),
            one.getClass().getMethod(name).invoke(other));
      }
    } catch (ReflectiveOperationException unknownSpark) {
      obstacle =
          "ferroblas cannot read this " + one.getClass().getSimpleName() + ": " + unknownSpark;
    }
  }

  private void addComponents(PCAModel one, PCAModel other) {
    Matrix x = one.pc();
    Matrix y = other.pc();
    if (!match(x.numRows() == y.numRows() && x.numCols() == y.numCols())) {
      return;
    }
    boolean isFlipped = false;
    double[] variances = one.explainedVariance().toArray();
    for (int j = 0; j < x.numCols() && !(variances[j] < LEAST_VARIANCE * variances[0]); j++) {
      double product = 0;
      for (int i = 0; i < x.numRows(); i++) {
        product += x.apply(i, j) * y.apply(i, j);
      }
      isFlipped |= product < 0;
      for (int i = 0; i < x.numRows(); i++) {
        addNumbers(x.apply(i, j), product < 0 ? -y.apply(i, j) : y.apply(i, j));
      }
    }
    ignoresSigns |= isFlipped;
  }

  private void add(Object one, Object other) {
    if (one == null || other == null || one instanceof String) {
      match(Objects.equals(one, other));
    } else if (one instanceof Number) {
      addNumbers(((Number) one).doubleValue(), ((Number) other).doubleValue());
    } else if (one.getClass().isArray()) {
      if (match(Array.getLength(one) == Array.getLength(other))) {
        for (int i = 0; i < Array.getLength(one); i++) {
          add(Array.get(one, i), Array.get(other, i));
        }
      }
    } else if (one instanceof Vector) {
      add(((Vector) one).toArray(), ((Vector) other).toArray());
    } else if (one instanceof Matrix) {
      add(((Matrix) one).rowIter(), ((Matrix) other).rowIter());
    } else if (one instanceof Transformer) {
      ofModels(one, other);
    } else if (one instanceof MultivariateGaussian) {
      MultivariateGaussian x = (MultivariateGaussian) one;
      MultivariateGaussian y = (MultivariateGaussian) other;
      ofGroup(x, () -> add(new Object[] {x.mean(), x.cov()}, new Object[] {y.mean(), y.cov()}));
    } else if (one instanceof Node) {
      addNodes((Node) one, (Node) other);
    } else {
      addSequences(one, other);
    }
  }

  private void addSequences(Object one, Object other) {
    if (one instanceof Dataset) {
      // Its first column is an id or a word. The rows come a partition at a time.
      String key = "`" + ((Dataset<?>) one).columns()[0].replace("`", "``") + "`";
      Iterator<?> x = ((Dataset<?>) one).sort(key).toLocalIterator();
      Iterator<?> y = ((Dataset<?>) other).sort(key).toLocalIterator();
      while (x.hasNext() && y.hasNext()) {
        addRows((Row) x.next(), (Row) y.next());
      }
      match(x.hasNext() == y.hasNext());
    } else if (one instanceof scala.collection.Iterable) {
      add(
          ((scala.collection.Iterable<?>) one).iterator(),
          ((scala.collection.Iterable<?>) other).iterator());
    } else if (one instanceof scala.collection.Iterator) {
      scala.collection.Iterator<?> x = (scala.collection.Iterator<?>) one;
      scala.collection.Iterator<?> y = (scala.collection.Iterator<?>) other;
      while (x.hasNext() && y.hasNext()) {
        add(x.next(), y.next());
      }
      match(x.hasNext() == y.hasNext());
    } else {
      add(((Product) one).productIterator(), ((Product) other).productIterator());
    }
  }

  private void addRows(Row one, Row other) {
    for (int i = 0; i < one.size(); i++) {
      if (one.get(i) instanceof Integer) {
        match(one.get(i).equals(other.get(i)));
      } else {
        add(one.get(i), other.get(i));
      }
    }
  }

  private void addNodes(Node one, Node other) {
    if (ignoresSigns) {
      obstacle = "its trees split on components whose signs differ";
    } else if (match(one.getClass() == other.getClass())) {
      addNumbers(one.prediction(), other.prediction());
      if (one instanceof InternalNode) {
        addSplits((InternalNode) one, (InternalNode) other);
      }
    }
  }

  private void addSplits(InternalNode one, InternalNode other) {
    if (!match(one.split().featureIndex() == other.split().featureIndex())) {
      return;
    }
    if (one.split() instanceof CategoricalSplit) {
      match(one.split().equals(other.split()));
    } else if (match(other.split() instanceof ContinuousSplit)) {
      addNumbers(
          ((ContinuousSplit) one.split()).threshold(),
          ((ContinuousSplit) other.split()).threshold());
    }
    addNodes(one.leftChild(), other.leftChild());
    addNodes(one.rightChild(), other.rightChild());
  }

  private void addNumbers(double one, double other) {
    double x = ignoresSigns ? Math.abs(one) : one;
    double y = ignoresSigns ? Math.abs(other) : other;
    if (Double.isFinite(x) && Double.isFinite(y)) {
      group.gap = Math.max(group.gap, Math.abs(x - y));
      group.scale = Math.max(group.scale, Math.max(Math.abs(x), Math.abs(y)));
    } else {
      match(Double.compare(x, y) == 0);
    }
  }

  private boolean match(boolean areAlike) {
    group.gap = areAlike ? group.gap : Double.POSITIVE_INFINITY;
    return areAlike;
  }

  private static Object splitsOf(Bucketizer model) {
    return model.isSet(model.splitsArray()) ? model.getSplitsArray() : model.getSplits();
  }
}
