package dev.ferroblas.tests.spark.draws;

import dev.ferroblas.tests.spark.draws.Draw.Trait;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Drawn data. Each row follows from its number alone, so tasks make their own. */
final class Table implements Serializable {
  private static final long serialVersionUID = 1;

  /** Enough that rows are very sparse, and at least one more than the normal equations take. */
  private static final int VERY_MANY = 4097;

  private static final int CLUSTERS = 9;

  /** The columns that an estimator reads. */
  enum Kind {
    CLASSES,
    REALS,
    RATINGS,
    SENTENCES
  }

  /** How the vectors are stored. */
  enum Storage {
    DENSE,
    MOSTLY_ZERO,
    SPARSE,
    MIXED
  }

  final int features;
  final int classes;
  final int rows;
  private final Kind kind;
  private final long seed;
  private final int nudge;
  private final boolean areCounts;
  private final Storage storage;
  private final double density;
  private final int distinctRows;
  private final int distinctColumns;
  private final double dominance;
  private final double offset;
  private final double scale;
  private final boolean hasZeroWeights;

  /** Where each partition begins, and the last ends. */
  private final int[] cuts;

  Table(Draw draw, Kind kind, Dice dice) {
    this.kind = kind;
    seed = draw.seed;
    nudge = draw.nudge;
    areCounts = draw.is(Trait.COUNTS);
    rows = draw.scale * (dice.oneIn(20) ? dice.logUniform(1, 20) : dice.logUniform(60, 700));
    features = drawFeatures(draw, dice);
    classes = draw.is(Trait.BINARY) || dice.oneIn(2) ? 2 : dice.logUniform(3, 20);
    boolean isVeryWide = features >= VERY_MANY;
    storage =
        isVeryWide ? Storage.SPARSE : dice.oneIn(3) ? Storage.DENSE : dice.among(Storage.values());
    density = isVeryWide ? 30.0 / features : dice.among(0.05, 0.2, 0.5);
    distinctRows = dice.oneIn(6) ? 1 + rows / dice.among(2, 10) : rows;
    distinctColumns = dice.oneIn(6) ? 1 + features / 2 : features;
    // A covariance squares it. LAPACK's error is a share of the largest variance, which no nudge
    // shows.
    dominance = dice.oneIn(6) ? dice.among(1e2, draw.is(Trait.QUADRATIC) ? 1e3 : 1e6) : 1;
    offset = dice.oneIn(6) && !areCounts ? dice.among(10.0, 1e4, 1e9) : 0;
    scale = dice.oneIn(6) && !areCounts ? dice.among(1e-120, 1e-8, 1e8, 1e120) : 1;
    hasZeroWeights = dice.oneIn(3);
    cuts = new int[1 + (dice.oneIn(8) ? dice.logUniform(8, 24) : 1 + dice.below(3))];
    // Cubing crowds the cuts at the start, where partitions are then empty or tiny.
    double power = dice.among(1.0, 3.0);
    Arrays.setAll(cuts, cut -> (int) (rows * Math.pow(cut / (cuts.length - 1.0), power)));
    if (cuts.length > 2 && dice.oneIn(5)) {
      cuts[1] = Math.min(cuts[1], dice.below(3));
    }
  }

  Dataset<Row> frame(SparkSession spark) {
    List<Integer> parts = new ArrayList<>();
    IntStream.range(1, cuts.length).forEach(parts::add);
    return spark.createDataFrame(
        new JavaSparkContext(spark.sparkContext())
            .parallelize(parts, parts.size())
            .flatMap(
                part -> IntStream.range(cuts[part - 1], cuts[part]).mapToObj(this::row).iterator()),
        schema(kind));
  }

  static StructType schema(Kind kind) {
    StructType schema = new StructType().add("id", "int");
    switch (kind) {
      case RATINGS:
        return schema.add("user", "int").add("item", "int").add("rating", "float");
      case SENTENCES:
        return schema.add("features", "array<string>");
      default:
        return schema
            .add("features", SQLDataTypes.VectorType())
            .add("label", "double")
            .add("weight", "double")
            .add("censor", "double");
    }
  }

  @Override
  public String toString() {
    return String.format(
        "%d rows (%d distinct) in %d partitions, %d features (%d distinct), %s, density %.2g,"
            + " %d classes, dominance %.0e, offset %.0e, scale %.0e%s",
        rows,
        Math.min(rows, distinctRows),
        cuts.length - 1,
        features,
        Math.min(features, distinctColumns),
        storage,
        density,
        classes,
        dominance,
        offset,
        scale,
        hasZeroWeights ? ", zero weights" : "");
  }

  private static int drawFeatures(Draw draw, Dice dice) {
    if (dice.oneIn(5)) {
      return 1 + dice.below(5);
    }
    if (draw.is(Trait.QUADRATIC)) {
      if (draw.is(Trait.UNSIGNED) && dice.oneIn(3)) {
        return dice.logUniform(100, 500);
      }
      return dice.oneIn(12) ? dice.logUniform(64, 160) : dice.logUniform(8, 64);
    }
    return dice.oneIn(6) ? dice.logUniform(VERY_MANY, 20_000) : dice.logUniform(6, 300);
  }

  private Row row(int id) {
    Dice dice = new Dice(seed, id % distinctRows);
    int cluster = dice.below(CLUSTERS);
    switch (kind) {
      case RATINGS:
        int user = dice.logUniform(1, 2 + rows / 8);
        int item = dice.logUniform(1, 1 + features) % distinctColumns;
        double rating = hasZeroWeights && dice.oneIn(4) ? 0 : dice.between(-1, 5);
        rating *= item == 1 ? Math.sqrt(dominance) : 1;
        return RowFactory.create(
            id, user, (int) offset - item, (float) Dice.nudged(rating, nudge, true));
      case SENTENCES:
        IntFunction<String> word = at -> "w" + (cluster + dice.logUniform(1, 1 + features));
        return RowFactory.create(
            id, IntStream.range(0, dice.below(25)).mapToObj(word).toArray(String[]::new));
      default:
        double target = (cluster + dice.between(0.1, 3)) / (CLUSTERS + 3);
        double label =
            kind == Kind.CLASSES ? (cluster + dice.below(classes + 1)) % classes : target;
        double weight = hasZeroWeights && dice.oneIn(4) ? 0 : dice.between(0.2, 3);
        return RowFactory.create(
            id,
            vector(dice, cluster),
            label,
            Dice.nudged(weight, nudge, false),
            id % 4 == 3 ? 0.0 : 1.0);
    }
  }

  private Vector vector(Dice dice, int cluster) {
    boolean isThin = storage != Storage.DENSE && (storage != Storage.MIXED || dice.oneIn(2));
    Map<Integer, Double> entries = new TreeMap<>();
    int columns = Math.min(features, distinctColumns);
    int count = isThin ? dice.below(2 + (int) (2 * density * columns)) : columns;
    for (int entry = 0; entry < count; entry++) {
      int column = isThin ? dice.below(columns) : entry;
      double value = (cluster * 7919L + column) * (column + 3L) % 101 / 50.0 + dice.between(-2, 0);
      value = (areCounts ? Math.ceil(value * value) : value) * (column == 0 ? dominance : 1);
      for (; column < features; column += columns) {
        entries.put(column, Dice.nudged((value + offset) * scale, nudge, false));
      }
    }
    Vector vector =
        Vectors.sparse(
            features,
            entries.keySet().stream().mapToInt(Integer::intValue).toArray(),
            entries.values().stream().mapToDouble(Double::doubleValue).toArray());
    return isThin && storage != Storage.MOSTLY_ZERO ? vector : vector.toDense();
  }
}
