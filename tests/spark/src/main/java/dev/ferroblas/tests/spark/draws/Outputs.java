package dev.ferroblas.tests.spark.draws;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.feature.Word2VecModel;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.stat.distribution.MultivariateGaussian;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * All the numbers that any model gives: by its accessors, its recommendations and its transform.
 */
final class Outputs {
  /** Of a longer vector or matrix, every so many elements are kept. */
  private static final int MOST_ELEMENTS = 2000;

  private static final int MOST_IN_A_ROW = 20;
  private static final int RECOMMENDED = 5;
  private static final String NUMERIC =
      "double|(Dense)?(Vector|Matrix)|(Vector|MultivariateGaussian|double)\\[]|Dataset";

  /** Each holds numbers of one kind, and so of one scale. */
  final Map<String, List<Double>> groups = new TreeMap<>();

  void addAll(Transformer model, Dataset<Row> data) throws IllegalAccessException {
    for (Method method : model.getClass().getMethods()) {
      boolean recommends = method.getName().startsWith("recommendForAll");
      boolean isAccessor =
          method.getParameterCount() == 0
              && !Modifier.isStatic(method.getModifiers())
              && !method.getName().matches("get(?!Vectors).*|.*\\$.*|gaussiansDF|describeTopics")
              && method.getReturnType().getSimpleName().matches(NUMERIC);
      try {
        if (recommends || isAccessor) {
          Object value = recommends ? method.invoke(model, RECOMMENDED) : method.invoke(model);
          add(method.getName(), value, MOST_ELEMENTS);
        }
      } catch (InvocationTargetException notForThisModel) {
        group(method.getName() + " throws " + notForThisModel.getCause().getClass().getName());
      }
    }
    if (model instanceof Word2VecModel) {
      Word2VecModel words = (Word2VecModel) model;
      for (Row word : words.getVectors().sort("word").takeAsList(RECOMMENDED)) {
        Arrays.stream(words.findSynonymsArray(word.getString(0), RECOMMENDED))
            .forEach(near -> add("synonyms", near._2()));
      }
    }
    add("transform", withoutInput(model.transform(data)), MOST_IN_A_ROW);
  }

  static Dataset<Row> withoutInput(Dataset<Row> transformed) {
    return transformed.drop("features", "label", "weight", "censor", "user", "item", "rating");
  }

  void add(String name, Object value) {
    add(name, value, MOST_ELEMENTS);
  }

  /** Records the kind of failure instead, if there is one. */
  void addResult(String name, Callable<Object> work) {
    try {
      add(name, work.call());
    } catch (Exception | AssertionError refused) {
      group(name + " throws " + refused.getClass().getName());
    }
  }

  private void add(String name, Object value, int most) {
    if (value instanceof Number) {
      group(name).add(((Number) value).doubleValue());
    } else if (value instanceof double[]) {
      double[] all = (double[]) value;
      // An odd step visits every row of most matrices.
      for (int i = 0; i < all.length; i += all.length / most | 1) {
        group(name).add(all[i]);
      }
    } else if (value instanceof SparseVector && ((Vector) value).size() > MOST_ELEMENTS) {
      SparseVector wide = (SparseVector) value;
      add(name + " indices", Arrays.stream(wide.indices()).asDoubleStream().toArray(), most);
      add(name, wide.values(), most);
    } else if (value instanceof Vector) {
      add(name, ((Vector) value).toArray(), most);
    } else if (value instanceof Matrix) {
      add(name, ((Matrix) value).toArray(), most);
    } else if (value instanceof MultivariateGaussian) {
      add(name + " mean", ((MultivariateGaussian) value).mean(), most);
      add(name + " cov", ((MultivariateGaussian) value).cov(), most);
    } else if (value instanceof Object[]) {
      Object[] parts = (Object[]) value;
      Arrays.stream(parts).forEach(part -> add(name, part, 1 + most / parts.length));
    } else if (value instanceof scala.collection.Iterable) {
      for (scala.collection.Iterator<?> parts = ((scala.collection.Iterable<?>) value).iterator();
          parts.hasNext(); ) {
        add(name, parts.next(), most);
      }
    } else if (value instanceof Row) {
      Row row = (Row) value;
      IntStream.range(0, row.size()).forEach(i -> add(name + " " + i, row.get(i), MOST_IN_A_ROW));
    } else if (value instanceof Dataset) {
      // The first column is an id or a word.
      List<Row> rows = new ArrayList<>(((Dataset<?>) value).toDF().collectAsList());
      rows.sort(Comparator.comparing(row -> row.get(0).toString()));
      rows.forEach(row -> add(name, row, most));
    }
  }

  private List<Double> group(String name) {
    return groups.computeIfAbsent(name, first -> new ArrayList<>());
  }
}
