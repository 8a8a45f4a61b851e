package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.util.Arrays;
import java.util.List;

/** How to call one routine, in either precision, and which of its outputs to compare. */
final class Driver {
  final String stem;
  final Structure structure;
  final List<String> outputs;

  /** Words such as {@code uplo=U|L}; see {@link Mode}. */
  String modes = "";

  /** The routine that F2J runs on the matrix first, or null. */
  String factorization;

  /** The array that holds right-hand sides, or null. */
  String rightHandSides;

  Driver(String stem, Structure structure, String outputs) {
    this.stem = stem;
    this.structure = structure;
    this.outputs = Arrays.asList(outputs.split(" "));
  }

  Driver modes(String words) {
    modes = words;
    return this;
  }

  Driver after(String routine) {
    factorization = routine;
    return this;
  }

  Driver solving(String array) {
    rightHandSides = array;
    return this;
  }

  Routine routine(Precision precision) {
    return Spec.find(precision.prefix + stem);
  }

  /** The routine that is given the matrix itself. */
  Routine first(Precision precision) {
    return Spec.find(precision.prefix + (factorization == null ? stem : factorization));
  }

  /** Whether scaling all its arrays scales each output by a power of the factor. */
  boolean isHomogeneous() {
    return factorization == null && routine(Precision.DOUBLE).family.equals("lapack");
  }

  /** Whether a zero pivot gives a positive {@code info}. */
  boolean reportsSingularity() {
    return stem.matches(".*(sv|svx|trf|tf2)|gels") && routine(Precision.DOUBLE).info() != null;
  }

  /** Whether F2J's {@code info} is promised on NaN: not by what screens or estimates. */
  boolean propagatesNan() {
    Routine routine = routine(Precision.DOUBLE);
    // F2J's sptrf can step outside its arrays on NaN, so our repair of it reports NaN instead.
    boolean isRepaired = routine.name.equals("dspsv");
    return routine.info() != null
        && !routine.iterates
        && routine.find("rcond") == null
        && !isRepaired;
  }
}
