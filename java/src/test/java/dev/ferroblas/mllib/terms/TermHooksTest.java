package dev.ferroblas.mllib.terms;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/** The tally of indices, with terms that are their own. */
class TermHooksTest {
  private static final Seq<Object> TERMS =
      JavaConverters.asScalaBuffer(Arrays.<Object>asList(7, -1, 2, 7, -1, 0, 7, 2));

  @Test
  void unknownAndRareTermsAreLeftOut() {
    assertEquals("(9,[0,2,7],[1.0,2.0,3.0])", tally(0, false));
    assertEquals("(9,[2,7],[1.0,1.0])", tally(2, true));
    // Unknown terms count towards the whole.
    assertEquals("(9,[7],[3.0])", tally(0.3, false));
  }

  private static String tally(double least, boolean isBinary) {
    return TermHooks.tally(TERMS, Integer.class::cast, 9, least, isBinary).toString();
  }
}
