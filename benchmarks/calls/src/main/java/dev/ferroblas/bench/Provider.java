package dev.ferroblas.bench;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.kernels.JavaKernels;
import dev.ludovic.netlib.arpack.ARPACK;
import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.lapack.LAPACK;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The implementations that are compared. Each is constructed by its class name, never through
 * netlib's {@code getInstance()}, which falls back in silence.
 */
enum Provider {
  FERROBLAS("ferroblas", null, true),
  SCALAR("ferroblas, no Vector API", null, false),
  BUILTIN("ferroblas builtin", null, true),
  F2J("F2J", "F2jBLAS", false),
  JAVA("Java", "Java11BLAS", false),
  VECTOR("Vector", "VectorBLAS", true),
  OPENBLAS("OpenBLAS", "JNIBLAS", false),
  MKL("MKL", "JNIBLAS", false);

  static final String VECTOR_MODULE = "--add-modules=jdk.incubator.vector";

  /** A peer that is this much slower than the best is not timed again. */
  static final double OUT_OF_THE_RACE = 1.7;

  private static final String USUAL = "ferroblas,f2j,java,vector,openblas,mkl";

  final String title;
  private final String netlibClass;
  private final boolean vectorModule;

  Provider(String title, String netlibClass, boolean vectorModule) {
    this.title = title;
    this.netlibClass = netlibClass;
    this.vectorModule = vectorModule;
  }

  static Provider named(String name) {
    for (Provider provider : values()) {
      if (provider.id().equals(name.trim())) {
        return provider;
      }
    }
    throw new IllegalArgumentException(
        "there is no provider \""
            + name
            + "\", only "
            + Arrays.stream(values()).map(Provider::id).collect(Collectors.joining(", ")));
  }

  /** Those that were asked for, less any whose library the build could not supply. */
  static List<Provider> available() {
    List<Provider> providers = new ArrayList<>();
    for (String name : System.getProperty("bench.providers", USUAL).split(",")) {
      Provider provider = named(name);
      if (provider.whyMissing() == null) {
        providers.add(provider);
      } else {
        System.err.println("MISSING: " + provider.title + ": " + provider.whyMissing());
      }
    }
    return providers;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isPeer() {
    return netlibClass != null;
  }

  boolean isNativePeer() {
    return this == OPENBLAS || this == MKL;
  }

  private String backend() {
    return this == BUILTIN ? "builtin" : "openblas";
  }

  /** Why the build could not supply this provider's library, or null if nothing is lacking. */
  private String whyMissing() {
    return isNativePeer() && library() == null
        ? System.getProperty("bench." + id() + ".missing", "bench." + id() + " is not set")
        : null;
  }

  private String library() {
    return System.getProperty("bench." + id());
  }

  List<String> jvmOptions() {
    List<String> options = new ArrayList<>();
    if (vectorModule) {
      options.add(VECTOR_MODULE);
    }
    if (isNativePeer()) {
      options.add("-Ddev.ludovic.netlib.blas.nativeLibPath=" + library());
      options.add("-Ddev.ludovic.netlib.lapack.nativeLibPath=" + library());
    } else if (!isPeer()) {
      options.add("-Dferroblas.threads=1");
      options.add("-Dferroblas.log=warn");
      options.add("-Dferroblas.backend=" + (this == BUILTIN ? "builtin" : "auto"));
    }
    return options;
  }

  /** As the library names it to ferroblas; for ferroblas, that of its own kernels. */
  String cpuKernel() throws IOException {
    String backend = isNativePeer() ? library() : "builtin";
    TimingJvm asked = new TimingJvm(SCALAR, 1, "-Dferroblas.backend=" + backend);
    String kernel = asked.cpuKernel();
    asked.close();
    return kernel;
  }

  Workload workload(CallShape call) throws ReflectiveOperationException {
    if (!isPeer()) {
      return call.on(Netlib.ours());
    }
    return call.on(
        new Netlib(
            (BLAS) netlib("blas." + netlibClass),
            (LAPACK) netlib(isNativePeer() ? "lapack.JNILAPACK" : "lapack.F2jLAPACK"),
            (ARPACK) netlib("arpack.F2jARPACK")));
  }

  /** netlib's Java and Vector code is BLAS alone, and neither library has ARPACK. */
  boolean hasOwn(String routine) {
    if (!isPeer() || this == F2J) {
      return true;
    }
    return declares(BLAS.class, routine) || isNativePeer() && declares(LAPACK.class, routine);
  }

  static boolean declares(Class<?> api, String routine) {
    return Arrays.stream(api.getMethods()).anyMatch(method -> method.getName().equals(routine));
  }

  private static Object netlib(String name) throws ReflectiveOperationException {
    Method factory = Class.forName("dev.ludovic.netlib." + name).getDeclaredMethod("getInstance");
    factory.setAccessible(true);
    return factory.invoke(null);
  }

  /** Throws unless the calls made in this JVM were served by what the title says. */
  void verify() throws IOException {
    if (isNativePeer()) {
      String maps = String.join("\n", Files.readAllLines(Paths.get("/proc/self/maps")));
      require(maps.contains("libmkl_rt") == (this == MKL), "MKL is loaded only for itself");
      require(
          maps.contains("libopenblas") == (this == OPENBLAS), "OpenBLAS is loaded only for itself");
      String threads = System.getProperty("ferroblas.threads", "1");
      String variable = name() + "_NUM_THREADS";
      require(threads.equals(System.getenv(variable)), variable + " is " + threads);
    } else if (!isPeer()) {
      require(Ferroblas.backend().equals(backend()), "the backend is " + backend());
      require(JavaKernels.VECTOR == vectorModule, "the Vector API is used only with its module");
    }
  }

  private void require(boolean holds, String claim) {
    if (!holds) {
      throw new IllegalStateException(title + ": it is not true that " + claim);
    }
  }
}
