package dev.ferroblas.tests.spark.draws;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.spark.ml.evaluation.Evaluator;
import org.apache.spark.ml.feature.CountVectorizerModel;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * Draws the options of an estimator, a transformer or an evaluator from its own {@code Params},
 * which say what values are legal.
 */
final class Options {
  /** These multiply the number of Spark's tasks or jobs, or drop most of the data. */
  private static final String KEPT_SMALL = "maxIter|initSteps|num.*|aggregationDepth|minCount";

  /** Without these, a fit would be long, unrepeatable or refused. */
  private static final String ALWAYS_SET = "maxIter|k|num.*Blocks";

  private static final List<Object> SMALL = Arrays.asList(1, 2, 3, 4);
  private static final List<Object> SIZES = Arrays.asList(1, 2, 3, 6, 7, 12, 17, 33, 70);
  private static final List<Object> REALS = Arrays.asList(0.0, 1e-3, 0.01, 0.1, 0.5, 1.0, 1.5, 3.0);

  /** Those that differ from the default. */
  final Map<String, Object> chosen = new TreeMap<>();

  final Params subject;

  /** No option that is a size exceeds {@code largest}. */
  Options(Draw draw, Dice dice, int largest, int features, int classes)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName(draw.estimator);
    subject =
        type == CountVectorizerModel.class
            ? new CountVectorizerModel(
                IntStream.range(0, 40).mapToObj(word -> "w" + 2 * word).toArray(String[]::new))
            : (Params) type.getConstructor().newInstance();
    offer("inputCol", "features");
    offer("outputCol", "output");
    offer("layers", new int[] {features, dice.logUniform(1, 20), classes});
    if (subject instanceof Evaluator) {
      offer("predictionCol", "label");
    }
    for (Param<?> param : subject.params()) {
      List<Object> legal = candidates(param, largest);
      legal.removeIf(value -> !untyped(param).isValid().apply(value).equals(true));
      if (param.name().equals("seed")) {
        set(param, draw.seed);
      } else if (!legal.isEmpty() && (param.name().matches(ALWAYS_SET) || dice.oneIn(2))) {
        set(param, legal.get(dice.below(legal.size())));
      }
    }
    // Words cannot be nudged, but the rate of learning can.
    if (draw.nudge != 0 && subject.hasParam("stepSize")) {
      Param<Object> step = subject.getParam("stepSize");
      double rate = (Double) subject.getOrDefault(step);
      subject.set(step, Dice.nudged(rate, draw.nudge, draw.is(Draw.Trait.SINGLE)));
    }
  }

  /** Does nothing if the subject has no such option. */
  private void offer(String name, Object value) {
    if (subject.hasParam(name)) {
      subject.set(subject.getParam(name), value);
    }
  }

  private static List<Object> candidates(Param<?> param, int largest) {
    List<Object> values = new ArrayList<>();
    if (param instanceof BooleanParam) {
      values.addAll(Arrays.asList(false, true));
    } else if (param instanceof IntParam) {
      values.addAll(param.name().matches(KEPT_SMALL) ? SMALL : SIZES);
      values.removeIf(size -> (Integer) size > largest);
    } else if (param instanceof DoubleParam) {
      values.addAll(REALS);
    } else if (param.name().equals("weightCol")) {
      values.add("weight");
    } else if (param.getClass() == Param.class && takesOnlySomeWords(untyped(param))) {
      // The documentation lists the legal words, among others that the validator refuses.
      values.addAll(new TreeSet<>(Arrays.asList(param.doc().split("[^\\w-]+"))));
    }
    return values;
  }

  private static boolean takesOnlySomeWords(Param<Object> param) {
    try {
      return param.isValid().apply("nonesuch").equals(false);
    } catch (ClassCastException takesNoText) {
      return false;
    }
  }

  private void set(Param<?> param, Object value) {
    subject.set(untyped(param), value);
    chosen.put(param.name(), value);
  }

  @SuppressWarnings("unchecked")
  private static Param<Object> untyped(Param<?> param) {
    return (Param<Object>) param;
  }
}
