package dev.ferroblas.mllib.patch;

import dev.ferroblas.bytecode.Hook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the build has learnt of one replacement from its annotations. */
public final class Replacement {
  /** The file in its folder that lists the fingerprints which our tests have run. */
  public static final String TESTED = "tested.properties";

  public final String name;

  /** Their classes' full names. */
  public final List<String> estimators;

  /** The resource folder of its classes, with a slash at the end. */
  public final String folder;

  final String hooksClass;
  final String since;

  /** Whether it calls routines that only our native library has. */
  final boolean needsKernels;

  final List<Hook> hooks = new ArrayList<>();

  /** By class, the names of the methods to fingerprint. */
  final Map<String, Set<String>> reliesOn = new TreeMap<>();

  Replacement(
      String name, String hooksClass, String since, boolean needsKernels, String[] estimators) {
    this.name = name;
    this.hooksClass = hooksClass;
    this.since = since;
    this.needsKernels = needsKernels;
    this.estimators = Arrays.asList(estimators);
    folder = hooksClass.substring(0, hooksClass.lastIndexOf('.') + 1).replace('.', '/');
  }

  void add(Hook hook) {
    hooks.add(hook);
    relyOn(hook.type, hook.method);
  }

  void relyOn(String type, String... methods) {
    reliesOn.putIfAbsent(type, new TreeSet<String>());
    reliesOn.get(type).addAll(Arrays.asList(methods));
  }

  @Override
  public String toString() {
    return name;
  }
}
