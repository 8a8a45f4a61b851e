package dev.ferroblas.tests.surface;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link Surface} with each netlib API alone on the class path, and with several at once. */
class SurfaceTest {
  @Execution(CONCURRENT)
  @ParameterizedTest
  @ValueSource(strings = {"netlib2", "netlib30", "netlib32", "fommil", "netlib32 netlib2 fommil"})
  void everyMethodIsImplementedAndForwards(String apis) {
    List<Path> classpath = new ArrayList<>(Provided.classpath());
    classpath.removeAll(Provided.jars("netlib32"));
    classpath.removeAll(Provided.jars("fommil"));
    for (String api : apis.split(" ")) {
      classpath.addAll(Provided.jars(api));
    }
    String output =
        ChildJvm.of(Surface.class, apis.split(" "))
            .classpath(classpath)
            .backend("java")
            .property("ferroblas.test.model", Provided.path("model"))
            .property("ferroblas.test.oracle", System.getProperty("ferroblas.test.oracle"))
            .run();
    for (String api : apis.split(" ")) {
      assertTrue(output.contains(api + " has [70, 723, 58] names"), output);
    }
  }
}
