package dev.ferroblas.mllib.aggregate;

import dev.ferroblas.log.Log;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.DriverRoom;
import dev.ferroblas.mllib.rows.Lineage;
import java.util.Arrays;
import org.apache.spark.SparkException;
import org.apache.spark.rdd.BlockRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.RDDBlockId;
import scala.Function2;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * One sum over the partitions, with two savings.
 *
 * <p>Where the partitions' sums are few or small, one job sends them straight to the driver. That
 * spares a shuffle, and Spark's search through the code of six closures.
 *
 * <p>Once the rows are cached, tasks read the blocks by their names. They then no longer carry the
 * rows' lineage, which holds a query's plan and every model of a pipeline before it.
 */
@ReliesOn(type = "rdd.RDD", methods = "treeAggregate")
@ReliesOn(
    type = "rdd.BlockRDD",
    methods = {"compute", "getPartitions", "getPreferredLocations"})
final class Step {
  /** About what a driver receives in the time of one more stage. */
  private static final double BYTES_OF_STAGE = 8 << 20;

  /** What a serialised sum takes beside its doubles, at most. */
  private static final int ENVELOPE = 4096;

  private static final Runnable TOO_LARGE =
      new UseCount(AggregateHooks.class)
          .declining("the partitions' sums are too many or too large to go straight to the driver");

  /** Spark's own way. */
  interface Tree {
    Object sum(RDD<Object> rows) throws Throwable;
  }

  private final Object zero;
  private final Object add;
  private final Function2<Object, Object, Object> merge;
  private final double bytes;
  private final Tree tree;

  Step(Object zero, Object add, Function2<Object, Object, Object> merge, int length, Tree tree) {
    this.zero = zero;
    this.add = add;
    this.merge = merge;
    this.tree = tree;
    bytes = (double) Double.BYTES * length + ENVELOPE;
  }

  Object run(RDD<Object> rows) throws Throwable {
    RDD<Object> blocks = blocksOf(rows);
    if (blocks != null) {
      try {
        return sum(blocks);
      } catch (SparkException failure) {
        // Releases differ in the words and the wrapping, but all name the block that is gone.
        if (!String.valueOf(failure.getMessage()).contains("rdd_" + rows.id() + "_")) {
          throw failure;
        }
        Log.info("a step on cached blocks has failed, and is repeated with their lineage");
      }
    }
    return sum(rows);
  }

  /** Whether the driver would have all these sums sooner than a tree would bring it one. */
  static boolean isFlatFaster(int partitions, double bytes) {
    return (partitions - 2 * Math.sqrt(partitions)) * bytes <= BYTES_OF_STAGE;
  }

  private Object sum(RDD<Object> rows) throws Throwable {
    int partitions = rows.getNumPartitions();
    if (partitions == 0
        || !isFlatFaster(partitions, bytes)
        || !DriverRoom.mayReceive(rows.context(), partitions * bytes)) {
      TOO_LARGE.run();
      return tree.sum(rows);
    }
    ClassTag<Object> any = ClassTag$.MODULE$.AnyRef();
    SerializerInstance copier = rows.context().env().closureSerializer().newInstance();
    Object otherZero = copier.deserialize(copier.serialize(zero, any), any);
    Object[] sums =
        (Object[]) rows.context().runJob(rows, new SparksFold(zero, add, otherZero, merge), any);
    Object total = sums[0];
    for (int partition = 1; partition < partitions; partition++) {
      total = merge.apply(total, sums[partition]);
    }
    return total;
  }

  /** Null unless all the blocks are there, and only a lost executor can take one away. */
  private static RDD<Object> blocksOf(RDD<Object> rows) throws Throwable {
    if (!rows.getStorageLevel().useDisk() || !runsAnywhere(rows)) {
      return null;
    }
    BlockId[] names = new BlockId[rows.getNumPartitions()];
    Arrays.setAll(names, partition -> new RDDBlockId(rows.id(), partition));
    BlockRDD<Object> blocks = new BlockRDD<>(rows.context(), names, rows.elementClassTag());
    for (BlockId name : names) {
      if (((scala.collection.Iterable<?>) blocks._locations().apply(name)).isEmpty()) {
        return null;
      }
    }
    return blocks;
  }

  /** A lineage may ask for a barrier, or for executors of a special kind. */
  private static boolean runsAnywhere(RDD<?> rows) throws Throwable {
    return !rows.isBarrier()
        && Lineage.of(rows).stream().allMatch(each -> each.getResourceProfile() == null);
  }
}
