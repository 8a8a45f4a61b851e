package dev.ferroblas.mllib.aggregate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import scala.Function2;
import scala.collection.JavaConverters;
import scala.runtime.AbstractFunction2;

/** What travels in a step's task, and when a step needs no tree. */
class StepTest {
  @Test
  @SuppressWarnings("unchecked")
  void aTaskHoldsOnlySparksClassesAndFolds() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(new SparksFold("a", new Join(), "z", new Join()));
    }
    assertFalse(bytes.toString("ISO-8859-1").contains("SparksFold"));
    Object task = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    Object rows = JavaConverters.asScalaIterator(Arrays.asList("b", "c").iterator());
    assertEquals("zabc", ((Function2<Object, Object, Object>) task).apply(null, rows));
  }

  @Test
  void manyLargeSumsKeepTheTree() {
    assertTrue(Step.isFlatFaster(4, 1e9));
    assertTrue(Step.isFlatFaster(200, 1e4));
    assertFalse(Step.isFlatFaster(2000, 1e4));
    assertFalse(Step.isFlatFaster(16, 1e7));
  }

  @SuppressWarnings("serial")
  private static final class Join extends AbstractFunction2<Object, Object, Object>
      implements Serializable {
    @Override
    public Object apply(Object head, Object tail) {
      return head + "" + tail;
    }
  }
}
