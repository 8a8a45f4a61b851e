package dev.ferroblas.tests.differential;

import static dev.ferroblas.tests.differential.Structure.DEFINITE;
import static dev.ferroblas.tests.differential.Structure.GENERAL;
import static dev.ferroblas.tests.differential.Structure.SYMMETRIC;
import static dev.ferroblas.tests.differential.Structure.TRIANGULAR;

import java.util.ArrayList;
import java.util.List;

/** What Spark, Breeze and MTJ compute with, and the routines that share code with those. */
final class Drivers {
  private final List<Driver> drivers = new ArrayList<>();

  private Drivers() {}

  static List<Driver> all() {
    Drivers table = new Drivers();
    table.products();
    table.triangularSystems();
    table.generalSystems();
    table.symmetricSystems();
    table.orthogonalFactorizations();
    table.spectra();
    return table.drivers;
  }

  private void products() {
    add("dot", GENERAL, Readings.RESULT);
    add("nrm2", GENERAL, Readings.RESULT);
    add("axpy", GENERAL, "y");
    add("scal", GENERAL, "x");
    add("ger", GENERAL, "a");
    add("syr syr2", GENERAL, "a");
    add("spr spr2", GENERAL, "ap");
    add("gemv gbmv", GENERAL, "y");
    add("symv sbmv spmv", SYMMETRIC, "y");
    add("trmv tbmv tpmv", TRIANGULAR, "x");
    add("gemm syrk syr2k", GENERAL, "c");
    add("symm", SYMMETRIC, "c");
    add("trmm", TRIANGULAR, "b");
  }

  private void triangularSystems() {
    for (String stem : "trsv tpsv".split(" ")) {
      driver(stem, TRIANGULAR, "x").solving("x");
    }
    for (String stem : "trsm trtrs tptrs tbtrs".split(" ")) {
      solver(stem, TRIANGULAR);
    }
  }

  private void generalSystems() {
    for (String stem : "gesv gbsv gtsv".split(" ")) {
      solver(stem, GENERAL);
    }
    driver("gesvx", GENERAL, "x rcond").solving("b").modes("fact=N|E nrhs=1|3");
    driver("getrf", GENERAL, "a").modes("shape=square|square|tall|wide");
    driver("getf2", GENERAL, "a").modes("shape=square|tall|wide");
    add("gbtrf", GENERAL, "ab");
    solver("getrs", GENERAL).after("getrf");
    solver("gbtrs", GENERAL).after("gbtrf");
    driver("getri", GENERAL, "a").after("getrf");
    driver("gecon", GENERAL, "rcond").after("getrf");
    driver("gbcon", GENERAL, "rcond").after("gbtrf");
  }

  private void symmetricSystems() {
    solver("sysv", SYMMETRIC);
    solver("spsv", SYMMETRIC);
    solver("ptsv", DEFINITE);
    driver("posvx", DEFINITE, "x rcond").solving("b").modes("fact=N|E nrhs=1|3");
    add("potrf potf2", DEFINITE, "a");
    add("pptrf", DEFINITE, "ap");
    add("pbtrf", DEFINITE, "ab");
    driver("pptri", DEFINITE, "ap").after("pptrf");
    for (String storage : "po pp pb".split(" ")) {
      solver(storage + "sv", DEFINITE);
      solver(storage + "trs", DEFINITE).after(storage + "trf");
      driver(storage + "con", DEFINITE, "rcond").after(storage + "trf");
    }
  }

  private void orthogonalFactorizations() {
    solver("gels", GENERAL).modes("shape=tall|tall|wide trans=N|N|T nrhs=1|3");
    driver("geqp3", GENERAL, "a tau").modes("shape=square|tall|wide");
    for (String kind : "qr ql lq rq".split(" ")) {
      driver("ge" + kind + "f", GENERAL, "a tau").modes("shape=square|tall|wide");
      driver("org" + kind, GENERAL, "a")
          .after("ge" + kind + "f")
          .modes(kind.startsWith("q") ? "shape=square|tall" : "shape=square|wide");
    }
  }

  private void spectra() {
    driver("gesdd", GENERAL, "s u vt").modes("shape=square|tall|wide jobz=A|S|N");
    driver("gesvd", GENERAL, "s u vt").modes("shape=square|tall|wide jobu=S jobvt=S");
    add("geev", GENERAL, "wr vl vr");
    add("syev", DEFINITE, "w a");
    add("sygv", DEFINITE, "w");
    add("syevr spev spevd sbevd stevr", DEFINITE, "w z");
    add("stev", DEFINITE, "d z");
  }

  private void add(String stems, Structure structure, String outputs) {
    for (String stem : stems.split(" ")) {
      driver(stem, structure, outputs);
    }
  }

  private Driver solver(String stem, Structure structure) {
    return driver(stem, structure, "b").solving("b");
  }

  private Driver driver(String stem, Structure structure, String outputs) {
    Driver driver = new Driver(stem, structure, outputs);
    drivers.add(driver);
    return driver;
  }
}
