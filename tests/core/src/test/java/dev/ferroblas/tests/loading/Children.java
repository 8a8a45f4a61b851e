package dev.ferroblas.tests.loading;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The child JVMs that the tests of loading start. */
final class Children {
  private Children() {}

  /** A child in which even tiny calls go to the library. */
  static ChildJvm child(Class<?> main, String... arguments) {
    return ChildJvm.of(main, arguments).property("ferroblas.test.tier", "library");
  }

  static ChildJvm workload() {
    return child(Workload.class).property("ferroblas.stats", true);
  }

  static ChildJvm workload(Object backend) {
    return workload().backend(backend.toString());
  }

  /** The workload on the jar without OpenBLAS. */
  static ChildJvm slimWorkload() {
    return workload().classpath(withF2j(Provided.slimJar()));
  }

  static List<Path> withF2j(Path... jars) {
    List<Path> classpath = new ArrayList<>(Arrays.asList(jars));
    classpath.addAll(Provided.jars("f2j"));
    return classpath;
  }
}
