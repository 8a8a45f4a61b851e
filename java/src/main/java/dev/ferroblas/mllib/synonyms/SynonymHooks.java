package dev.ferroblas.mllib.synonyms;

import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.TopIndices;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.spark.mllib.feature.Word2VecModel;

/** Word2Vec's search for the nearest words, which Spark ranks as boxed indices. */
@Replaces(name = "synonyms", estimators = "ml.feature.Word2Vec", since = "3.2")
@ReliesOn(
    type = "mllib.feature.Word2VecModel$$anon$1",
    methods = {"<init>", "compare"})
final class SynonymHooks {
  private static final UseCount USES = new UseCount(SynonymHooks.class);
  private static final MethodHandle COSINES =
      SparkMembers.field(SparkMembers.nested(Word2VecModel.class, "$anon$1"), "cosineVec$1");

  private SynonymHooks() {}

  @AtCall(
      type = "mllib.feature.Word2VecModel",
      method = "findSynonyms",
      call = "org.sparkproject.guava.collect.Ordering.greatestOf")
  static Object nearest(MethodHandle original, Object ordering, Object words, int wanted)
      throws Throwable {
    float[] cosines = (float[]) COSINES.invoke(ordering);
    USES.enter(cosines.length);
    int[] best =
        wanted > 0 && cosines.length > 0
            ? new TopIndices().best(cosines, 0, cosines.length, wanted)
            : null;
    USES.leave();
    if (best == null) {
      return original.invokeExact(ordering, words, wanted);
    }
    USES.count();
    return Arrays.stream(best).boxed().collect(Collectors.toList());
  }
}
