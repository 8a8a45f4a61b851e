package dev.ferroblas.tests.spec;

import com.google.gson.JsonElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An object of the JSON model, whose absent and null members both read as null. */
final class Node {
  final JsonElement json;

  Node(JsonElement json) {
    this.json = json;
  }

  Node get(String member) {
    JsonElement value = json.getAsJsonObject().get(member);
    return value == null || value.isJsonNull() ? null : new Node(value);
  }

  String text(String member) {
    Node value = get(member);
    return value == null ? null : value.json.getAsString();
  }

  <E extends Enum<E>> E constant(String member, Class<E> type, E absent) {
    String name = text(member);
    return name == null ? absent : Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
  }

  List<Node> list(String member) {
    List<Node> items = new ArrayList<>();
    get(member).json.getAsJsonArray().forEach(item -> items.add(new Node(item)));
    return items;
  }
}
