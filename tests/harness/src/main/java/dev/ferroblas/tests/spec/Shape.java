package dev.ferroblas.tests.spec;

import dev.ferroblas.tests.spec.Formula.Values;
import dev.ferroblas.tests.spec.Region.Storage;
import java.util.Set;
import java.util.function.Function;

/** An array's shape, which the scalars of a call turn into a {@link Region}. */
public final class Shape {
  /** The arguments that count its rows, columns and diagonals. */
  public final Set<String> sizes;

  /** The arguments that give its leading dimension or stride. */
  public final Set<String> steps;

  private final Function<Values, Region> resolve;

  /** {@code uplo} is the position of the routine's flag of that name, or -1. */
  Shape(Node node, Formulas routine, int uplo) {
    Formulas size = routine.fresh();
    Formulas stepping = routine.fresh();
    sizes = size.named;
    steps = stepping.named;
    String kind = node.text("shape");
    Formula step = stepping.read(node, kind.equals("vector") ? "inc" : "ld", 1);
    Node order = kind.equals("row") && uplo >= 0 ? packedOrder(node.get("n")) : null;
    Formula n = order == null ? size.read(node, "n", 0) : size.read(order);
    if (order != null) {
      Formula count = size.read(node.get("n"));
      // A negative order can give a positive count, and the count is what the spec states.
      resolve =
          v ->
              n.of(v) < 0
                  ? Region.vector(count.of(v), 1)
                  : triangle(Storage.PACKED, v.scalar(uplo), n.of(v), 0);
    } else if (kind.equals("row") || kind.equals("vector")) {
      resolve = v -> Region.vector(n.of(v), step.of(v));
    } else if (kind.equals("triangle")) {
      Formula side = size.read(node.get("uplo"));
      resolve = v -> triangle(Storage.FULL, side.of(v), n.of(v), step.of(v));
    } else {
      Storage storage = kind.equals("band") ? Storage.BAND : Storage.FULL;
      Formula rows = size.read(node.get("rows"));
      Formula cols = size.read(node.get("cols"));
      Formula below = size.read(node, "below", Integer.MAX_VALUE);
      Formula above = size.read(node, "above", Integer.MAX_VALUE);
      resolve =
          v -> new Region(storage, rows.of(v), cols.of(v), below.of(v), above.of(v), step.of(v));
    }
  }

  public Region in(Values values) {
    return resolve.apply(values);
  }

  private static Region triangle(Storage storage, double uplo, double n, double ld) {
    return new Region(storage, n, n, uplo == 'U' ? 0 : n, uplo == 'U' ? n : 0, ld);
  }

  /** The {@code n} of {@code n * (n + 1) / 2}, or null for any other expression. */
  private static Node packedOrder(Node count) {
    if (!"/".equals(count.text("operator")) || !"2".equals(count.get("right").text("value"))) {
      return null;
    }
    Node product = count.get("left");
    if (!"*".equals(product.text("operator"))) {
      return null;
    }
    Node order = product.get("left");
    Node next = product.get("right");
    boolean successor =
        "+".equals(next.text("operator"))
            && next.get("left").json.equals(order.json)
            && "1".equals(next.get("right").text("value"));
    return successor ? order : null;
  }
}
