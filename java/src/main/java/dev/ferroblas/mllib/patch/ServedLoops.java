package dev.ferroblas.mllib.patch;

import dev.ferroblas.bytecode.HookLink;
import dev.ferroblas.config.MllibSettings;
import dev.ferroblas.config.Requested;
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
  private static final Map<String, Part> FAULTS = new ConcurrentHashMap<>();
  private static final Set<String> IN_USE = new ConcurrentSkipListSet<>();

  /** Null unless this copy of ferroblas has put the hooks in. */
  private static volatile Eligibility eligibility;

  private ServedLoops() {}

  static void noteInstalling(SparkCode code) {
    eligibility = new Eligibility(code);
  }

  static Eligibility eligibility() {
    return eligibility;
  }

  static void noteFault(Part fault) {
    FAULTS.put(fault.name(), fault);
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
      MllibSettings settings = Requested.mllib();
      Catalogue.ours().replacements.forEach(each -> parts.add(examine(each, settings)));
    }
    return parts;
  }

  static String stateOf(String name) {
    return examine(Catalogue.ours().named(name), Requested.mllib()).state();
  }

  private static Part examine(Replacement replacement, MllibSettings settings) {
    String name = replacement.name;
    Part fault = FAULTS.get(name);
    if (IN_USE.contains(name) && fault == null) {
      return Part.served(name, "in use");
    }
    if (!settings.allows(name)) {
      return Part.unserved(
          name, "the settings turn it off", "see ferroblas.backend and ferroblas.mllib");
    }
    if (fault != null) {
      return fault;
    }
    if (eligibility != null) {
      return eligibility.of(replacement);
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
