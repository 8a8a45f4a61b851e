package dev.ferroblas.tests.spec;

import dev.ferroblas.tests.spec.Formula.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Turns one routine's expressions into formulas. It shares no code with the generator, so that it
 * can judge the generated checks. The formulas are for one thread.
 */
final class Formulas {
  private final List<String> names;
  private final Map<String, double[]> counters = new HashMap<>();

  /** The arguments that the expressions read so far have named. */
  final Set<String> named = new HashSet<>();

  Formulas(List<String> argumentNames) {
    names = argumentNames;
  }

  Formulas fresh() {
    return new Formulas(names);
  }

  /** The expression in this member, or the constant {@code absent} if there is none. */
  Formula read(Node owner, String member, double absent) {
    Node node = owner.get(member);
    return node == null ? values -> absent : read(node);
  }

  Formula read(Node node) {
    switch (node.text("node")) {
      case "int":
        return constant(Double.parseDouble(node.text("value")));
      case "bool":
        return constant(truth(Boolean.parseBoolean(node.text("value"))));
      case "letter":
        return constant(node.text("value").charAt(0));
      case "argument":
        int argument = position(node.text("name"));
        return values -> values.scalar(argument);
      case "counter":
        double[] counter = counters.get(node.text("name"));
        return values -> counter[0];
      case "query":
        return values -> truth(values.isQuery());
      case "not":
        Formula operand = read(node.get("operand"));
        return values -> truth(!operand.holds(values));
      case "binary":
        return binary(node.text("operator"), read(node.get("left")), read(node.get("right")));
      case "choice":
        Formula condition = read(node.get("condition"));
        Formula then = read(node.get("then"));
        Formula otherwise = read(node.get("otherwise"));
        return values -> (condition.holds(values) ? then : otherwise).of(values);
      case "in":
        Formula flag = read(node.get("flag"));
        String letters = node.text("letters");
        return values -> truth(letters.indexOf((int) flag.of(values)) >= 0);
      case "call":
        return call(node.text("function"), node.list("operands"));
      case "element":
        int array = position(node.text("array"));
        Formula index = read(node.get("index"));
        return values -> values.element(array, index.of(values));
      case "fold":
        return fold(node);
      case "scan":
        return scan(node.text("function"), position(node.text("array")), read(node.get("count")));
      default:
        throw new IllegalArgumentException("unknown expression " + node.json);
    }
  }

  private int position(String name) {
    named.add(name);
    return names.indexOf(name);
  }

  private static Formula binary(String operator, Formula left, Formula right) {
    switch (operator) {
      case "||":
        return values -> truth(left.holds(values) || right.holds(values));
      case "&&":
        return values -> truth(left.holds(values) && right.holds(values));
      default:
        return combine(strict(operator), left, right);
    }
  }

  private static DoubleBinaryOperator strict(String operator) {
    switch (operator) {
      case "==":
        return (a, b) -> truth(a == b);
      case "!=":
        return (a, b) -> truth(a != b);
      case "<":
        return (a, b) -> truth(a < b);
      case "<=":
        return (a, b) -> truth(a <= b);
      case ">":
        return (a, b) -> truth(a > b);
      case ">=":
        return (a, b) -> truth(a >= b);
      case "+":
      case "sum":
        return Double::sum;
      case "-":
        return (a, b) -> a - b;
      case "*":
        return (a, b) -> a * b;
      case "/":
        return (a, b) -> (a - a % b) / b;
      case "%":
        return (a, b) -> a % b;
      case "min":
        return Math::min;
      case "max":
      case "largest":
        return Math::max;
      default:
        throw new IllegalArgumentException("unknown operator " + operator);
    }
  }

  private Formula call(String function, List<Node> operands) {
    Formula first = read(operands.get(0));
    switch (function) {
      case "abs":
        return values -> Math.abs(first.of(values));
      case "finite":
        return values -> truth(Double.isFinite(first.of(values)));
      case "log2":
        return values -> log2(first.of(values));
      default:
        DoubleBinaryOperator operator = strict(function);
        return operands.stream().map(this::read).reduce((a, b) -> combine(operator, a, b)).get();
    }
  }

  private Formula fold(Node node) {
    Formula from = read(node.get("from"));
    Formula to = read(node.get("to"));
    double[] counter = new double[1];
    double[] outer = counters.put(node.text("counter"), counter);
    Formula body = read(node.get("body"));
    counters.put(node.text("counter"), outer);

    boolean all = node.text("function").equals("all");
    DoubleBinaryOperator step = all ? Math::min : strict(node.text("function"));
    return values -> {
      double first = from.of(values);
      double last = to.of(values);
      double result = truth(all);
      for (counter[0] = first; counter[0] <= last && !(all && result == 0); counter[0]++) {
        result =
            counter[0] == first ? body.of(values) : step.applyAsDouble(result, body.of(values));
      }
      return result;
    };
  }

  private static Formula scan(String function, int array, Formula count) {
    switch (function) {
      case "distinct":
        return values -> truth(distinct(values, array, count.of(values)));
      case "positive":
        return values ->
            truth(firstOf(values, array, count.of(values)).allMatch(index -> index >= 1));
      case "reach":
        return values ->
            firstOf(values, array, count.of(values))
                .map(index -> index < 0 ? Double.MAX_VALUE : index + 1)
                .max()
                .orElse(0);
      case "paired":
        return values -> truth(paired(values, array, count.of(values)));
      default:
        throw new IllegalArgumentException("unknown function " + function);
    }
  }

  private static DoubleStream firstOf(Values values, int array, double count) {
    return IntStream.rangeClosed(1, (int) count).mapToDouble(i -> values.element(array, i));
  }

  private static boolean distinct(Values values, int array, double count) {
    Set<Double> seen = new HashSet<>();
    for (int i = 1; i <= count; i++) {
      if (!seen.add(values.element(array, i))) {
        return false;
      }
    }
    return true;
  }

  /** Whether every run of negative values has an even length. */
  private static boolean paired(Values values, int array, double count) {
    int run = 0;
    for (int i = 1; i <= count; i++) {
      if (values.element(array, i) < 0) {
        run++;
      } else if (run % 2 == 1) {
        return false;
      }
    }
    return run % 2 == 0;
  }

  private static int log2(double n) {
    int exponent = 0;
    while (Math.scalb(1.0, exponent) < n) {
      exponent++;
    }
    return exponent;
  }

  private static Formula combine(DoubleBinaryOperator operator, Formula left, Formula right) {
    return values -> operator.applyAsDouble(left.of(values), right.of(values));
  }

  private static Formula constant(double value) {
    return values -> value;
  }

  private static double truth(boolean value) {
    return value ? 1 : 0;
  }
}
