package dev.ferroblas.mllib;

import dev.ferroblas.bytecode.Hook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where one estimator's hooks go, and which of Spark's methods they rely on. Each is described in a
 * class nested in its hooks' class, which loads none of Spark's: that would be too late to change
 * it.
 */
public final class Replacement {
  public static final List<Replacement> ALL =
      Arrays.asList(
          KMeansHooks.Sites.describe(),
          GramianHooks.Sites.describe(),
          LeastSquaresHooks.Sites.describe(),
          SummarizerHooks.Sites.describe(),
          BlockingHooks.Sites.describe(),
          ValidationHooks.Sites.describe(),
          LogisticHooks.Sites.describe(),
          AlsHooks.Sites.describe(),
          RecommendHooks.Sites.describe(),
          MixtureHooks.Sites.describe(),
          Word2VecHooks.Sites.describe(),
          LdaHooks.Sites.describe(),
          FmHooks.Sites.describe());

  private static final String SPARK = "org/apache/spark/";

  public final String name;
  public final String estimators;
  final String hooksClass;

  /** By class, superclasses first. */
  final Map<String, List<Hook>> hooks = new LinkedHashMap<>();

  /** By class, the names of the methods to fingerprint, with their lambdas. */
  final Map<String, List<String>> reliesOn = new LinkedHashMap<>();

  Replacement(String name, String estimators, Class<?> sites) {
    this.name = name;
    this.estimators = estimators;
    hooksClass = sites.getName().substring(0, sites.getName().indexOf('$'));
  }

  /** A pattern for the start of the name and descriptor of any lambda in those methods. */
  static String lambdaIn(String methods) {
    return "\\$anonfun\\$(" + methods + ")\\$\\d+\\(";
  }

  Replacement around(String type, String method, String hook) {
    return with(type, Hook.around(method, name + "." + hook));
  }

  Replacement atCall(String type, String method, String call, String hook) {
    return with(type, Hook.atCall(method, SPARK + call, name + "." + hook));
  }

  Replacement atAnyCall(String type, String method, String call, String hook) {
    return with(type, Hook.atAnyCall(method, SPARK + call, name + "." + hook));
  }

  Replacement reliesOn(String type, String... methods) {
    reliesOn.put(SPARK + type, Arrays.asList(methods));
    return this;
  }

  /**
   * Fingerprints treeAggregate, on which we rely to merge within the task, before the result is
   * serialised.
   */
  Replacement reliesOnTreeAggregate() {
    return reliesOn("rdd/RDD", "treeAggregate", "fold");
  }

  private Replacement with(String type, Hook hook) {
    hooks.putIfAbsent(SPARK + type, new ArrayList<Hook>());
    hooks.get(SPARK + type).add(hook);
    return this;
  }
}
