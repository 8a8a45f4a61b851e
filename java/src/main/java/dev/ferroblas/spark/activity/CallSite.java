package dev.ferroblas.spark.activity;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a stack says of the work that it started. Spark notes the top 20 frames for each job and
 * query, and those are all that a log has to tell one estimator's work from another's.
 */
final class CallSite {
  private static final String ALGORITHM =
      "org\\.apache\\.spark\\.ml(?:lib)?\\.(?:classification|clustering|evaluation|feature|fpm"
          + "|recommendation|regression|stat|linalg\\.distributed)\\.(?!OneVsRest)([A-Z]\\w*)";

  private static final Pattern CLASS = Pattern.compile(ALGORITHM + "[\\w$]*(\\.\\w+)?");

  /** A function in a query's plan, which is how ALS's recommendations show. */
  private static final Pattern LAMBDA = Pattern.compile(ALGORITHM + "\\$\\$Lambda");

  /** Code that only an estimator calls, from too deep a stack for its name to be left on it. */
  private static final Pattern INNER =
      Pattern.compile("org\\.apache\\.spark\\.ml(lib)?\\.(optim|optimization|tree|ann)\\.");

  private static final Pattern ITERATION =
      Pattern.compile("multiplyGramianMatrixBy|RDDLossFunction|CostFun");

  /** The outermost estimator, model or evaluator on the stack; or null. */
  final String name;

  /** The stack down to that frame, which is the same whoever has called it. */
  final String frames;

  final boolean isInner;
  final boolean isIteration;

  CallSite(String stack) {
    String outermost = null;
    int end = 0;
    for (Matcher frame = CLASS.matcher(stack); frame.find(); end = frame.end()) {
      outermost = nameOf(frame.group(1), frame.group(2));
    }
    name = outermost;
    frames = stack.substring(0, end);
    isInner = INNER.matcher(stack).find();
    isIteration = ITERATION.matcher(stack).find();
  }

  static CallSite of(Throwable origin) {
    StringBuilder stack = new StringBuilder();
    for (StackTraceElement frame : origin.getStackTrace()) {
      stack.append(frame.getClassName()).append('.').append(frame.getMethodName()).append('\n');
    }
    return new CallSite(stack.toString());
  }

  private static String nameOf(String type, String method) {
    if (type.endsWith("Matrix") && method != null) {
      return type + method;
    }
    // The steps of the RDD API's linear models are too deep to show more than their base class.
    return type.matches(".*With(SGD|LBFGS)") ? "GeneralizedLinearAlgorithm" : type;
  }

  /** The class of MLlib's whose function a plan names; or null. */
  static String modelIn(String plan) {
    Matcher function = LAMBDA.matcher(plan);
    return function.find() ? function.group(1) : null;
  }
}
