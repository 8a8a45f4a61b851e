package dev.ferroblas.mllib.validation;

import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import java.lang.invoke.MethodHandle;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/**
 * The search for NaN and infinity in each input vector. Spark interprets a lambda for each element;
 * the same question in built-in functions is compiled, and needs nothing of ours on executors.
 */
@Replaces(name = "validation", estimators = "ml.regression.LinearRegression", since = "4.0")
final class ValidationHooks {
  private static final UseCount USES = new UseCount(ValidationHooks.class);

  private ValidationHooks() {}

  /** In Spark's SQL, NaN is larger than infinity. */
  @AtCall(
      type = "ml.util.DatasetUtils$",
      method = "checkNonNanVectors",
      call = "sql.functions$.exists")
  static Column hasNonFinite(MethodHandle original, Object sql, Column values, Object isNonFinite) {
    USES.count();
    Column tooLarge = functions.array_max(values).geq(Double.POSITIVE_INFINITY);
    return tooLarge.or(functions.array_min(values).leq(Double.NEGATIVE_INFINITY));
  }
}
