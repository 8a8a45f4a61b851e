package dev.ferroblas.config;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Which of MLlib's loops may be replaced. */
public final class MllibSettings {
  private static final List<String> ON = Arrays.asList("auto", "on", "true", "yes", "1");
  private static final List<String> OFF = Arrays.asList("off", "false", "no", "none", "0");

  private final boolean on;
  private final List<String> excluded = new ArrayList<>();

  MllibSettings(Source source, List<String> problems) {
    on = isOn(source);
    if (!ON.contains(mode(source)) && !OFF.contains(mode(source))) {
      problems.add(source.invalid("mllib", "auto or off") + "; using auto");
    }
    String names = source.setting("mllib.exclude");
    for (String name : names == null ? new String[0] : names.split("[,;\\s]+")) {
      if (!name.isEmpty()) {
        excluded.add(name.toLowerCase(Locale.ROOT).replace('_', '-'));
      }
    }
  }

  /** Whether any may be, as the settings stand now. */
  public static boolean isOn(Source source) {
    return !OFF.contains(mode(source)) && !"off".equalsIgnoreCase(source.setting("backend"));
  }

  public boolean allows(String replacement) {
    return on && !excluded.contains(replacement);
  }

  public List<String> excluded() {
    return Collections.unmodifiableList(excluded);
  }

  private static String mode(Source source) {
    String mode = source.setting("mllib");
    return mode == null ? "auto" : mode.toLowerCase(Locale.ROOT);
  }
}
