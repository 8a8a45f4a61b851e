package dev.ferroblas.config;

import dev.ferroblas.environment.Source;
import dev.ferroblas.environment.Switch;
import java.util.ArrayList;

/**
 * What the properties and variables ask for at this moment. Registration and the plugin ask here,
 * since {@link Settings#current} would fix the settings before the application has had its say.
 */
public final class Requested {
  private Requested() {}

  public static BackendRequest backend() {
    return BackendRequest.from(source());
  }

  public static boolean off() {
    return backend().isOff();
  }

  public static boolean strict() {
    return Switch.isOn(source().setting("strict"));
  }

  public static boolean gpu() {
    return BackendRequest.from(Source.system()).isGpu();
  }

  public static boolean stats() {
    return Switch.isOn(Source.system().setting("stats"));
  }

  /** Which of MLlib's loops may be replaced. Once the settings are fixed, those count. */
  public static MllibSettings mllib() {
    Settings fixed = Settings.ifFixed();
    return fixed != null ? fixed.mllib() : new MllibSettings(source(), new ArrayList<>());
  }

  private static Source source() {
    if (Settings.ifFixed() == null) {
      SparkProperties.adopt();
    }
    return Source.system();
  }
}
