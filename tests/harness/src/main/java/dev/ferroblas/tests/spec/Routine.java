package dev.ferroblas.tests.spec;

import dev.ferroblas.tests.spec.Argument.Intent;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One routine of the spec, in one precision. */
public final class Routine {
  public final String name;

  /** The name, plus "/new" for a later signature, or the family if LAPACK has the name too. */
  public final String id;

  /** The id without its precision, if it has a twin: {@code gesv}. */
  public final String stem;

  /** {@code blas}, {@code lapack} or {@code arpack}. */
  public final String family;

  /** The spec file that states it. */
  public final String file;

  public final List<Argument> arguments = new ArrayList<>();
  public final List<Argument> arrays;
  public final List<Argument> lengths;

  /** Null for a subroutine. */
  public final Type returns;

  public final Formula empty;

  /** Whether a call begins anew, rather than continuing from state that an earlier one left. */
  public final Formula starts;

  public final int since;
  public final boolean inF2j;
  public final boolean neverNative;
  public final boolean hasKernel;

  /** Whether F2J's workspace query is broken. */
  public final boolean answers;

  /** Whether any of its reals has single precision. */
  public final boolean single;

  /** Roughly a call's operations; 0 if the spec leaves that to the extents. */
  public final Formula cost;

  /** The costs at which a call moves to another tier. */
  public final SortedSet<Double> crossovers = new TreeSet<>();

  public final boolean iterates;
  public final boolean hasDriver;

  Routine(Node node) {
    name = node.text("name");
    inF2j = !"new".equals(node.text("signature"));
    family = node.text("family");
    boolean twice = !family.equals("lapack") && (name.equals("lsame") || name.equals("second"));
    id = name + (twice ? "/" + family : inF2j ? "" : "/new");
    stem = node.text("pattern").replace("?", "") + id.substring(name.length());
    file = node.text("file");
    returns = node.constant("returns", Type.class, null);
    since = Integer.parseInt(node.text("since"));
    neverNative =
        isArpack()
            || "old".equals(node.text("signature"))
            || node.list("java").stream().anyMatch(rule -> rule.get("when") == null);
    hasKernel = node.get("kernel") != null;
    answers = "true".equals(node.text("answers"));
    iterates = node.get("iterates") != null;
    hasDriver = "true".equals(node.text("driver"));
    Node crossover = node.get("crossover");
    for (String tier : new String[] {"scalar", "vector", "library"}) {
      if (crossover != null && crossover.get(tier) != null) {
        crossovers.add(Double.parseDouble(crossover.text(tier)));
      }
    }

    List<Node> nodes = node.list("arguments");
    List<String> names = nodes.stream().map(n -> n.text("name")).collect(Collectors.toList());
    Formulas formulas = new Formulas(names);
    empty = formulas.read(node, "empty", 0);
    cost = formulas.read(node, "cost", 0);
    starts =
        node.get("resumes") == null
            ? values -> 1
            : formulas.read(node.get("resumes").get("starts"));
    for (Node argument : nodes) {
      arguments.add(new Argument(argument, arguments.size(), names, formulas));
    }
    arrays = select(argument -> argument.kind == Kind.ARRAY);
    lengths = select(argument -> argument.kind == Kind.LENGTH);
    single = returns == Type.FLOAT || !select(argument -> argument.type == Type.FLOAT).isEmpty();
  }

  public boolean isArpack() {
    return family.equals("arpack");
  }

  public List<Argument> select(Predicate<Argument> wanted) {
    return arguments.stream().filter(wanted).collect(Collectors.toList());
  }

  /** The argument of this name, or null. */
  public Argument find(String argumentName) {
    for (Argument argument : arguments) {
      if (argument.name.equals(argumentName)) {
        return argument;
      }
    }
    return null;
  }

  public Argument argument(String argumentName) {
    Argument argument = find(argumentName);
    if (argument == null) {
      throw new IllegalArgumentException(id + " has no argument " + argumentName);
    }
    return argument;
  }

  /** The status argument, or null. */
  public Argument info() {
    for (Argument argument : arguments) {
      if (argument.kind == Kind.INFO) {
        return argument;
      }
    }
    return null;
  }

  /** Whether a {@code length} argument goes with this array. */
  public boolean hasLength(Argument array) {
    for (Argument length : lengths) {
      if (length.lengthOf.equals(array.name)) {
        return true;
      }
    }
    return false;
  }

  public boolean isEmpty(Formula.Values call) {
    return !call.isQuery() && empty.holds(call);
  }

  /** The elements of this array that the spec lets a call touch. */
  public Region region(Argument array, Formula.Values call) {
    if (call.isQuery() && !array.queried) {
      return hasLength(array) ? Region.vector(1, 1) : Region.NONE;
    }
    boolean spared = array.intent != Intent.WORK && isEmpty(call);
    return spared || !array.referenced.holds(call) ? Region.NONE : array.shape.in(call);
  }

  @Override
  public String toString() {
    return id;
  }
}
