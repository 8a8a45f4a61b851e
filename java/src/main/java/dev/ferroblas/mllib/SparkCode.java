package dev.ferroblas.mllib;

import dev.ferroblas.bytecode.Fingerprint;
import dev.ferroblas.bytecode.Hook;
import dev.ferroblas.bytecode.HookEditor;
import dev.ferroblas.load.Streams;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** The class files of one Spark, and whether they are code that our tests have run. */
public final class SparkCode {
  private final ClassLoader loader;
  private final Properties tested = new Properties();

  public SparkCode(ClassLoader loader) throws IOException {
    this.loader = loader;
    try (InputStream list =
        open(SparkCode.class.getClassLoader(), "dev/ferroblas/mllib/tested.properties")) {
      tested.load(list);
    }
  }

  /** The key under which {@code tested.properties} lists this code. */
  public String fingerprint(Replacement replacement) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    for (Map.Entry<String, String> methods : replacement.reliesOn.entrySet()) {
      fingerprint.add(read(methods.getKey()), Pattern.compile(methods.getValue()));
    }
    return replacement.name + "." + fingerprint;
  }

  /** The releases in which our tests have run the code with that fingerprint, or null. */
  public String testedIn(String fingerprint) {
    return tested.getProperty(fingerprint);
  }

  /** The replacement's classes by name, with their hooks. */
  Map<String, byte[]> edit(Replacement replacement) throws IOException {
    Map<String, byte[]> classes = new LinkedHashMap<>();
    for (Map.Entry<String, List<Hook>> type : replacement.hooks.entrySet()) {
      classes.put(
          type.getKey().replace('/', '.'), HookEditor.edit(read(type.getKey()), type.getValue()));
    }
    return classes;
  }

  private byte[] read(String type) throws IOException {
    try (InputStream bytes = open(loader, type + ".class")) {
      return Streams.readAll(bytes);
    }
  }

  private static InputStream open(ClassLoader loader, String resource) throws IOException {
    InputStream bytes = loader.getResourceAsStream(resource);
    if (bytes == null) {
      throw new FileNotFoundException(resource);
    }
    return bytes;
  }
}
