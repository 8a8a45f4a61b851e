package dev.ferroblas.tests.lapack;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes the C functions that give one family of the spec's routines their Fortran names. */
public final class EntryPoints {
  /** The auxiliary routines that the programs test, rather than use. */
  private static final String TESTED_AUXILIARIES = "lat[bpr]s";

  private EntryPoints() {}

  /** Takes the family and the file to write. */
  public static void main(String[] args) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add("#include \"jvm.h\"");
    List<Routine> routines = Spec.routines();
    for (int position = 0; position < routines.size(); position++) {
      Routine routine = routines.get(position);
      if (routine.family.equals(args[0]) && isServed(routine)) {
        lines.add(function(routine, position));
      }
    }
    Files.write(Paths.get(args[1]), lines);
  }

  /**
   * The programs make their matrices and measure our results with auxiliary routines such as larnv
   * and lange. Those stay the reference library's, so that the checker is independent of us.
   */
  static boolean isServed(Routine routine) {
    boolean auxiliary =
        routine.name.matches("[sd]la.*")
            || routine.file.endsWith("environment.spec")
            || !routine.select(argument -> argument.kind == Kind.TEXT).isEmpty();
    return !auxiliary || routine.hasKernel || routine.stem.matches(TESTED_AUXILIARIES);
  }

  /** A flag's hidden length follows these parameters, and is not needed. */
  private static String function(Routine routine, int position) {
    List<String> names =
        routine.arguments.stream().map(Argument::toString).collect(Collectors.toList());
    Type returns = routine.returns;
    return String.format(
        Locale.ROOT,
        "%s %s_(void *%s) { %scall_java(%d, (void *[]){%s}); }",
        returns == null
            ? "void"
            : returns.isReal() ? returns.name().toLowerCase(Locale.ROOT) : "int",
        routine.name,
        String.join(", void *", names),
        returns == null ? "" : "return ",
        position,
        String.join(", ", names));
  }
}
