package dev.ferroblas.tests.spark.replacements;

import static dev.ferroblas.tests.spark.replacements.Samples.joined;
import static dev.ferroblas.tests.spark.replacements.Samples.plus;
import static dev.ferroblas.tests.spark.replacements.Samples.with;
import static dev.ferroblas.tests.spark.replacements.Samples.words;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.mllib.clustering.LDA;
import org.apache.spark.mllib.clustering.LocalLDAModel;
import org.apache.spark.mllib.clustering.OnlineLDAOptimizer;
import org.apache.spark.mllib.feature.Word2Vec;
import org.apache.spark.mllib.feature.Word2VecModel;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import scala.Tuple2;

/** Word2Vec and online LDA. */
final class TextCases {
  private final ReplacementProbe probe;

  TextCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run() {
    // A last bit can move a product to the next entry of the sigmoid's table.
    probe.run("word2vec/wide", 1e-3, () -> wordVectors(new Word2Vec().setVectorSize(43)));
    probe.run(
        "word2vec/narrow, window of one",
        1e-3,
        () -> wordVectors(new Word2Vec().setVectorSize(3).setWindowSize(1)));
    probe.run(
        "lda/sparse, empty documents",
        1e-8,
        () -> topics(plus(words(200, 150), Vectors.zeros(150).toSparse()), 11, true));
    probe.run("lda/dense", 1e-8, () -> topics(with(words(100, 40), x -> x), 3, false));
    probe.run(
        "lda/one document, huge counts",
        1e-8,
        () -> topics(with(words(1, 40), x -> x * 1e9), 4, false));
  }

  /** Sentences of none to thirty words, and enough of them for the rate to fall. */
  private double[] wordVectors(Word2Vec trainer) {
    Random random = new Random(4);
    List<List<String>> sentences = new ArrayList<>();
    for (int i = 0; i < 900; i++) {
      sentences.add(
          random
              .doubles(i % 31)
              .mapToObj(x -> "w" + (int) Math.pow(200, x))
              .collect(Collectors.toList()));
    }
    Word2VecModel model =
        trainer
            .setSeed(1)
            .setMinCount(1)
            .setLearningRate(0.005)
            .fit(probe.context.parallelize(sentences, 1));
    return IntStream.range(1, 30)
        .mapToObj(i -> model.transform("w" + i).toArray())
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }

  private double[] topics(List<Vector> documents, int k, boolean learnsPrior) {
    JavaPairRDD<Long, Vector> corpus =
        probe.context.parallelize(documents, 2).zipWithIndex().mapToPair(Tuple2::swap);
    OnlineLDAOptimizer optimizer =
        new OnlineLDAOptimizer()
            .setMiniBatchFraction(1)
            .setTau0(2)
            .setOptimizeDocConcentration(learnsPrior);
    LocalLDAModel model =
        (LocalLDAModel)
            new LDA().setK(k).setSeed(1).setMaxIterations(3).setOptimizer(optimizer).run(corpus);
    double[] mixtures =
        model.topicDistributions(corpus).values().collect().stream()
            .flatMapToDouble(mixture -> Arrays.stream(mixture.toArray()))
            .toArray();
    double[] perplexity = {model.logPerplexity(corpus)};
    return joined(
        model.topicsMatrix().toArray(), model.docConcentration().toArray(), mixtures, perplexity);
  }
}
