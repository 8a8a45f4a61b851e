package dev.ferroblas.tests.spark.draws;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.tests.spark.draws.Table.Kind;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.classification.Classifier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The estimator and the data of a {@link Draw}. */
public final class Fit {
  /** Some options exclude each other, which Spark says when it checks the schema. */
  private static final int MOST_TRIES = 20;

  final Estimator<?> estimator;
  final Dataset<Row> data;
  private final Draw draw;
  private final String description;

  public Fit(SparkSession spark, Draw draw) throws ReflectiveOperationException {
    this.draw = draw;
    Dice dice = new Dice(draw.seed, draw.estimator.hashCode());
    Kind kind = kindFor(options(dice, 0).estimator);
    Table table = new Table(draw, kind, dice);
    int largest = draw.is(Draw.Trait.UNSIGNED) ? table.features : Integer.MAX_VALUE;
    Options options = options(dice, largest);
    for (int tries = 1; tries < MOST_TRIES && !takes(options.estimator, kind); tries++) {
      options = options(dice, largest);
    }
    estimator = options.estimator;
    data = table.frame(spark);
    description = draw.simpleName() + options.chosen + " on " + table;
  }

  /** Records the names of the model's outputs, and the numbers of each. */
  public void record(Report report) throws IllegalAccessException {
    report.put(draw + ".description", description);
    Model<?> model = estimator.fit(data);
    Outputs outputs = new Outputs(model, data);
    boolean isUnsigned = draw.is(Draw.Trait.UNSIGNED);
    outputs.groups.forEach(
        (name, numbers) ->
            report.putNumbers(
                draw + "." + name,
                numbers.stream().mapToDouble(x -> isUnsigned ? Math.abs(x) : x).toArray()));
    report.put(draw + ".outputs", String.join(";", outputs.groups.keySet()));
  }

  @Override
  public String toString() {
    return description;
  }

  private Options options(Dice dice, int largest) throws ReflectiveOperationException {
    Options options = new Options(draw, dice, largest);
    options.offer("inputCol", "features");
    options.offer("outputCol", "output");
    return options;
  }

  private static Kind kindFor(Estimator<?> plain) {
    if (plain instanceof Classifier) {
      return Kind.CLASSES;
    }
    if (plain.hasParam("ratingCol")) {
      return Kind.RATINGS;
    }
    return plain.hasParam("maxSentenceLength") ? Kind.SENTENCES : Kind.REALS;
  }

  private static boolean takes(Estimator<?> estimator, Kind kind) {
    try {
      estimator.transformSchema(Table.schema(kind));
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }
}
