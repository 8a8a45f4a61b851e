package dev.ferroblas.mllib.word2vec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.mllib.rows.LocalBroadcast;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.mllib.feature.VocabWord;
import org.apache.spark.mllib.feature.Word2Vec;
import org.apache.spark.util.random.XORShiftRandom;
import org.junit.jupiter.api.Test;
import scala.Tuple4;
import scala.runtime.DoubleRef;

/** Beside Spark's own lambda for a sentence. */
class Word2VecHooksTest {
  private static final int SIZE = 19;

  @Test
  void aSentenceMovesTheVectorsAsInSpark() throws Throwable {
    Method hook = find(Word2VecHooks.class, "learnSentence", 12);
    MethodHandle ours = MethodHandles.lookup().unreflect(hook);
    MethodHandle sparks =
        MethodHandles.lookup().unreflect(find(Word2Vec.class, "$anonfun$doFit$", 11));
    Tuple4<?, ?, ?, ?> expected = learn(sparks);
    Tuple4<?, ?, ?, ?> found =
        learn(ours.bindTo(sparks.asType(ours.type().dropParameterTypes(0, 1))));
    assertArrayEquals((float[]) expected._1(), (float[]) found._1(), 1e-6f);
    assertArrayEquals((float[]) expected._2(), (float[]) found._2(), 1e-6f);
    assertEquals(expected._4(), found._4());
  }

  private static Tuple4<?, ?, ?, ?> learn(MethodHandle code) throws Throwable {
    VocabWord[] words = new VocabWord[3];
    Arrays.setAll(
        words,
        i -> new VocabWord("w" + i, 1, new int[] {0, 1}, new int[] {i / 2, i % 2}, 2 - i / 2));
    float[] sigmoid = new float[1000];
    IntStream.range(0, 1000).forEach(i -> sigmoid[i] = i / 1000f);
    return (Tuple4<?, ?, ?, ?>)
        code.invokeWithArguments(
            new Word2Vec().setVectorSize(SIZE),
            DoubleRef.create(0.1),
            0L,
            100L,
            new XORShiftRandom(1),
            new LocalBroadcast<>(words),
            new LocalBroadcast<>(sigmoid),
            new int[3],
            new int[3],
            new Tuple4<>(vectors(1), vectors(2), 0L, 0L),
            new int[] {0, 2, 1, 1, 0, 2});
  }

  private static float[] vectors(int seed) {
    Random random = new Random(seed);
    float[] elements = new float[3 * SIZE];
    IntStream.range(0, elements.length).forEach(i -> elements[i] = random.nextFloat() - 0.5f);
    return elements;
  }

  private static Method find(Class<?> type, String prefix, int parameters) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(
            method ->
                method.getName().startsWith(prefix) && method.getParameterCount() == parameters)
        .filter(method -> method.getParameterTypes()[parameters - 1] == int[].class)
        .findFirst()
        .get();
  }
}
