package dev.ferroblas.mllib.rows;

import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.immutable.List;
import scala.collection.immutable.Nil$;

/** Makes sequences by calls that Scala 2.12 and 2.13 both have. */
public final class ScalaLists {
  private ScalaLists() {}

  /** The elements of a sequence, and some more, in no particular order. */
  @SuppressWarnings("unchecked")
  public static Seq<String> union(Seq<String> some, String... more) {
    List<String> all = (List<String>) (List<?>) Nil$.MODULE$;
    for (Iterator<String> each = some.iterator(); each.hasNext(); ) {
      all = all.$colon$colon(each.next());
    }
    for (String element : more) {
      all = all.$colon$colon(element);
    }
    return all;
  }
}
