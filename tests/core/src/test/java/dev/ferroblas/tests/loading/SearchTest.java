package dev.ferroblas.tests.loading;

import static dev.ferroblas.tests.loading.Children.slimWorkload;
import static dev.ferroblas.tests.loading.Children.workload;

import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finding the libraries that a site has installed. */
class SearchTest {
  @TempDir Path folder;

  @Test
  void aLoneVersionedOpenBlasIsFoundOnTheLoaderPath() throws Exception {
    Path debian = Provided.path("openblasPthread");
    for (String name : new String[] {"libopenblas.so.0", "libgfortran.so.5", "libquadmath.so.0"}) {
      Files.createSymbolicLink(folder.resolve(name), debian.resolve(name));
    }
    Outcome.of(slimWorkload().env("LD_LIBRARY_PATH", folder))
        .usedBackend("openblas")
        .hasOneLine("[INFO]", debian.toRealPath().resolve("libopenblas.so.0"))
        .printed("dgemm=LIBRARY", "dgesv=LIBRARY")
        .didNotWarn();
  }

  @Test
  void aBrokenLibraryDoesNotHideOneInTheCondaPrefix() throws Exception {
    Files.write(folder.resolve("libopenblas.so"), Collections.singleton("broken"));
    FaultyLibrary.build(folder.resolve("env/lib/libopenblas.so.7.1"), "-DOPENBLAS_PARALLEL=1");
    Outcome.of(
            slimWorkload()
                .env("LD_LIBRARY_PATH", folder)
                .env("CONDA_PREFIX", folder.resolve("env")))
        .hasOneLine("[INFO]", "backend openblas 9.9.9")
        .printed("faulty daxpy");
  }

  @Test
  void aFailedSearchListsEveryPlaceWithTheLoadersMessage() throws Exception {
    Path broken = Files.createDirectory(folder.resolve("lib")).resolve("libmkl_rt.so.2");
    Files.write(broken, Collections.singleton("broken"));
    Outcome.of(workload("mkl").env("MKLROOT", folder))
        .warnedOnce(broken + ": file too short", "libmkl_rt.so: cannot open", "/usr/local/lib")
        .usedBackend("openblas");
  }

  @Test
  @Tag("vendors")
  void mklWorksThroughASymlink() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("libblas.so.3"), Provided.path("mkl"));
    Outcome.of(workload(link).env("MKL_INTERFACE_LAYER", "ILP64"))
        .usedBackend("mkl")
        .printed("dgemm=LIBRARY", "dgesv=LIBRARY")
        .didNotWarn();
  }

  @Test
  @Tag("vendors")
  void mklIsFoundUnderMklRootAndCanUseItsOwnThreads() {
    Path root = Provided.path("mkl").getParent().getParent();
    Outcome.of(workload("mkl").env("MKLROOT", root).env("MKL_THREADING_LAYER", "INTEL"))
        .usedBackend("mkl")
        .didNotWarn();
  }

  @Test
  @Tag("vendors")
  void mklCopiedWithoutItsPartsIsRefused() throws Exception {
    Path copy = Files.copy(Provided.path("mkl"), folder.resolve("libmkl_rt.so"));
    Outcome.of(workload(copy)).warnedOnce(copy, "libmkl_core").usedBackend("openblas");
  }

  @Test
  @Tag("vendors")
  void blisServesTheBlasAndTheBundledOpenBlasTheLapack() {
    Path prefix = Provided.path("blis").getParent().getParent();
    Outcome.of(workload("blis").env("CONDA_PREFIX", prefix))
        .usedBackend("blis")
        .printed("dgemm=LIBRARY", "dgesv=LIBRARY")
        .warnedOnce("no usable dgesv");
  }
}
