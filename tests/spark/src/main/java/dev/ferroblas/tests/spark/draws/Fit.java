package dev.ferroblas.tests.spark.draws;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.tests.spark.draws.Table.Kind;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.classification.Classifier;
import org.apache.spark.ml.evaluation.Evaluator;
import org.apache.spark.ml.param.Params;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The subject and the data of a {@link Draw}. */
public final class Fit {
  /** Some options exclude each other, which Spark says when it checks the schema. */
  private static final int MOST_TRIES = 20;

  final Dataset<Row> data;
  private final Draw draw;
  private final Table table;
  private final boolean isCached;

  /** Null for the RDD API. */
  private Options options;

  public Fit(SparkSession spark, Draw draw) throws ReflectiveOperationException {
    this.draw = draw;
    Dice dice = new Dice(draw.seed, draw.estimator.hashCode());
    boolean hasParams = Params.class.isAssignableFrom(Class.forName(draw.estimator));
    Kind kind = kindFor(hasParams ? new Options(draw, dice, 0, 1, 2).subject : null);
    table = new Table(draw, kind, dice);
    int largest = draw.is(Draw.Trait.UNSIGNED) ? table.features : Integer.MAX_VALUE;
    for (int tries = 0;
        hasParams && tries < MOST_TRIES && (tries == 0 || !takes(options.subject, kind));
        tries++) {
      options = new Options(draw, dice, largest, table.features, table.classes);
    }
    data = table.frame(spark);
    isCached = dice.oneIn(2);
  }

  /** Records the names of the outputs, and the numbers of each. */
  public void record(Report report) throws IllegalAccessException {
    report.put(draw + ".description", this);
    Outputs outputs = new Outputs();
    try {
      if (isCached) {
        data.cache();
      }
      Transformer model = run(outputs);
      if (model != null) {
        outputs.addAll(model, data);
      }
    } finally {
      data.unpersist();
    }
    boolean isUnsigned = draw.is(Draw.Trait.UNSIGNED);
    outputs.groups.forEach(
        (name, numbers) ->
            report.putNumbers(
                draw + "." + name,
                numbers.stream().mapToDouble(x -> isUnsigned ? Math.abs(x) : x).toArray()));
    report.put(draw + ".outputs", String.join(";", outputs.groups.keySet()));
  }

  /** Returns the model, if the subject is or makes one, and otherwise adds to the outputs. */
  Transformer run(Outputs outputs) {
    if (options == null) {
      new RddApi(new Dice(draw.seed), data, table, outputs).run(draw.simpleName());
    } else if (options.subject instanceof Evaluator) {
      outputs.add("metric", ((Evaluator) options.subject).evaluate(data));
    } else {
      Object subject = options.subject;
      return subject instanceof Estimator
          ? ((Estimator<?>) subject).fit(data)
          : (Transformer) subject;
    }
    return null;
  }

  @Override
  public String toString() {
    return draw.simpleName()
        + (options == null ? "" : options.chosen)
        + " on "
        + table
        + (isCached ? ", cached" : "");
  }

  private Kind kindFor(Params plain) {
    if (plain instanceof Classifier || draw.is(Draw.Trait.CLASSES)) {
      return Kind.CLASSES;
    }
    if (draw.simpleName().equals("ALS")) {
      return Kind.RATINGS;
    }
    return plain instanceof PipelineStage && takes(plain, Kind.SENTENCES)
        ? Kind.SENTENCES
        : Kind.REALS;
  }

  private static boolean takes(Params subject, Kind kind) {
    try {
      return !(subject instanceof PipelineStage)
          || ((PipelineStage) subject).transformSchema(Table.schema(kind)) != null;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }
}
