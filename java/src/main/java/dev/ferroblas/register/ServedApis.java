package dev.ferroblas.register;

import dev.ferroblas.config.BackendRequest;
import dev.ferroblas.config.Requested;
import dev.ferroblas.load.Streams;
import dev.ferroblas.status.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Tells which netlib APIs lead to ferroblas, without making netlib choose if it has not yet. */
public final class ServedApis {
  private static final String TOO_LATE = "netlib was initialised before ferroblas";

  private ServedApis() {}

  /** Those that ferroblas or the calling thread can see. */
  public static List<Part> inSight() {
    List<Part> parts = new ArrayList<>();
    for (Class<?> type : Api.typesInSight()) {
      try {
        parts.add(examine(Api.of(type), type));
      } catch (IOException | ReflectiveOperationException | LinkageError e) {
        parts.add(Part.unserved(type.getName(), "it cannot be examined: " + e, null));
      }
    }
    return parts;
  }

  private static Part examine(Api api, Class<?> type)
      throws IOException, ReflectiveOperationException {
    String name = type.getName();
    BackendRequest request = Requested.backend();
    if (request.isOff()) {
      return Part.unserved(
          name, request + " turns ferroblas off", "remove that, and start a new JVM");
    }
    if (!JarContents.confirmPresent()) {
      return Part.unserved(
          name, "a part of ferroblas is missing", "keep everything under dev/ferroblas in the jar");
    }
    String obstacle;
    if (api.generation != Api.Generation.NETLIB_JAVA) {
      obstacle = obstacleInBuilder(api, type.getClassLoader());
    } else if (NetlibJava.listsUsFirst(api, type)) {
      obstacle = NetlibJava.choseBeforeUs(api, type) ? TOO_LATE : null;
    } else if (System.getProperty(name) == null
        || NetlibJava.namesUs(api, System.getProperty(name))) {
      obstacle = Part.NOT_REGISTERED;
    } else {
      return Part.unserved(name, "the property " + name + " names another class", "remove it");
    }
    return obstacle == null
        ? Part.served(name, "served")
        : Part.unserved(name, obstacle, Registration.REGISTER_EARLIER);
  }

  private static String obstacleInBuilder(Api api, ClassLoader netlib)
      throws IOException, ClassNotFoundException {
    String builder = api.builderNames().get(0);
    Class<?> mark = Loaders.find(api.markName(), netlib);
    if (mark != null && mark.getClassLoader() == netlib) {
      return ClassInjector.isOurs(Class.forName(builder, false, netlib)) ? null : TOO_LATE;
    }
    // Nothing may have been injected because our jar comes before netlib's, so look at which
    // builder is found.
    try (InputStream code = netlib.getResourceAsStream(builder.replace('.', '/') + ".class")) {
      String bytes =
          code == null ? "" : new String(Streams.readAll(code), StandardCharsets.ISO_8859_1);
      return bytes.contains(ClassInjector.MARK) ? null : Part.NOT_REGISTERED;
    }
  }
}
