package dev.ferroblas.mllib.word2vec;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.routines.Ml;
import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.mllib.feature.VocabWord;
import org.apache.spark.mllib.feature.Word2Vec;
import org.apache.spark.util.random.XORShiftRandom;
import scala.Tuple4;
import scala.runtime.DoubleRef;

/** Word2Vec's training, with one fused call for each word. It draws Spark's random numbers. */
@Replaces(name = "word2vec", estimators = "ml.feature.Word2Vec")
@ReliesOn(
    type = "mllib.feature.Word2Vec",
    methods = {"createExpTable", "createBinaryTree"})
final class Word2VecHooks {
  private static final UseCount USES = new UseCount(Word2VecHooks.class);
  private static final int[] NO_WORDS = {};

  private static final MethodHandle SIZE = SparkMembers.field(Word2Vec.class, "vectorSize");
  private static final MethodHandle WINDOW = SparkMembers.field(Word2Vec.class, "window");
  private static final MethodHandle LIMIT = SparkMembers.field(Word2Vec.class, "MAX_EXP");

  private Word2VecHooks() {}

  @Around(type = "mllib.feature.Word2Vec", method = "doFit", inLambda = true)
  static Object learnSentence(
      MethodHandle original,
      Word2Vec trainer,
      DoubleRef rate,
      long wordsBefore,
      long wordsInAll,
      XORShiftRandom random,
      Broadcast<VocabWord[]> vocabulary,
      Broadcast<float[]> sigmoid,
      int[] nodeUpdates,
      int[] wordUpdates,
      Tuple4<?, ?, ?, ?> progress,
      int[] sentence)
      throws Throwable {
    // Given no words, Spark's own code just brings the rate up to date.
    Object updated =
        original.invokeExact(
            trainer,
            rate,
            wordsBefore,
            wordsInAll,
            random,
            vocabulary,
            sigmoid,
            nodeUpdates,
            wordUpdates,
            progress,
            NO_WORDS);
    Tuple4<?, ?, ?, ?> state = (Tuple4<?, ?, ?, ?>) updated;
    float[] words = (float[]) state._1();
    float[] nodes = (float[]) state._2();
    VocabWord[] paths = vocabulary.value();
    float[] table = sigmoid.value();
    int size = (int) SIZE.invokeExact(trainer);
    int window = (int) WINDOW.invokeExact(trainer);
    int limit = (int) LIMIT.invokeExact(trainer);
    // Rounded down before it is halved, as in Spark.
    double steps = table.length / limit / 2.0;
    int[] contexts = new int[(int) Math.min(2L * window, sentence.length)];
    USES.enter(64L * size * window * sentence.length);
    for (int centre = 0; centre < sentence.length; centre++) {
      int reach = Math.min(window - random.nextInt(window), sentence.length);
      int count = 0;
      for (int at = Math.max(0, centre - reach);
          at <= centre + reach && at < sentence.length;
          at++) {
        if (at != centre) {
          contexts[count++] = sentence[at];
          wordUpdates[sentence[at]]++;
        }
      }
      VocabWord word = paths[sentence[centre]];
      int atOnce = BatchSize.pinned(count, 6L * size * word.codeLen());
      for (int first = 0; first < count; first += atOnce) {
        Ml.sskipgram(
            size,
            paths.length,
            Math.min(atOnce, count - first),
            contexts,
            first,
            word.codeLen(),
            word.point(),
            0,
            word.code(),
            0,
            rate.elem,
            limit,
            steps,
            table.length,
            table,
            0,
            words,
            0,
            nodes,
            0,
            nodeUpdates,
            0);
      }
    }
    USES.leave();
    USES.count();
    return new Tuple4<>(words, nodes, state._3(), (Long) state._4() + sentence.length);
  }
}
