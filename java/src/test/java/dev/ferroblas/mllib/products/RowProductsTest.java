package dev.ferroblas.mllib.products;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.mllib.rows.InTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import scala.collection.JavaConverters;

/** Batches keep the rows' order, and read little ahead. */
@ExtendWith(InTask.class)
class RowProductsTest {
  @Test
  void eachRowGetsItsOwnProduct() {
    int[] read = {0};
    Stream<Vector> rows =
        IntStream.range(0, 700)
            .mapToObj(
                i -> {
                  read[0]++;
                  return Vectors.dense(i, 1, -i);
                });
    double[] factor = {1, 2, 3, 0, 5, 1};
    RowProducts products =
        new RowProducts(JavaConverters.asScalaIterator(rows.iterator()), factor, 3, 2, null);
    for (int i = 0; i < 700; i++) {
      assertEquals(Vectors.dense(2 - 2 * i, 5 - i), products.next());
      assertTrue(read[0] <= 2 * i + 2);
    }
    assertFalse(products.hasNext());
  }
}
