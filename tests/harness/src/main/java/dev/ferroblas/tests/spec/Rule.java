package dev.ferroblas.tests.spec;

import dev.ferroblas.tests.spec.Formula.Values;

/** A clause that limits an argument's legal values. */
public final class Rule {
  /** How the argument relates to the rule's value. */
  public enum Test {
    AT_LEAST,
    AT_MOST,
    ABOVE,
    BELOW,
    NOT,
    REQUIRE
  }

  public final Test test;
  public final Formula value;
  public final Formula when;
  public final boolean readsArrays;
  private final String text;
  private final int argument;

  Rule(Node node, int argument, Formulas formulas) {
    this.argument = argument;
    test = node.constant("test", Test.class, null);
    value = formulas.read(node.get("value"));
    when = formulas.read(node, "when", 1);
    text = node.text("text");
    readsArrays = node.json.toString().contains("\"array\":");
  }

  public boolean allows(Values values) {
    if (!when.holds(values)) {
      return true;
    }
    double bound = value.of(values);
    // As in LAPACK, NaN passes a bound.
    switch (test) {
      case AT_LEAST:
        return !(values.scalar(argument) < bound);
      case AT_MOST:
        return !(values.scalar(argument) > bound);
      case ABOVE:
        return !(values.scalar(argument) <= bound);
      case BELOW:
        return !(values.scalar(argument) >= bound);
      case NOT:
        return values.scalar(argument) != bound;
      default:
        return bound != 0;
    }
  }

  @Override
  public String toString() {
    return test + " " + text;
  }
}
