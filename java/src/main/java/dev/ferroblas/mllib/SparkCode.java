package dev.ferroblas.mllib;

import dev.ferroblas.bytecode.Fingerprint;
import dev.ferroblas.bytecode.Hook;
import dev.ferroblas.bytecode.HookEditor;
import dev.ferroblas.bytecode.HookLink;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.load.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** The class files of one Spark, and whether they are code that our tests have run. */
public final class SparkCode {
  final HookLink link = new HookLink(BuildInfo.version(), allHooks());

  private final ClassLoader loader;
  private final Properties tested = new Properties();
  private final Map<String, byte[]> classFiles = new HashMap<>();

  public SparkCode(ClassLoader loader) throws IOException {
    this.loader = loader;
    try (InputStream list =
        SparkCode.class.getResourceAsStream("/dev/ferroblas/mllib/tested.properties")) {
      tested.load(Objects.requireNonNull(list, "our jar has lost tested.properties"));
    }
  }

  /** The key under which {@code tested.properties} lists this code. */
  public String fingerprint(Replacement replacement) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    for (Map.Entry<String, List<String>> methods : replacement.reliesOn.entrySet()) {
      byte[] classFile = read(methods.getKey());
      if (classFile != null) {
        fingerprint.add(classFile, methods.getValue());
      }
    }
    return replacement.name + "." + fingerprint;
  }

  /** The releases in which our tests have run the code with that fingerprint, or null. */
  public String testedIn(String fingerprint) {
    return tested.getProperty(fingerprint);
  }

  /** The releases with that code, if it is known to lack the loop that we replace; or null. */
  public String absentIn(String fingerprint) {
    return tested.getProperty("absent." + fingerprint);
  }

  /** The replacement's classes by name, with their hooks. Throws if one finds no place. */
  public Map<String, byte[]> edit(Replacement replacement) throws IOException {
    Map<String, byte[]> classes = new LinkedHashMap<>();
    for (Map.Entry<String, List<Hook>> type : replacement.hooks.entrySet()) {
      byte[] edited = HookEditor.edit(read(type.getKey()), type.getValue(), link);
      classes.put(type.getKey().replace('/', '.'), edited);
    }
    return classes;
  }

  private static List<Hook> allHooks() {
    List<Hook> all = new ArrayList<>();
    for (Replacement replacement : Replacement.ALL) {
      for (List<Hook> hooks : replacement.hooks.values()) {
        all.addAll(hooks);
      }
    }
    return all;
  }

  /** Null if this Spark has no such class. */
  private byte[] read(String type) throws IOException {
    if (!classFiles.containsKey(type)) {
      try (InputStream bytes = loader.getResourceAsStream(type + ".class")) {
        classFiles.put(type, bytes == null ? null : Streams.readAll(bytes));
      }
    }
    return classFiles.get(type);
  }
}
