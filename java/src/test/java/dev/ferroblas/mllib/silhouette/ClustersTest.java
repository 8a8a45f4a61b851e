package dev.ferroblas.mllib.silhouette;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.mllib.rows.InTask;
import dev.ferroblas.mllib.rows.LocalBroadcast;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.ml.linalg.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import scala.Tuple3;
import scala.collection.JavaConverters;

/**
 * Against the definition, for the points 0 and 2 in one cluster, 5 in another, and 9 and 11 in a
 * third.
 */
@ExtendWith(InTask.class)
class ClustersTest {
  @Test
  void aRowIsJudgedByItsOwnClusterAndTheNearestOther() {
    Map<Double, Object> sums = new TreeMap<>();
    sums.put(0.0, new Tuple3<>(Vectors.dense(2), 4.0, 2.0));
    sums.put(1.0, new Tuple3<>(Vectors.dense(5), 25.0, 1.0));
    sums.put(7.0, new Tuple3<>(Vectors.dense(20), 202.0, 2.0));
    Clusters clusters = new Clusters().of(new LocalBroadcast<>(JavaConverters.mapAsScalaMap(sums)));
    assertEquals(1 - 4.0 / 9, clusters.silhouette(Vectors.dense(2), 0, 1, 4), 1e-15);
    assertEquals(1 - 4.0 / 16, clusters.silhouette(Vectors.dense(9).toSparse(), 7, 1, 81), 1e-15);
    assertEquals(0, clusters.silhouette(Vectors.dense(5), 1, 1, 25));
  }
}
