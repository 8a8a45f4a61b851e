package dev.ferroblas.mllib.lda;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.apache.commons.math3.special.Gamma;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Beside the digamma of Commons Math. */
class TopicInferenceTest {
  /** The last is too long for one call of the kernel. */
  @ParameterizedTest
  @ValueSource(ints = {1, 20, 1_200_000})
  void meanLogarithmsAreThoseOfTheDefinition(int count) {
    double[] parameters = new Random(count).doubles(count, 0.01, 30).toArray();
    double[] found = parameters.clone();
    TopicInference.dirichlet("L", found, found);
    double whole = Gamma.digamma(Arrays.stream(parameters).sum());
    for (int i = count - 1; i >= 0; i -= 1 + count / 100) {
      assertEquals(Gamma.digamma(parameters[i]) - whole, found[i], 1e-7);
    }
  }
}
