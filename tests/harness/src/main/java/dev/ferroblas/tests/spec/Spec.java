package dev.ferroblas.tests.spec;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Netlib's routines in the generator's JSON model; {@code spec/README.md} gives the meanings. */
public final class Spec {
  private static final Map<String, Routine> BY_ID = read();

  private Spec() {}

  public static List<Routine> routines() {
    return new ArrayList<>(BY_ID.values());
  }

  /** The routine with this {@link Routine#id}, or null. */
  public static Routine find(String id) {
    return BY_ID.get(id);
  }

  private static Map<String, Routine> read() {
    Map<String, Routine> routines = new LinkedHashMap<>();
    try (Reader reader = Files.newBufferedReader(Provided.path("model"))) {
      JsonElement model = JsonParser.parseReader(reader);
      for (JsonElement json : model.getAsJsonObject().getAsJsonArray("routines")) {
        Node node = new Node(json);
        if (!node.text("family").equals("ml")) {
          Routine routine = new Routine(node);
          routines.put(routine.id, routine);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return routines;
  }
}
