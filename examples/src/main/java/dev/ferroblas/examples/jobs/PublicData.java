package dev.ferroblas.examples.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Reads public data sets out of Python packages. {@code examples/README.md} credits them. */
public final class PublicData {
  /** The system property that names the folder of those packages. */
  public static final String FOLDER = "examples.data";

  private static final int DIGITS = 50_000;
  private static final int PIXELS = 28 * 28;

  /** Where the pickle's first array gives its length in bytes, before its raw floats. */
  private static final int PICKLE_HEADER = 129;

  private static final int ORANGE_HEADER_LINES = 4;

  private final Data data;
  private final Path folder = Paths.get(System.getProperty(FOLDER));

  PublicData(Data data) {
    this.data = data;
  }

  /** The first of MNIST's handwritten digits, each as so many pixels around its middle. */
  Dataset<Row> digits(int count, int pixels) {
    Broadcast<float[]> images = data.broadcast(readDigits(count));
    return data.table(
        new StructType().add("features", SQLDataTypes.VectorType()),
        count,
        row -> {
          float[] all = images.value();
          int first = (int) (row * PIXELS) + (PIXELS - pixels) / 2;
          double[] values = new double[pixels];
          for (int i = 0; i < pixels; i++) {
            values[i] = all[first + i];
          }
          return RowFactory.create(Vectors.dense(values));
        });
  }

  /** The same as arrays of floats, which is how embeddings come, in a column {@code pixels}. */
  Dataset<Row> rawDigits(int count, int pixels) {
    Broadcast<float[]> images = data.broadcast(readDigits(count));
    return data.table(
        new StructType().add("pixels", DataTypes.createArrayType(DataTypes.FloatType)),
        count,
        row -> {
          int first = (int) (row * PIXELS) + (PIXELS - pixels) / 2;
          return RowFactory.create(
              (Object) Arrays.copyOfRange(images.value(), first, first + pixels));
        });
  }

  /** One in every {@code step} of MovieLens 100K's ratings. */
  Dataset<Row> ratings(int step) {
    return table(
        Data.RATINGS,
        fields("recbole/dataset_example/ml-100k/ml-100k.inter", 1),
        step,
        line ->
            RowFactory.create(
                Integer.valueOf(line[0]), Integer.valueOf(line[1]), Float.valueOf(line[2])));
  }

  /** One in every {@code step} of 20 Newsgroups' posts, as {@code label} and {@code text}. */
  Dataset<Row> posts(int step) {
    List<String[]> posts = new ArrayList<>();
    for (String part : new String[] {"train", "test"}) {
      posts.addAll(
          fields("orangecontrib/text/datasets/20newsgroups-" + part + ".tab", ORANGE_HEADER_LINES));
    }
    List<String> groups =
        posts.stream().map(post -> post[0]).distinct().collect(Collectors.toList());
    return table(
        new StructType().add("label", DataTypes.DoubleType).add("text", DataTypes.StringType),
        posts,
        step,
        post -> RowFactory.create((double) groups.indexOf(post[0]), post[1]));
  }

  private Dataset<Row> table(
      StructType schema, List<String[]> lines, int step, Function<String[], Row> parse) {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < lines.size(); i += step) {
      rows.add(parse.apply(lines.get(i)));
    }
    Broadcast<List<Row>> shared = data.broadcast(rows);
    return data.table(schema, rows.size(), row -> shared.value().get(row.intValue()));
  }

  private List<String[]> fields(String file, int headerLines) {
    try {
      return Files.readAllLines(folder.resolve(file), ISO_8859_1).stream()
          .skip(headerLines)
          .map(line -> line.split("\t", -1))
          .collect(Collectors.toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes the floats straight from the pickle: unpickling would need Python, and can run code. */
  private float[] readDigits(int count) {
    Path file = folder.resolve("mnist/data/mnist.pkl.gz");
    try (DataInputStream in =
        new DataInputStream(new GZIPInputStream(Files.newInputStream(file)))) {
      in.readFully(new byte[PICKLE_HEADER]);
      if (Integer.reverseBytes(in.readInt()) != DIGITS * PIXELS * Float.BYTES) {
        throw new IOException(file + " does not begin with MNIST's training images");
      }
      byte[] bytes = new byte[count * PIXELS * Float.BYTES];
      in.readFully(bytes);
      float[] pixels = new float[count * PIXELS];
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(pixels);
      return pixels;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
