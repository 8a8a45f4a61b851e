package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/**
 * The search for NaN and infinity in each input vector. Spark interprets a lambda for each element;
 * the same question in built-in functions is compiled, and needs nothing of ours on executors.
 */
final class ValidationHooks {
  private static final RowCounts USES = new RowCounts("validation");

  private ValidationHooks() {}

  /** Where the hook goes. */
  static final class Sites {
    static Replacement describe() {
      String checks = "ml/util/DatasetUtils$";
      return new Replacement("validation", "the check of input vectors", Sites.class)
          .atCall(checks, "checkNonNanVectors\\(.*", "sql/functions$.exists", "hasNonFinite")
          .reliesOn(checks, "checkNonNanVectors");
    }
  }

  /** In Spark's SQL, NaN is larger than infinity. */
  static Column hasNonFinite(MethodHandle original, Object sql, Column values, Object isNonFinite) {
    USES.count();
    Column tooLarge = functions.array_max(values).geq(Double.POSITIVE_INFINITY);
    return tooLarge.or(functions.array_min(values).leq(Double.NEGATIVE_INFINITY));
  }
}
