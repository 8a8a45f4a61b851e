package dev.ferroblas.examples.jobs;

import java.util.ArrayList;
import java.util.SplittableRandom;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.mllib.linalg.DenseMatrix;
import org.apache.spark.mllib.linalg.DenseVector;
import org.apache.spark.mllib.linalg.Matrix;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.distributed.BlockMatrix;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** Makes seeded inputs and caches them, so that every run of a job starts from the same data. */
final class Data {
  /** Two partial sums add up alike in either order, so results do not depend on scheduling. */
  static final int PARTITIONS = 2;

  static final StructType LABELLED =
      new StructType()
          .add("label", DataTypes.DoubleType)
          .add("features", SQLDataTypes.VectorType());
  static final StructType RATINGS =
      new StructType()
          .add("user", DataTypes.IntegerType)
          .add("item", DataTypes.IntegerType)
          .add("rating", DataTypes.FloatType);

  private final SparkSession spark;
  private final JavaSparkContext context;

  Data(SparkSession spark) {
    this.spark = spark;
    this.context = JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  /** Dense points in overlapping clusters, each labelled with its cluster. */
  Dataset<Row> points(int rows, int columns, int clusters) {
    return table(
        LABELLED,
        rows,
        row -> {
          long cluster = row % clusters;
          return RowFactory.create((double) cluster, Vectors.dense(point(row, cluster, columns)));
        });
  }

  /** Ratings from 1 to 5: each user rates {@code perUser} different items. */
  Dataset<Row> ratings(int users, int items, int perUser) {
    return table(
        RATINGS,
        users * perUser,
        row -> {
          SplittableRandom random = new SplittableRandom(row);
          int user = (int) (row / perUser);
          int stride = items / perUser;
          int item = (int) (row % perUser) * stride + random.nextInt(stride);
          return RowFactory.create(user, item, 1f + (user % 3) * (item % 2) + random.nextInt(3));
        });
  }

  RowMatrix rowMatrix(int rows, int columns) {
    JavaRDD<Vector> vectors = generate(rows, row -> new DenseVector(point(row, row % 3, columns)));
    return new RowMatrix(cached(vectors).rdd(), rows, columns);
  }

  /** A square matrix of {@code blocks} by {@code blocks} dense blocks. */
  BlockMatrix blockMatrix(int blocks, int blockOrder) {
    JavaRDD<Tuple2<Tuple2<Object, Object>, Matrix>> parts =
        generate(
            blocks * blocks,
            index -> {
              double[] values = point(index, 0, blockOrder * blockOrder);
              return new Tuple2<>(
                  new Tuple2<>((int) (index / blocks), (int) (index % blocks)),
                  new DenseMatrix(blockOrder, blockOrder, values));
            });
    long order = (long) blocks * blockOrder;
    return new BlockMatrix(cached(parts).rdd(), blockOrder, blockOrder, order, order);
  }

  <T> Broadcast<T> broadcast(T value) {
    return context.broadcast(value);
  }

  /** Frees everything that the last job cached. */
  void clear() {
    spark.catalog().clearCache();
    new ArrayList<>(context.getPersistentRDDs().values()).forEach(rdd -> rdd.unpersist(true));
  }

  /** The first columns vary most, which keeps the leading eigenvalues well apart. */
  static double[] point(long row, long cluster, int columns) {
    SplittableRandom noise = new SplittableRandom(row);
    SplittableRandom centre = new SplittableRandom(-1 - cluster);
    double[] values = new double[columns];
    for (int column = 0; column < columns; column++) {
      double spread = 1 + 16.0 / (1 + column);
      values[column] = spread * (noise.nextDouble() - 0.5) + 0.25 * (centre.nextDouble() - 0.5);
    }
    return values;
  }

  /** Caches the rows that a function makes of their indices. */
  Dataset<Row> table(StructType schema, int rows, Function<Long, Row> row) {
    return cached(spark.createDataFrame(generate(rows, row), schema));
  }

  static Dataset<Row> cached(Dataset<Row> table) {
    table.cache().count();
    return table;
  }

  <T> JavaRDD<T> generate(int count, Function<Long, T> element) {
    JavaRDD<Object> indices = context.sc().range(0, count, 1, PARTITIONS).toJavaRDD();
    return indices.map(index -> element.call((Long) index));
  }

  static <T> JavaRDD<T> cached(JavaRDD<T> rdd) {
    rdd.cache().count();
    return rdd;
  }
}
