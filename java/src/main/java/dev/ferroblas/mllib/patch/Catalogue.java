package dev.ferroblas.mllib.patch;

import dev.ferroblas.bytecode.Hook;
import dev.ferroblas.bytecode.HookLink;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.load.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Every replacement, from a text that the build writes. Reading the annotations at run time would
 * load Spark's classes, after which it is too late to change them.
 */
public final class Catalogue {
  static final String RESOURCE = "dev/ferroblas/mllib/patch/catalogue.txt";

  /** The first word of each kind of line. The last two kinds belong to the replacement above. */
  static final String CLASS = "class";

  static final String REPLACEMENT = "replacement";
  static final String HOOK = "hook";
  static final String RELIES_ON = "reliesOn";

  private static Catalogue ours;

  public final List<Replacement> replacements = new ArrayList<>();

  /** The hooks of all replacements by class, with a class's supertypes before it. */
  final Map<String, List<Hook>> hooksByClass = new LinkedHashMap<>();

  final HookLink link;

  Catalogue(String text) {
    link = new HookLink(BuildInfo.version() + text);
    Replacement last = null;
    for (String line : text.split("\n")) {
      String[] words = line.split("\t");
      if (words[0].equals(CLASS)) {
        hooksByClass.put(words[1], new ArrayList<Hook>());
      } else if (words[0].equals(REPLACEMENT)) {
        boolean needsKernels = Boolean.parseBoolean(words[4]);
        last = new Replacement(words[1], words[2], words[3], needsKernels, words[5].split(" "));
        replacements.add(last);
      } else if (words[0].equals(HOOK)) {
        boolean isInLambda = Boolean.parseBoolean(words[4]);
        boolean isOptional = Boolean.parseBoolean(words[7]);
        String name = last.name + "." + words[1];
        Hook hook = new Hook(name, words[2], words[3], isInLambda, words[5], words[6], isOptional);
        last.add(hook);
        hooksByClass.get(hook.type).add(hook);
      } else {
        last.relyOn(words[1], words[2].split(" "));
      }
    }
  }

  public static synchronized Catalogue ours() {
    if (ours == null) {
      try (InputStream text = Catalogue.class.getResourceAsStream("/" + RESOURCE)) {
        Objects.requireNonNull(text, "our jar has lost " + RESOURCE);
        ours = new Catalogue(new String(Streams.readAll(text), StandardCharsets.UTF_8));
      } catch (IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
    }
    return ours;
  }

  /** Null if there is none. */
  Replacement named(String name) {
    for (Replacement replacement : replacements) {
      if (replacement.name.equals(name)) {
        return replacement;
      }
    }
    return null;
  }
}
