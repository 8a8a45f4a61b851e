package dev.ferroblas.tests.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Compiles {@code faulty.c} with the faults that a test asks for, or another C resource. */
final class FaultyLibrary {
  private FaultyLibrary() {}

  static Path build(Path library, String... options) throws IOException, InterruptedException {
    return compile("faulty.c", library, options);
  }

  static Path compile(String resource, Path library, String... options)
      throws IOException, InterruptedException {
    Path source = Files.createDirectories(library.getParent()).resolve(resource);
    try (InputStream text = FaultyLibrary.class.getResourceAsStream(resource)) {
      Files.copy(text, source);
    }
    List<String> words = new ArrayList<>(Arrays.asList("cc", "-shared", "-fPIC"));
    words.addAll(Arrays.asList(options));
    words.addAll(Arrays.asList("-o", library.toString(), source.toString()));
    Command compiler = Command.run(words);
    assertEquals(0, compiler.status, compiler.err);
    Files.delete(source);
    return library;
  }
}
