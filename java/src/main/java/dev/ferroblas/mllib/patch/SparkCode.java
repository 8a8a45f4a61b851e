package dev.ferroblas.mllib.patch;

import dev.ferroblas.bytecode.Fingerprint;
import dev.ferroblas.bytecode.Hook;
import dev.ferroblas.bytecode.HookEditor;
import dev.ferroblas.load.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** The class files of one Spark, and whether they are code that our tests have run. */
public final class SparkCode {
  private final ClassLoader loader;
  private String release;

  public SparkCode(ClassLoader loader) {
    this.loader = loader;
  }

  /** For a loader that lacks the jar in which Spark states its release. */
  public SparkCode(ClassLoader loader, String release) {
    this.loader = loader;
    this.release = release;
  }

  /** As in {@code 3.5.1} or {@code 3.5.1-amzn-0}; {@code unknown} if Spark's jars do not say. */
  public String release() throws IOException {
    if (release == null) {
      Properties facts = properties(loader.getResourceAsStream("spark-version-info.properties"));
      release = facts.getProperty("version", "unknown");
    }
    return release;
  }

  /** Whether this release is new enough to have the loop. */
  public boolean has(Replacement replacement) throws IOException {
    return line(release()) >= line(replacement.since);
  }

  /** It covers the places of the hooks too, so a hook that is new or has moved is untested. */
  public Fingerprint fingerprint(Replacement replacement) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    for (Hook hook : replacement.hooks) {
      fingerprint.add("hooks", hook.toString());
    }
    for (Map.Entry<String, Set<String>> methods : replacement.reliesOn.entrySet()) {
      byte[] classFile = read(methods.getKey());
      if (classFile != null) {
        fingerprint.add(classFile, methods.getValue());
      }
    }
    return fingerprint;
  }

  /** The build of Spark on which our tests have run this code, or null. */
  public String testedOn(Replacement replacement) throws IOException {
    String resource = "/" + replacement.folder + Replacement.TESTED;
    Properties tested = properties(SparkCode.class.getResourceAsStream(resource));
    String builds = tested.getProperty(fingerprint(replacement).toString());
    return builds == null ? null : builds.split(" ")[0];
  }

  /** The hooks that must have a place in this Spark, but find none that fits. */
  public List<Hook> misfits(Catalogue catalogue, Replacement replacement) throws IOException {
    List<Hook> misfits = new ArrayList<>();
    for (Hook hook : replacement.hooks) {
      HookEditor editor = edit(catalogue, hook.type);
      if (!hook.isOptional && (editor == null || !editor.placed.containsKey(hook))) {
        misfits.add(hook);
      }
    }
    return misfits;
  }

  /** Null if this Spark has no such class. */
  HookEditor edit(Catalogue catalogue, String type) throws IOException {
    byte[] classFile = read(type);
    return classFile == null
        ? null
        : new HookEditor(classFile, catalogue.hooksByClass.get(type), catalogue.link);
  }

  /** Null if this Spark has no such class. */
  byte[] read(String type) throws IOException {
    try (InputStream bytes = loader.getResourceAsStream(type + ".class")) {
      return bytes == null ? null : Streams.readAll(bytes);
    }
  }

  /** Orders the lines of releases. One that we cannot read counts as the newest. */
  private static int line(String release) {
    String[] parts = release.split("\\.");
    try {
      return 1000 * Integer.parseInt(parts[0]) + Integer.parseInt(parts[1]);
    } catch (NumberFormatException | IndexOutOfBoundsException unreadable) {
      return Integer.MAX_VALUE;
    }
  }

  /** Empty if there is no such resource. */
  private static Properties properties(InputStream resource) throws IOException {
    Properties properties = new Properties();
    try (InputStream text = resource) {
      if (text != null) {
        properties.load(text);
      }
    }
    return properties;
  }
}
