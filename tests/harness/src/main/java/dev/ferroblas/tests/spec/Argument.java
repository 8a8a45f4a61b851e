package dev.ferroblas.tests.spec;

import java.util.ArrayList;
import java.util.List;

/** One argument of a routine. */
public final class Argument {
  /** How it is passed. */
  public enum Kind {
    VALUE,
    FLAG,
    TEXT,
    REFERENCE,
    FLAG_REFERENCE,
    ARRAY,
    LENGTH,
    INFO,
    SELECT
  }

  /** What it, or each of its elements, holds. */
  public enum Type {
    INT,
    FLOAT,
    DOUBLE,
    BOOL,
    STRING;

    public boolean isReal() {
      return this == FLOAT || this == DOUBLE;
    }

    /** The nearest value that this type can hold. */
    public double round(double value) {
      return this == DOUBLE ? value : this == FLOAT ? (double) (float) value : (int) value;
    }
  }

  /** Which way its data goes. */
  public enum Intent {
    IN,
    OUT,
    INOUT,
    WORK,
    RESTORED;

    public boolean isOutput() {
      return this == OUT || this == INOUT;
    }
  }

  public final String name;

  /** Its position, from 0. */
  public final int index;

  public final Kind kind;
  public final Type type;
  public final Intent intent;

  /** A flag's legal letters; null if any will do. */
  public final String letters;

  public final List<Rule> rules = new ArrayList<>();
  public final Formula referenced;
  public final Shape shape;
  public final Shape reads;
  public final Formula keeps;

  /** The length that the routine may really use of a workspace; 0 if the shape says it all. */
  public final Formula library;

  /** Whether a workspace query references it too. */
  public final boolean queried;

  /** When its shape is only a bound, so that a shorter array may do. */
  public final Formula bound;

  /** How many reals a callback takes. */
  public final int arity;

  /** The array that a {@code length} measures. */
  public final String lengthOf;

  private final Formula given;

  Argument(Node node, int index, List<String> names, Formulas formulas) {
    this.index = index;
    name = node.text("name");
    kind = node.constant("kind", Kind.class, null);
    boolean counts = kind == Kind.LENGTH || kind == Kind.INFO;
    type = node.constant("scalar", Type.class, counts ? Type.INT : Type.STRING);
    intent = node.constant("intent", Intent.class, kind == Kind.INFO ? Intent.OUT : Intent.IN);
    letters = node.text("letters");
    arity = kind == Kind.SELECT ? Integer.parseInt(node.text("arity")) : 0;
    queried = "true".equals(node.text("queried"));
    lengthOf = node.text("array");
    referenced = formulas.read(node, "referenced", 1);
    given = formulas.read(node, "given", 1);
    bound = formulas.read(node, "bound", 0);
    keeps = formulas.read(node, "keeps", 0);
    library = formulas.read(node, "library", 0);
    int uplo = intent == Intent.WORK ? -1 : names.indexOf("uplo");
    shape = kind == Kind.ARRAY ? new Shape(node.get("shape"), formulas, uplo) : null;
    reads = node.get("reads") == null ? shape : new Shape(node.get("reads"), formulas, uplo);
    node.list("rules").forEach(rule -> rules.add(new Rule(rule, index, formulas)));
  }

  public boolean isFlag() {
    return kind == Kind.FLAG || kind == Kind.FLAG_REFERENCE;
  }

  /** Whether it holds one number, truth value or letter. */
  public boolean isScalar() {
    return kind != Kind.ARRAY && kind != Kind.SELECT && kind != Kind.TEXT;
  }

  public boolean mayBeInput() {
    return intent != Intent.OUT && intent != Intent.WORK;
  }

  public boolean isInput(Formula.Values values) {
    return mayBeInput() && given.holds(values);
  }

  @Override
  public String toString() {
    return name;
  }
}
