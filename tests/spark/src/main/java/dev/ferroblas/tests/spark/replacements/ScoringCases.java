package dev.ferroblas.tests.spark.replacements;

import static dev.ferroblas.tests.spark.replacements.Samples.blobs;
import static dev.ferroblas.tests.spark.replacements.Samples.joined;
import static dev.ferroblas.tests.spark.replacements.Samples.mixed;
import static dev.ferroblas.tests.spark.replacements.Samples.words;

import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.classification.NaiveBayes;
import org.apache.spark.ml.evaluation.ClusteringEvaluator;
import org.apache.spark.ml.feature.CountVectorizerModel;
import org.apache.spark.ml.feature.HashingTF;
import org.apache.spark.ml.feature.IDF;
import org.apache.spark.ml.feature.MinHashLSH;
import org.apache.spark.ml.feature.MinHashLSHModel;
import org.apache.spark.ml.feature.Word2Vec;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Making vectors, scoring them, and judging the scores. Most must have Spark's bits. */
final class ScoringCases {
  private final ReplacementProbe probe;

  ScoringCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run() {
    Supplier<Dataset<Row>> counts = () -> probe.frame(words(400, 600), 5, 1);
    probe.run(
        "sparse-scoring/Bayes",
        0,
        () -> column(new NaiveBayes().fit(counts.get()), counts.get(), "rawPrediction"));
    for (int classes : new int[] {2, 4}) {
      probe.run(
          "sparse-scoring/a sparse model of " + classes + " classes",
          1e-9,
          () -> {
            Dataset<Row> wide = probe.frame(words(200, 9000), classes, 1);
            return column(
                new LogisticRegression().setMaxIter(2).setRegParam(1).fit(wide),
                wide,
                "rawPrediction");
          });
    }
    for (String distance : new String[] {"squaredEuclidean", "cosine"}) {
      probe.run(
          "silhouette/" + distance + " on sparse and dense rows",
          1e-10,
          () ->
              new double[] {
                new ClusteringEvaluator()
                    .setDistanceMeasure(distance)
                    .setPredictionCol("label")
                    .setWeightCol("weight")
                    .evaluate(probe.frame(mixed(blobs(300, 50, 0.5), 3)))
              });
    }
    probe.run(
        "minhash/sparse sets",
        0,
        () -> {
          MinHashLSHModel model =
              new MinHashLSH()
                  .setInputCol("features")
                  .setOutputCol("hashes")
                  .setNumHashTables(9)
                  .setSeed(1)
                  .fit(counts.get());
          Dataset<Row> near =
              model.approxNearestNeighbors(counts.get(), words(1, 600).get(0).asML(), 400).toDF();
          double[] hashes =
              model.transform(counts.get()).collectAsList().stream()
                  .flatMap(row -> row.<org.apache.spark.ml.linalg.Vector>getList(3).stream())
                  .mapToDouble(hash -> hash.apply(0))
                  .toArray();
          return joined(
              hashes,
              near.collectAsList().stream()
                  .mapToDouble(row -> row.<Double>getAs("distCol"))
                  .sorted()
                  .toArray());
        });
    probe.run(
        "vectors/sparse",
        0,
        () ->
            column(
                new IDF().setInputCol("features").setOutputCol("output").fit(counts.get()),
                counts.get(),
                "output"));
    for (int[] indices : new int[][] {{2, 1}, {1, 1}, {-1, 2}, {1, 3}}) {
      probe.refuse(
          "vectors/indices " + indices[0] + " and " + indices[1],
          () -> new org.apache.spark.ml.linalg.SparseVector(3, indices, new double[2]).toArray());
    }
    terms();
  }

  private void terms() {
    Supplier<Dataset<Row>> texts =
        () ->
            probe
                .spark
                .range(0, 300, 1, 1)
                .selectExpr(
                    "transform(array_repeat(0, int(id % 23)), (zero, i) -> concat('wö', (id * i + i"
                        + " * i) % 61)) as words");
    for (boolean isBinary : new boolean[] {false, true}) {
      String kind = isBinary ? "binary" : "sparse counts";
      probe.run(
          "terms/hashed, " + kind,
          0,
          () ->
              column(
                  new HashingTF()
                      .setInputCol("words")
                      .setOutputCol("output")
                      .setNumFeatures(47)
                      .setBinary(isBinary),
                  texts.get(),
                  "output"));
      probe.run(
          "terms/looked up, " + kind,
          0,
          () ->
              column(
                  new CountVectorizerModel(new String[] {"wö3", "wö0", "wö60", "absent"})
                      .setInputCol("words")
                      .setOutputCol("output")
                      .setBinary(isBinary)
                      .setMinTF(isBinary ? 0.1 : 1),
                  texts.get(),
                  "output"));
    }
    probe.run(
        "synonyms/of a word",
        1e-4,
        () ->
            Arrays.stream(
                    new Word2Vec()
                        .setInputCol("words")
                        .setOutputCol("vector")
                        .setVectorSize(8)
                        .setSeed(1)
                        .fit(texts.get())
                        .findSynonymsArray("wö1", 7))
                .mapToDouble(near -> (Double) near._2())
                .toArray());
  }

  private static double[] column(Transformer model, Dataset<Row> rows, String name) {
    return joined(
        model.transform(rows).select(name).collectAsList().stream()
            .map(row -> row.<org.apache.spark.ml.linalg.Vector>getAs(0).toArray())
            .toArray(double[][]::new));
  }
}
