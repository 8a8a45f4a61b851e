package dev.ferroblas.mllib.patch;

import dev.ferroblas.bytecode.HookLink;
import dev.ferroblas.config.MllibSettings;
import dev.ferroblas.config.Settings;
import dev.ferroblas.log.Log;
import dev.ferroblas.route.Bypass;
import dev.ferroblas.stats.Ledger;
import dev.ferroblas.stats.Usage;
import dev.ferroblas.status.Part;
import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Binds the hooks of a place at its first call. */
final class Linker {
  /** Settled once for each replacement: one hook may buffer what another must flush. */
  private static final Map<String, Class<?>> HOOKS = new HashMap<>();

  /** Each site with Spark's own code for it, until a program first asks for a bypass. */
  private static final Map<MutableCallSite, MethodHandle> UNGUARDED = new HashMap<>();

  /** {@link Bypass#applies}, from then on. */
  private static MethodHandle isBypassed;

  private Linker() {}

  /** Where hooks share a place, each gets the one before it as its original code. */
  static CallSite link(MethodType site, String names, MethodHandle original)
      throws IOException, ReflectiveOperationException {
    MethodHandle code = original.asType(site);
    for (String name : names.split(HookLink.SEPARATOR)) {
      int dot = name.indexOf('.');
      String replacement = name.substring(0, dot);
      Class<?> hooks = hooksOf(replacement);
      code =
          hooks != null ? bind(hooks, name.substring(dot + 1), code) : declining(replacement, code);
    }
    MutableCallSite linked = new MutableCallSite(code);
    synchronized (UNGUARDED) {
      UNGUARDED.put(linked, original.asType(site));
      if (isBypassed != null) {
        guardSites();
      }
    }
    return linked;
  }

  /** Makes every site, now and later, ask whether its thread bypasses us. */
  static void guardSites() {
    synchronized (UNGUARDED) {
      if (isBypassed == null) {
        isBypassed = SparkMembers.method(Bypass.class, "applies");
      }
      UNGUARDED.forEach(
          (site, sparks) ->
              site.setTarget(MethodHandles.guardWithTest(isBypassed, sparks, site.getTarget())));
      MutableCallSite.syncAll(UNGUARDED.keySet().toArray(new MutableCallSite[0]));
      UNGUARDED.clear();
    }
  }

  /** Spark's code, after a note that says why. Only a Spark that shows such notes pays for one. */
  private static MethodHandle declining(String replacement, MethodHandle code)
      throws ReflectiveOperationException {
    if (!Ledger.isKept()) {
      return code;
    }
    String key = Usage.declinedKey(replacement, ServedLoops.stateOf(replacement));
    MethodHandle mark =
        MethodHandles.lookup()
            .findStatic(Ledger.class, "mark", MethodType.methodType(void.class, String.class));
    return MethodHandles.foldArguments(code, mark.bindTo(key));
  }

  static MethodHandle bind(Class<?> hooks, String name, MethodHandle original)
      throws ReflectiveOperationException {
    for (Method method : hooks.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        method.setAccessible(true);
        MethodHandle hook = MethodHandles.lookup().unreflect(method);
        MethodHandle typed = original.asType(hook.type().dropParameterTypes(0, 1));
        return hook.bindTo(typed).asType(original.type());
      }
    }
    throw new NoSuchMethodException(hooks.getName() + "." + name);
  }

  /** Null if Spark's own code is to run. */
  private static synchronized Class<?> hooksOf(String name) throws IOException {
    if (!HOOKS.containsKey(name)) {
      MllibSettings settings = Settings.current().mllib();
      if (HOOKS.isEmpty()) {
        warnOfUnknown(settings);
      }
      HOOKS.put(name, null);
      Replacement replacement = Catalogue.ours().named(name);
      if (settings.allows(name) && isEligible(replacement)) {
        HOOKS.put(name, load(replacement));
      }
    }
    return HOOKS.get(name);
  }

  private static boolean isEligible(Replacement replacement) throws IOException {
    Eligibility eligibility = ServedLoops.eligibility();
    Part verdict = eligibility.of(replacement);
    if (verdict.state().equals(Eligibility.UNTESTED)) {
      String warning = eligibility.warningOfUntested();
      if (warning != null) {
        Log.warn(warning);
      }
    } else if (verdict.state().equals(Eligibility.NO_KERNELS)) {
      Log.info(keepsItsOwn(replacement) + ": " + verdict.state());
    }
    return verdict.isServed();
  }

  private static Class<?> load(Replacement replacement) {
    try {
      Class<?> hooks = Class.forName(replacement.hooksClass);
      hooks.getDeclaredMethods();
      Log.debug("MLlib's loops are replaced by " + replacement.name);
      ServedLoops.noteUse(replacement.name);
      return hooks;
    } catch (ClassNotFoundException | LinkageError missing) {
      Log.warn(keepsItsOwn(replacement) + ": " + missing);
      ServedLoops.noteFault(
          Part.unserved(replacement.name, missing.toString(), "keep our jar whole"));
      return null;
    }
  }

  private static String keepsItsOwn(Replacement replacement) {
    return Eligibility.keepsItsOwn(Collections.singletonList(replacement));
  }

  private static void warnOfUnknown(MllibSettings settings) {
    Catalogue catalogue = Catalogue.ours();
    for (String name : settings.excluded()) {
      if (catalogue.named(name) == null) {
        Log.warn(
            "ferroblas.mllib.exclude names "
                + name
                + ", which is none of "
                + catalogue.replacements);
      }
    }
  }
}
