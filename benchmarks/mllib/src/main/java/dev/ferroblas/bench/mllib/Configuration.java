package dev.ferroblas.bench.mllib;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The ways to run Spark that the benchmark compares. Each proves afterwards that it took effect.
 */
enum Configuration {
  /** Spark as it comes on a machine with no BLAS, whether or not this one has one. */
  STOCK {
    @Override
    void apply(SparkRun run) {
      pointNetlibAt(run, run.folder().resolve("no-such-library.so"));
    }

    @Override
    boolean tookEffect(Report report) {
      return report.get("blas").matches("dev\\.ludovic\\..*(Vector|Java\\d+)BLAS");
    }
  },

  /** netlib's own JNI on conda-forge's OpenBLAS, held to one thread. */
  TUNED {
    @Override
    void apply(SparkRun run) {
      pointNetlibAt(run, Provided.path("openblas"));
      run.env("OPENBLAS_NUM_THREADS", 1);
    }

    @Override
    boolean tookEffect(Report report) throws IOException {
      return report.get("blas").endsWith("JNIBLAS")
          && report.get("lapack").endsWith("JNILAPACK")
          && report.get("libraries").contains(Provided.path("openblas").toRealPath().toString());
    }
  },

  /** The jar in {@code jars/}, and no setting. */
  FERROBLAS {
    @Override
    void apply(SparkRun run) throws IOException {
      run.home().add(Provided.ferroblas());
    }

    @Override
    boolean tookEffect(Report report) {
      return report.has("backend") && !report.get("backend").equals("java");
    }
  };

  abstract void apply(SparkRun run) throws IOException;

  abstract boolean tookEffect(Report report) throws IOException;

  static void pointNetlibAt(SparkRun run, Path library) {
    run.javaOption("-Ddev.ludovic.netlib.blas.nativeLibPath=" + library);
    run.javaOption("-Ddev.ludovic.netlib.lapack.nativeLibPath=" + library);
  }
}
