package dev.ferroblas.tests.loading;

import static dev.ferroblas.tests.loading.Children.child;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.load.Platform;
import dev.ferroblas.load.Unpacker;
import dev.ferroblas.routines.Lapack;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netlib.util.intW;

/** A library's {@code xerbla} never ends the process, though it fires inside a legal call. */
class XerblaTest {
  @TempDir Path folder;

  @Test
  void theComplaintBecomesAnException() throws Exception {
    Outcome.of(child(Factorise.class).backend(fatalLibrary().toString()))
        .hasOneLine("caught", "argument 7 of deep");
  }

  @Test
  void siblingClassLoadersEachGetTheirComplaint() throws Exception {
    Outcome.of(child(Siblings.class, Factorise.class.getName()).backend(fatalLibrary().toString()))
        .hasLines(2, "argument 7 of deep");
  }

  @Test
  void aLibraryBoundToItsOwnXerblaIsRefused() throws Exception {
    Path library = fatalLibrary("-Wl,-Bsymbolic");
    Outcome.of(child(Factorise.class).backend(library.toString()))
        .warnedOnce(library, "xerbla")
        .printed("factor 3.0");
  }

  @Test
  void aLibraryThatOtherCodeLoadedFirstCallsOursToo() throws Exception {
    String library = fatalLibrary().toString();
    Outcome.of(child(Factorise.class, library).backend(library))
        .hasOneLine("caught", "argument 7 of deep");
  }

  @ParameterizedTest(name = "our own backend: {0}")
  @ValueSource(booleans = {false, true})
  void otherCodesComplaintsReachItsOwnXerbla(boolean sameLibrary) throws Exception {
    Path ours = FaultyLibrary.build(folder.resolve("libours.so"), "-DPRINTING_XERBLA");
    Path theirs =
        sameLibrary
            ? ours
            : FaultyLibrary.build(folder.resolve("libtheirs.so"), "-DPRINTING_XERBLA");
    Outcome.of(child(OtherCodeComplains.class, theirs.toString()).backend(ours.toString()))
        .printed("faulty xerbla");
  }

  @Test
  void theReferenceLapackCallsOurs() throws Exception {
    assertComplaintIsCaught(Provided.referenceLapack(), "routine##_");
  }

  @Test
  void theBundledOpenBlasCallsOursThroughItsHook() throws Exception {
    Path copy = folder.resolve("libscipy_openblas.so");
    try (InputStream bytes = Unpacker.resource(Platform.current(), "scipy_openblas").openStream()) {
      Files.copy(bytes, copy);
    }
    assertComplaintIsCaught(copy, "scipy_##routine##_");
  }

  /** The checks leave no known legal call that makes these complain, so a wrapper misuses them. */
  private void assertComplaintIsCaught(Path lapack, String naming) throws Exception {
    Path wrapper =
        FaultyLibrary.build(
            folder.resolve("libmisuser.so"),
            "-DMISUSES_LAPACK",
            "-DNAME(routine)=" + naming,
            "-Wl,--no-as-needed,--allow-shlib-undefined",
            lapack.toString());
    Outcome.of(
            child(FactoriseTridiagonal.class)
                .backend(wrapper.toString())
                .env("LD_LIBRARY_PATH", lapack.getParent()))
        .hasOneLine("argument 2")
        .neverMentioned("On entry");
  }

  private Path fatalLibrary(String... options) throws Exception {
    String[] all = Arrays.copyOf(options, options.length + 1);
    all[options.length] = "-DFATAL_XERBLA";
    return FaultyLibrary.build(folder.resolve("libfatal.so"), all);
  }

  /** Makes the legal call that the wrapper turns into an illegal one. */
  static final class FactoriseTridiagonal {
    public static void main(String[] args) {
      try {
        Lapack.dpttrf(2, new double[] {4, 5}, 0, new double[] {2}, 0, new intW(0));
      } catch (IllegalArgumentException e) {
        System.out.println("caught " + e);
      }
    }
  }

  /** Opens our backend, and then loads a library that complains as the JVM loads it. */
  static final class OtherCodeComplains {
    public static void main(String[] args) {
      Ferroblas.backend();
      System.load(args[0]);
    }
  }

  /** Loads the libraries named, then makes a legal call. */
  static final class Factorise {
    public static void main(String[] args) {
      for (String library : args) {
        System.load(library);
      }
      double[] a = {9};
      try {
        Lapack.dpotrf("L", 1, a, 0, 1, new intW(0));
        System.out.println("factor " + a[0]);
      } catch (RuntimeException e) {
        System.out.println("caught " + e);
      }
    }
  }
}
