package dev.ferroblas.examples.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The MLlib jobs that the demo, the tests and the benchmark share. */
public enum Job {
  // ALS keeps its factors in single precision; the iterative fits amplify rounding at each step.
  ALS10(JobSet.SMALL, "ALS, rank 10, 2M ratings", 1e-4),
  ALS100(JobSet.SMALL, "ALS, rank 100, 400k ratings", 1e-4),
  LOGISTIC(JobSet.SMALL, "Logistic regression, 30k x 500, 50 classes", 1e-7),
  MLP(JobSet.SMALL, "MLP 500-300-10, 10k rows", 1e-7),
  PCA(JobSet.SMALL, "PCA, 10k x 1000", 1e-8),
  LINEAR(JobSet.SMALL, "Least squares, 20k x 1000", 1e-8),
  GMM(JobSet.SMALL, "Gaussian mixture, 10k x 100, k = 8", 1e-7),
  KMEANS(JobSet.SMALL, "KMeans, 40k x 200, k = 100", 1e-8),
  SVD(JobSet.SMALL, "Truncated SVD by ARPACK, 4k x 3000", 1e-8),
  PRODUCT(JobSet.SMALL, "BlockMatrix product, order 3072", 1e-12),

  LARGE_PCA(JobSet.LARGE, "PCA, 90k x 1200", 1e-8),
  LARGE_GLM(JobSet.LARGE, "Poisson GLM, 65k x 750", 1e-8),
  LARGE_ALS(JobSet.LARGE, "ALS, rank 64, 1.1M ratings, and top 10", 1e-4),
  LARGE_KMEANS(JobSet.LARGE, "KMeans, 115k x 128, k = 300", 1e-8),
  LARGE_LOGISTIC(JobSet.LARGE, "Logistic regression, sparse 100k x 20k, 20 classes", 1e-6),
  LARGE_GMM(JobSet.LARGE, "Gaussian mixture, 125k x 64, k = 16", 1e-7),
  // Single precision and a tabulated sigmoid, over millions of steps that each build on the last.
  LARGE_WORD2VEC(JobSet.LARGE, "Word2Vec, 3.3M words, 100 dimensions", 2e-2),
  // A document's inference stops at a threshold, so rounding can add or spare a step.
  LARGE_LDA(JobSet.LARGE, "Online LDA, sparse 32k x 10k, 50 topics", 1e-5),
  LARGE_FM(JobSet.LARGE, "FM classifier, sparse 35k x 20k, 16 factors", 1e-6),

  // A metric counts discrete decisions, of which rounding may turn a few.
  EMBEDDINGS(JobSet.PIPELINE, "Digits: PCA, KMeans and silhouette", 1e-6),
  TEXT(JobSet.PIPELINE, "Posts: TF-IDF and logistic, cross-validated", 1e-3),
  RECOMMENDER(JobSet.PIPELINE, "Films: ALS tuned, top 10, and NDCG", 1e-3),

  SVC(JobSet.PART, "LinearSVC on hashed posts", 1e-4),
  LASSO(JobSet.PART, "Logistic with an L1 penalty on hashed posts", 1e-5),
  HUBER(JobSet.PART, "Huber regression, 200k x 100", 1e-6),
  PERCEPTRON(JobSet.PART, "MLP 100-64-64-10, 40k rows", 1e-6),
  DIGITS_PCA(JobSet.PART, "PCA on 50,000 digits", 1e-8),
  POSTS_SVD(JobSet.PART, "SVD of hashed posts, 2048 columns, k = 40", 1e-8),
  DIGITS_KMEANS(JobSet.PART, "KMeans, k = 50, on 20,000 digits", 1e-8),
  BISECTING(JobSet.PART, "BisectingKMeans, k = 16, on 20,000 digits", 1e-8),
  POSTS_LDA(JobSet.PART, "Online LDA of posts, 20 topics", 1e-4),
  ALS_SCORES(JobSet.PART, "ALS transform, rank 64, 1M pairs", 1e-4),
  RDD_RECOMMEND(JobSet.PART, "RDD API: top 10 of 20k items for 20k users", 1e-9),
  SILHOUETTE(JobSet.PART, "Silhouette of 300k x 32, k = 100", 1e-9),
  BAYES_SCORES(JobSet.PART, "NaiveBayes transform of hashed posts", 1e-9),
  LOGISTIC_SCORES(JobSet.PART, "Logistic transform of hashed posts", 1e-7),
  SYNONYMS(JobSet.PART, "findSynonyms among 50k words", 2e-2),
  HASHING(JobSet.PART, "HashingTF of posts", 0),
  COUNTING(JobSet.PART, "CountVectorizerModel on posts", 0),
  WEIGHTING(JobSet.PART, "IDF of hashed posts", 1e-12),
  MINHASH(JobSet.PART, "MinHash of posts, 64 tables", 0),
  MULTIPLY(JobSet.PART, "RowMatrix.multiply, digits by 784 x 200", 1e-12),
  QR(JobSet.PART, "tallSkinnyQR with Q, 200k x 100", 1e-9),
  SIMILARITIES(JobSet.PART, "columnSimilarities of 3,000 digits", 1e-10),
  SPARSE_GRAMIAN(JobSet.PART, "Gramian of hashed posts, 4096 columns", 1e-12),
  ARPACK_SVD(JobSet.PART, "SVD of hashed posts, 32k columns, k = 20", 1e-8),
  SPARSE_BLOCKS(JobSet.PART, "Sparse BlockMatrix product of hashed posts", 1e-12),
  RDD_LOGISTIC(JobSet.PART, "RDD API: logistic, 30k x 100, 20 classes", 1e-7),

  DEMO_KMEANS(JobSet.DEMO, "KMeans, k = 100, on 10,000 MNIST digits", 1e-8),
  DEMO_ALS(JobSet.DEMO, "ALS, rank 100, and top 10, on MovieLens 100K", 1e-4),
  DEMO_PCA(JobSet.DEMO, "PCA on 50,000 MNIST digits", 1e-8),
  DEMO_TEXT(JobSet.DEMO, "Logistic regression on 20 Newsgroups", 1e-6);

  /** The set that the job belongs to. */
  public final JobSet set;

  /** Describes the job at {@link Size#FULL}. */
  public final String title;

  /** Two results agree when they differ by at most this share of their largest element. */
  public final double tolerance;

  Job(JobSet set, String title, double tolerance) {
    this.set = set;
    this.title = title;
    this.tolerance = tolerance;
  }

  /** Reads a list such as {@code pca,als100}. */
  public static List<Job> parseList(String names) {
    List<Job> jobs = new ArrayList<>();
    for (String name : names.split(",")) {
      try {
        jobs.add(valueOf(name.trim().toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "no job is called '" + name + "'; there are " + Arrays.toString(values()), e);
      }
    }
    return jobs;
  }
}
