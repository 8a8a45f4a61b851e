package dev.ferroblas.tests.register;

import static dev.ferroblas.tests.register.Scenes.STOCK_INSTEAD;
import static dev.ferroblas.tests.register.Scenes.assertNoneOurs;
import static dev.ferroblas.tests.register.Scenes.assertOnce;
import static dev.ferroblas.tests.register.Scenes.choices;
import static dev.ferroblas.tests.register.Scenes.jars;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vafer.jdependency.Clazzpath;

/** ferroblas inside an application's jar, from which a build tool may have dropped classes. */
class AssembledJarsTest {
  @TempDir private Path folder;

  /** jdependency is what maven-shade's {@code minimizeJar} asks. */
  @Test
  void aMinimisedJarIsServed() throws IOException {
    List<Path> libraries = jars("ferroblas netlib32 f2j");
    Clazzpath classes = new Clazzpath();
    for (Path jar : libraries) {
      classes.addClazzpathUnit(jar);
    }
    Set<String> needed = new HashSet<>();
    for (String library : new String[] {"blas.BLAS", "lapack.LAPACK", "arpack.ARPACK"}) {
      classes
          .getClazz("dev.ludovic.netlib." + library)
          .getTransitiveDependencies()
          .forEach(type -> needed.add(type.getName().replace('.', '/') + ".class"));
    }
    assertFalse(needed.contains("org/netlib/lapack/DGESV.class"), "nothing was minimised");
    assertTrue(needed.contains("dev/ferroblas/kernels/VectorDoubleLoops.class"));
    List<Path> jar =
        Collections.singletonList(
            assemble(libraries, name -> !name.endsWith(".class") || needed.contains(name)));
    for (String backend : new String[] {"openblas", "java"}) {
      String output = ChildJvm.of(Application.class).classpath(jar).backend(backend).run();
      assertTrue(output.contains("results 100.0 3.0 7"), output);
      assertTrue(output.contains("served by dev.ferroblas."), output);
      assertTrue(output.contains("backend " + backend), output);
      assertFalse(output.contains("WARNING dev.ferroblas"), output);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "dev/ferroblas/(netlib.|fommil)/.*, netlib32 f2j, use",
    "dev/ferroblas/f2j/isolated/LapackCalls.class, netlib2 fommil f2j, install use",
    "dev/ferroblas/.*, netlib30 f2j, use"
  })
  void withAPartMissingNetlibServesAndWeSaySo(String part, String apis, String steps)
      throws IOException {
    List<Path> slim = Collections.singletonList(Provided.slimJar());
    List<Path> classpath = new ArrayList<>(jars(apis));
    classpath.add(0, assemble(slim, name -> !name.matches(part)));
    String output = ChildJvm.of(Choices.class, steps.split(" ")).classpath(classpath).run();
    assertNoneOurs(output);
    choices(output)
        .forEach(
            (type, name) ->
                assertTrue(type.contains("Native") || !name.equals(Choices.REFUSED), output));
    assertOnce(STOCK_INSTEAD, output);
  }

  @Test
  void log4j1StartsWhereOnlyItsTriggerIsLeft() throws IOException {
    Path jar = assemble(Collections.singletonList(Provided.slimJar()), n -> n.startsWith("org/"));
    ChildJvm jvm = ChildJvm.of(Log4j1Options.class, Scenes.path("log4j1"));
    assertTrue(jvm.classpath(Collections.singletonList(jar)).run().contains("conversionPattern"));
  }

  /** Of two files with one name, keeps the first. */
  private Path assemble(List<Path> jars, Predicate<String> keeps) throws IOException {
    Path assembled = folder.resolve("assembled.jar");
    Set<String> written = new HashSet<>();
    byte[] buffer = new byte[1 << 16];
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(assembled)))) {
      out.setLevel(Deflater.NO_COMPRESSION);
      for (Path jar : jars) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
          for (ZipEntry entry : Collections.list(zip.entries())) {
            if (keeps.test(entry.getName()) && written.add(entry.getName())) {
              out.putNextEntry(new ZipEntry(entry.getName()));
              InputStream in = zip.getInputStream(entry);
              for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                out.write(buffer, 0, count);
              }
            }
          }
        }
      }
    }
    return assembled;
  }
}
