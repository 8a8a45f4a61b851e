package dev.ferroblas.mllib;

import dev.ferroblas.bytecode.HookLink;
import dev.ferroblas.config.MllibSettings;
import dev.ferroblas.config.Settings;
import dev.ferroblas.status.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** Keeps what became of each replacement in this JVM. */
public final class ServedLoops {
  private static final Map<String, Part> OUTCOMES = new ConcurrentHashMap<>();
  private static final Set<String> IN_USE = new ConcurrentSkipListSet<>();

  private ServedLoops() {}

  static void note(Part outcome) {
    OUTCOMES.put(outcome.name(), outcome);
  }

  static void noteUse(String name) {
    IN_USE.add(name);
  }

  /** The names of those that a job has reached. */
  public static Set<String> inUse() {
    return Collections.unmodifiableSet(IN_USE);
  }

  /** Empty where there is no MLlib. */
  public static List<Part> all() {
    List<Part> parts = new ArrayList<>();
    if (Mllib.isPresent()) {
      Mllib.awaitInstalled();
      MllibSettings settings = Settings.mllibNow();
      Replacement.ALL.forEach(replacement -> parts.add(examine(replacement.name, settings)));
    }
    return parts;
  }

  private static Part examine(String name, MllibSettings settings) {
    Part outcome = OUTCOMES.get(name);
    if (IN_USE.contains(name) && outcome != null && outcome.isServed()) {
      return Part.served(name, "in use");
    }
    if (!settings.allows(name)) {
      return Part.unserved(
          name, "the settings turn it off", "see ferroblas.backend and ferroblas.mllib");
    }
    if (outcome != null) {
      return outcome;
    }
    return isInstalledByAnotherCopy()
        ? Part.served(name, "left to the copy of ferroblas that registered first")
        : Part.unserved(name, Part.NOT_REGISTERED, Installer.REGISTER);
  }

  private static boolean isInstalledByAnotherCopy() {
    try {
      Class.forName(HookLink.HOLDER, false, Mllib.neighbour().getClassLoader());
      return true;
    } catch (ClassNotFoundException absent) {
      return false;
    }
  }
}
