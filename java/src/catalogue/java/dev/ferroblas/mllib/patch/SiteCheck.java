package dev.ferroblas.mllib.patch;

import dev.ferroblas.bytecode.Hook;
import dev.ferroblas.bytecode.HookEditor;
import dev.ferroblas.bytecode.asm.ClassReader;
import dev.ferroblas.bytecode.asm.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Holds what the replacements say of Spark against the class files of some releases. */
final class SiteCheck {
  private final List<SparkCode> sparks;

  SiteCheck(List<SparkCode> sparks) {
    this.sparks = sparks;
  }

  /**
   * A catalogue's text. Defining a class loads its supertypes, so they must have their hooks first.
   */
  String inOrderOfDefinition(Annotations annotations) throws IOException {
    Map<String, Integer> depths = new HashMap<>();
    for (String type : annotations.hookedClasses) {
      depths.put(type, supertypes(type).size());
    }
    List<String> lines = new ArrayList<>(annotations.hookedClasses);
    lines.sort(Comparator.comparing(depths::get));
    lines.replaceAll(type -> Catalogue.CLASS + "\t" + type);
    lines.addAll(annotations.lines);
    return String.join("\n", lines);
  }

  /**
   * A hook must fit in every release that has its loop. All else must be in one of them at least.
   */
  List<String> faults(Catalogue catalogue) throws IOException {
    List<String> faults = new ArrayList<>();
    for (Replacement replacement : catalogue.replacements) {
      Set<String> missing = new TreeSet<>();
      replacement.estimators.forEach(name -> missing.add(name.replace('.', '/')));
      replacement.hooks.forEach(hook -> missing.add(hook.toString()));
      replacement.reliesOn.forEach(
          (type, methods) -> methods.forEach(method -> missing.add(type + "." + method)));
      for (SparkCode spark : sparks) {
        if (spark.has(replacement)) {
          for (Hook hook : spark.misfits(catalogue, replacement)) {
            faults.add("Spark " + spark.release() + " has no place that fits " + hook);
          }
          strikeOutFound(catalogue, replacement, spark, missing, faults);
        }
      }
      missing.forEach(name -> faults.add(replacement + ": no Spark has " + name));
    }
    return faults;
  }

  private void strikeOutFound(
      Catalogue catalogue,
      Replacement replacement,
      SparkCode spark,
      Set<String> missing,
      List<String> faults)
      throws IOException {
    missing.removeIf(spark.fingerprint(replacement)::has);
    for (String estimator : replacement.estimators) {
      String type = estimator.replace('.', '/');
      if (supertypes(type).contains("org/apache/spark/ml/Estimator")) {
        missing.remove(type);
      }
    }
    for (Hook hook : replacement.hooks) {
      HookEditor editor = spark.edit(catalogue, hook.type);
      if (editor != null && editor.placed.containsKey(hook)) {
        missing.remove(hook.toString());
        String receiver = editor.placed.get(hook);
        if (receiver != null
            && !supertypes(receiver)
                .contains(Type.getArgumentTypes(hook.descriptor)[0].getInternalName())) {
          faults.add(hook + " cannot take its receiver, a " + receiver);
        }
      }
    }
  }

  /** In any of the releases, and with the class itself. */
  private Set<String> supertypes(String type) throws IOException {
    Set<String> all = new HashSet<>(Arrays.asList(type, Type.getInternalName(Object.class)));
    List<String> direct = new ArrayList<>();
    for (SparkCode spark : sparks) {
      byte[] classFile = type.startsWith("org/apache/spark/") ? spark.read(type) : null;
      if (classFile != null) {
        ClassReader reader = new ClassReader(classFile);
        direct.add(reader.getSuperName());
        Collections.addAll(direct, reader.getInterfaces());
      }
    }
    for (String parent : new HashSet<>(direct)) {
      all.addAll(supertypes(parent));
    }
    return all;
  }
}
