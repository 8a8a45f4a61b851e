package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Intent;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Region;
import dev.ferroblas.tests.spec.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;

/** Judges what a call computed, as its recipe says: against F2J's outputs, and by residuals. */
public final class Outputs {
  static final String RESULT = "result";

  private final Recipe recipe;
  private final Call before;
  private final double tolerance;

  /** How many elements have been compared, and how many residuals taken. */
  public int compared;

  public int residuals;

  public Outputs(Recipe recipe, Call before) {
    this.recipe = recipe;
    this.before = before;
    double order = 4;
    for (Argument array : before.routine.arrays) {
      Region region = before.operands[array.index].region;
      if (array.intent != Intent.WORK) {
        order = Math.max(order, Math.max(region.rows, region.cols));
      }
    }
    tolerance = 50 * order * before.epsilon() * recipe.slack;
  }

  public boolean trustsF2j() {
    Routine routine = before.routine;
    // F2J's trsm reads A even where B has no rows.
    boolean nothingToDo =
        routine.family.equals("blas") && routine.returns == null && before.isEmpty();
    boolean faulty = recipe.f2jFaults.values().stream().anyMatch(fault -> fault.test(before));
    boolean broken = faulty || routine.answers && before.isQuery();
    return routine.inF2j && !broken && !nothingToDo;
  }

  static boolean isPoison(Call call, double value) {
    return value == Layout.UNSET || Double.isNaN(value) && Double.isNaN(call.poison);
  }

  public void checkResiduals(Call after, String who) {
    if (after.info() != 0 || before.isEmpty()) {
      return;
    }
    for (Map.Entry<String, ToDoubleBiFunction<Call, Call>> entry : recipe.residuals.entrySet()) {
      double residual = entry.getValue().applyAsDouble(before, after);
      if (!(Math.abs(residual) <= tolerance)) {
        String format = "%s misses `%s` by %.3g, where %.3g is allowed";
        throw new AssertionError(String.format(format, who, entry.getKey(), residual, tolerance));
      }
      residuals++;
    }
  }

  public void compare(Call expected, Call actual) {
    Argument info = before.routine.info();
    if (expected.info() != actual.info() && !recipe.parts.containsKey(info.name)) {
      throw new AssertionError("info is " + actual.info() + ", and " + expected.info() + " on F2J");
    } else if (expected.info() != 0 || actual.info() != 0) {
      return;
    }
    List<String> names = new ArrayList<>();
    for (Argument argument : before.routine.arguments) {
      boolean kept = argument.intent == Intent.WORK && argument.keeps.holds(before);
      if (kept || argument.intent.isOutput() && argument.kind != Kind.INFO) {
        names.add(argument.name);
      }
    }
    if (before.routine.returns != null) {
      names.add(RESULT);
    }
    recipe.groups.forEach(
        (group, comparison) -> {
          List<String> members = new ArrayList<>(Recipe.words(group));
          members.retainAll(names);
          names.removeAll(members);
          if (!members.isEmpty()) {
            compare(members, comparison, expected, actual);
          }
        });
    for (String name : names) {
      Comparison comparison = recipe.comparisons.getOrDefault(name, Comparisons.CLOSE);
      compare(Recipe.words(name), comparison, expected, actual);
    }
  }

  private void compare(List<String> names, Comparison comparison, Call expected, Call actual) {
    Matrix wanted = sideBySide(names, expected, expected);
    Matrix got = sideBySide(names, expected, actual);
    String first = names.get(0);
    Type type = first.equals(RESULT) ? before.routine.returns : before.routine.argument(first).type;
    if (!comparison.agree(wanted, got, type.isReal() ? tolerance : 0)) {
      throw new AssertionError(names + " differs from F2J's: " + worst(wanted, got));
    }
  }

  private Matrix sideBySide(List<String> names, Call expected, Call call) {
    List<Matrix> columns = new ArrayList<>();
    names.forEach(name -> columns.add(counted(name, expected, call)));
    return names.size() == 1
        ? columns.get(0)
        : Matrix.of(columns.get(0).rows, names.size(), (i, j) -> columns.get(j).get(i, 0));
  }

  /** An output with zeros in place of the elements that the recipe leaves out or F2J left unset. */
  private Matrix counted(String name, Call expected, Call call) {
    Recipe.Part part = recipe.parts.getOrDefault(name, (result, row, col) -> true);
    Argument argument = before.routine.find(name);
    Matrix values = values(name, call);
    Matrix reference = values(name, expected);
    boolean array = argument != null && argument.kind == Kind.ARRAY;
    Region input = array ? before.inputRegion(argument) : Region.NONE;
    return Matrix.of(
        values.rows,
        values.cols,
        (row, col) -> {
          boolean unset =
              argument != null
                  && !input.contains(row, col)
                  && isPoison(before, reference.get(row, col));
          if (unset || isScratch(argument, row) || !part.contains(expected, row, col)) {
            return 0;
          }
          compared += call == expected ? 1 : 0;
          return values.get(row, col);
        });
  }

  /** The first element of a workspace with a length is its best size, which libraries differ on. */
  private boolean isScratch(Argument argument, int row) {
    return argument != null
        && argument.intent == Intent.WORK
        && (row >= argument.keeps.of(before) || row == 0 && before.routine.hasLength(argument));
  }

  private static Matrix values(String name, Call call) {
    if (name.equals(RESULT)) {
      return Matrix.of(1, 1, (row, col) -> call.result);
    }
    boolean scalar = call.routine.argument(name).isScalar();
    return scalar ? Matrix.of(1, 1, (row, col) -> call.real(name)) : call.matrix(name);
  }

  private String worst(Matrix expected, Matrix actual) {
    String worst = "";
    double largest = -1;
    for (int col = 0; col < expected.cols; col++) {
      for (int row = 0; row < expected.rows; row++) {
        double x = expected.get(row, col);
        double y = actual.get(row, col);
        double difference = Double.isNaN(x) != Double.isNaN(y) ? Double.MAX_VALUE : Math.abs(x - y);
        if (difference > largest) {
          largest = difference;
          worst = "(" + row + ", " + col + ") is " + y + ", not " + x;
        }
      }
    }
    return String.format("%s; the tolerance is %.3g", worst, tolerance);
  }
}
