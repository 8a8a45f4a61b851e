package dev.ferroblas.tests.lapack;

/**
 * The program's callback for gees or gges. Our API picks the method by its arity and precision.
 * F2J's own takes the first method and needs it static, so this class would not do there.
 */
public final class FortranSelector {
  private final long function;

  FortranSelector(long function) {
    this.function = function;
  }

  public boolean select(double real, double imaginary) {
    return select(real, imaginary, 0);
  }

  public boolean select(double real, double imaginary, double beta) {
    return Fortran.select(function, real, imaginary, beta);
  }

  public boolean select(float real, float imaginary) {
    return select(real, imaginary, 0);
  }

  public boolean select(float real, float imaginary, float beta) {
    return Fortran.select(function, real, imaginary, beta);
  }
}
