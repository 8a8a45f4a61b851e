package dev.ferroblas.tests.lapack;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A program with one of LAPACK's input files, the paths that it must report on, and our small and
 * large orders. A <em>path</em> is LAPACK's name for routines that are tested together, such as
 * DGE. A {@code ?} stands for the precision.
 *
 * <p>Some files are left out. The drivers of se2, gsv, csd and ?test_rfp are later than netlib's
 * API, ?ec always tests error exits, and the files for balancing have no threshold.
 */
enum Input {
  BLAS1("xblat1?", null, "?DOT ?AXPY ?ROTG ?ROT ?COPY ?SWAP ?NRM2 ?ASUM ?SCAL I?AMAX ?ROTMG ?ROTM"),
  BLAS2(
      "xblat2?",
      "?blat2",
      "?GEMV ?GBMV ?SYMV ?SBMV ?SPMV ?TRMV ?TBMV ?TPMV ?TRSV ?TBSV ?TPSV ?GER ?SYR ?SPR ?SYR2"
          + " ?SPR2",
      "0 1 5 33",
      "15 16 17 31 32 47 64 65"),
  BLAS3(
      "xblat3?", "?blat3", "?GEMM ?SYMM ?TRMM ?TRSM ?SYRK ?SYR2K", "0 1 5 18", "7 16 17 32 47 65"),
  LINEAR(
      "xlintst?",
      "?test",
      "?GE ?GB ?GT ?PO ?PP ?PB ?PT ?SY ?SP ?TR ?TP ?TB ?QR ?RQ ?LQ ?QL ?Q3 ?TZ ?LS ?EQ",
      "0 1 3 18",
      "33 64 97 132"),
  /**
   * The program calls getf2 and potf2 only to test error exits, so they get getrf's and potrf's.
   */
  UNBLOCKED("xlintst?", "?test", "?GE ?PO", "0 1 3 18", "33 132"),
  MIXED_PRECISION("xlintstds", "dstest", "DSGESV", "0 1 17", null),
  HESSENBERG("xeigtst?", "nep", "?HS", "0 1 5 16", "33 80"),
  /** Rounding decides whether gees can sort the ill-conditioned types, so few orders are added. */
  NONSYMMETRIC("xeigtst?", "?ed", "?EV ?ES ?VX ?SX", "0 1 2", null),
  /** The first part of the same file. */
  GEEV("xeigtst?", "?ed", "?EV", "3 5 10 18", "33 80 130"),
  SYMMETRIC("xeigtst?", "sep", "?ST", "0 1 2 3 5 26", "33 47 64"),
  /** Without the band types 16 to 18, which the program has no room to generate here. */
  SYMMETRIC_ABOVE_64("xeigtst?", "sep", "?ST", null, "97 130"),
  /**
   * The drivers alone. LAPACK's file leaves this type out, and even its own stemr can fail on it.
   */
  SYMMETRIC_TYPE_9("xeigtst?", "sep", "?ST", null, "5 20 33 64 130"),
  /** From order 64, the reference library itself exceeds the threshold. */
  SYMMETRIC_BAND("xeigtst?", "?sb", "?SB", "5 20", "33"),
  SYMMETRIC_PENCILS("xeigtst?", "?sg", "?SG", "0 1 5", "33 64"),
  SVD("xeigtst?", "svd", "?BD", "0 1 2 3 12 7 27 / 3 1 1 3 7 18 27", "130 40 / 40 130"),
  /** The drivers alone, since the bound on bdsqr's singular values does not grow with the order. */
  SVD_DRIVERS("xeigtst?", "svd", "?BD", null, "64 97 130 / 64 90 130"),
  SVD_BAND("xeigtst?", "?bb", "?BB", "0 1 3 10 16 / 2 1 2 16 10", "64 130 / 97 64"),
  PENCILS("xeigtst?", "?gg", "?GG", "0 1 5 10", "33 64"),
  /** At order 33, the reference library's own ggev3 fails. */
  PENCIL_DRIVERS("xeigtst?", "?gd", "?GS ?GV ?GX ?XV", "2 6", null),
  LINEAR_MODELS("xeigtst?", "glm", "GLM"),
  GENERALIZED_QR("xeigtst?", "gqr", "GQR"),
  CONSTRAINED_LEAST_SQUARES("xeigtst?", "lse", "LSE");

  private final String program;
  private final String file;
  private final String paths;
  private final String smallOrders;
  private final String largeOrders;

  Input(String program, String file, String paths) {
    this(program, file, paths, "", null);
  }

  Input(String program, String file, String paths, String smallOrders, String largeOrders) {
    this.program = program;
    this.file = file;
    this.paths = paths;
    this.smallOrders = smallOrders;
    this.largeOrders = largeOrders;
  }

  static List<Input> of(String family, char precision, Size size) {
    return Arrays.stream(values())
        .filter(input -> input.family().equals(family) && input.orders(size) != null)
        .filter(input -> input != MIXED_PRECISION || precision == 'd')
        .collect(Collectors.toList());
  }

  /** The family of routines that it tests. The program has the other from the reference library. */
  String family() {
    return program.startsWith("xblat") ? "blas" : "lapack";
  }

  /** Whether it tests routines that have a driver for long calls. */
  boolean hasDrivers() {
    return name().matches("BLAS3|LINEAR|GEEV|SYMMETRIC.*|SVD.*") && !name().endsWith("BAND");
  }

  String program(char precision) {
    return program.replace('?', precision);
  }

  /** The file's name, or null if the program reads none. */
  String file(char precision) {
    return file == null ? null : file.replace('?', precision) + ".in";
  }

  List<String> paths(char precision) {
    return Arrays.asList(paths.replace('?', precision).toUpperCase(Locale.ROOT).split(" "));
  }

  /**
   * The orders, or "rows / columns" where the program takes them in pairs. Empty for the file's
   * own, and null if it is not run at this size.
   */
  String orders(Size size) {
    switch (size) {
      case SMALL:
        return smallOrders;
      case LARGE:
        return largeOrders;
      default:
        boolean partOfAnother = smallOrders == null || this == GEEV;
        return partOfAnother ? null : "";
    }
  }
}
