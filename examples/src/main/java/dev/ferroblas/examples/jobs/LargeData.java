package dev.ferroblas.examples.jobs;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Seeded inputs with the structure that the large jobs' estimators look for. */
final class LargeData {
  private static final int TASTES = 8;
  private static final int WORDS_PER_SENTENCE = 20;

  /** Flattens the head of Zipf's law, as Mandelbrot found for English. */
  private static final double ZIPF_SHIFT = 2.7;

  private final Data data;

  LargeData(Data data) {
    this.data = data;
  }

  /** Dense rows, each labelled with a Poisson count whose log-mean is linear in the row. */
  Dataset<Row> counts(int rows, int columns) {
    return data.table(
        Data.LABELLED,
        rows,
        row -> {
          double[] values = Data.point(row, 0, columns);
          SplittableRandom effects = new SplittableRandom(Long.MIN_VALUE);
          double sum = 0;
          for (double value : values) {
            sum += value * centred(effects);
          }
          double mean = Math.exp(1 + 4 * sum / Math.sqrt(columns));
          int count = poisson(mean, new SplittableRandom(row).split());
          return RowFactory.create((double) count, Vectors.dense(values));
        });
  }

  /**
   * Overlapping clusters, each with its own spreads and correlations. The values are small because
   * Spark adds 2e-16 to every density: at unit scale that would drown them all, and every component
   * would come out the same.
   */
  Dataset<Row> mixture(int rows, int columns, int clusters) {
    return data.table(
        Data.LABELLED,
        rows,
        row -> {
          SplittableRandom noise = new SplittableRandom(row);
          int cluster = noise.nextInt(clusters);
          SplittableRandom shape = new SplittableRandom(-1 - cluster);
          double shared = bell(noise);
          double[] values = new double[columns];
          for (int column = 0; column < columns; column++) {
            double own = (1 + centred(shape)) * bell(noise);
            values[column] = 0.01 * (2 * centred(shape) + shared * centred(shape) + own);
          }
          return RowFactory.create((double) cluster, Vectors.dense(values));
        });
  }

  /** Stars from hidden tastes and noise. A few items draw most of the ratings. */
  Dataset<Row> ratings(int users, int items, int perUser) {
    return data.table(
        Data.RATINGS,
        users * perUser,
        row -> {
          SplittableRandom random = new SplittableRandom(row);
          int user = (int) (row / perUser);
          // Each of a user's ratings falls in its own band of popularity, so none is repeated.
          int slot = (int) (row % perUser);
          int first = bandStart(slot, perUser, items);
          int item = random.nextInt(first, bandStart(slot + 1, perUser, items));
          SplittableRandom taste = new SplittableRandom(-1 - user);
          SplittableRandom appeal = new SplittableRandom(Long.MIN_VALUE + item);
          double stars = 3.5 + centred(random);
          for (int i = 0; i < TASTES; i++) {
            stars += 4 * centred(taste) * centred(appeal);
          }
          return RowFactory.create(user, item, (float) Math.max(1, Math.min(5, Math.rint(stars))));
        });
  }

  /** Word counts of documents of 20 words or more, 120 on average, labelled with their topics. */
  Dataset<Row> documents(int rows, int vocabulary, int topics) {
    return data.table(
        Data.LABELLED,
        rows,
        row -> {
          SplittableRandom random = new SplittableRandom(row);
          int topic = random.nextInt(topics);
          int length = 20 + (int) (100 * exponential(random));
          Vector counts = tally(words(length, vocabulary, topic, topics, random), vocabulary);
          return RowFactory.create((double) topic, counts);
        });
  }

  /** The same language as sequences, in a column {@code words}. */
  Dataset<Row> sentences(int words, int vocabulary, int topics) {
    return data.table(
        new StructType().add("words", DataTypes.createArrayType(DataTypes.StringType)),
        words / WORDS_PER_SENTENCE,
        row -> {
          SplittableRandom random = new SplittableRandom(row);
          int[] ids = words(WORDS_PER_SENTENCE, vocabulary, random.nextInt(topics), topics, random);
          Object sentence = Arrays.stream(ids).mapToObj(LargeData::spell).toArray(String[]::new);
          return RowFactory.create(sentence);
        });
  }

  static String spell(int word) {
    return "w" + word;
  }

  /**
   * Half the words follow the language's own ranking. The rest follow that of the main topic or of
   * a second one, so that a label cannot always be told from the text.
   */
  private static int[] words(
      int length, int vocabulary, int topic, int topics, SplittableRandom random) {
    int second = random.nextInt(topics);
    double mainShare = 0.3 + 0.7 * random.nextDouble();
    int[] words = new int[length];
    for (int i = 0; i < length; i++) {
      words[i] = zipf(vocabulary, random);
      if (random.nextBoolean()) {
        int source = random.nextDouble() < mainShare ? topic : second;
        words[i] = (words[i] + (source + 1) * (vocabulary / (topics + 1))) % vocabulary;
      }
    }
    return words;
  }

  private static Vector tally(int[] words, int vocabulary) {
    Arrays.sort(words);
    int[] indices = new int[words.length];
    double[] counts = new double[words.length];
    int last = -1;
    for (int word : words) {
      if (last < 0 || indices[last] != word) {
        indices[++last] = word;
      }
      counts[last]++;
    }
    return Vectors.sparse(
        vocabulary, Arrays.copyOf(indices, last + 1), Arrays.copyOf(counts, last + 1));
  }

  private static int bandStart(int band, int bands, int items) {
    return band + (int) ((items - bands) * Math.pow((double) band / bands, 3));
  }

  private static int zipf(int ranks, SplittableRandom random) {
    double rank = ZIPF_SHIFT * (Math.pow(1 + ranks / ZIPF_SHIFT, random.nextDouble()) - 1);
    return Math.min((int) rank, ranks - 1);
  }

  /** Counts the arrivals of a process of rate 1 within the given time. */
  private static int poisson(double mean, SplittableRandom random) {
    int count = 0;
    for (double time = exponential(random); time < mean; time += exponential(random)) {
      count++;
    }
    return count;
  }

  private static double exponential(SplittableRandom random) {
    return -Math.log(1 - random.nextDouble());
  }

  /** Nearly normal, with mean 0 and variance 1. */
  private static double bell(SplittableRandom random) {
    return 2 * (centred(random) + centred(random) + centred(random));
  }

  private static double centred(SplittableRandom random) {
    return random.nextDouble() - 0.5;
  }
}
