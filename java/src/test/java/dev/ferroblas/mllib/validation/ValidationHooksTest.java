package dev.ferroblas.mllib.validation;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The expression, evaluated without a session. */
class ValidationHooksTest {
  @ParameterizedTest
  @ValueSource(
      doubles = {
        0,
        Double.MAX_VALUE,
        -Double.MAX_VALUE,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
      })
  void findsJustWhatIsNotFinite(double value) {
    Column found =
        ValidationHooks.hasNonFinite(null, null, functions.lit(new double[] {1, value, -1}), null);
    assertEquals(!Double.isFinite(value), found.expr().eval(null));
  }
}
