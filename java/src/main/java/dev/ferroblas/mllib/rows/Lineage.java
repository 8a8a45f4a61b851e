package dev.ferroblas.mllib.rows;

import dev.ferroblas.mllib.patch.SparkMembers;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.rdd.RDD;
import scala.collection.Iterator;
import scala.collection.Seq;

/** The RDDs that one stage computes. */
public final class Lineage {
  /** Its type differs between Scala 2.12 and 2.13. */
  private static final MethodHandle DEPENDENCIES = SparkMembers.method(RDD.class, "dependencies");

  private Lineage() {}

  /** An RDD and its ancestors as far as the first shuffles, the nearest first. */
  public static List<RDD<?>> of(RDD<?> last) throws Throwable {
    List<RDD<?>> found = new ArrayList<>(Collections.singleton(last));
    Set<RDD<?>> seen = new HashSet<>(found);
    for (int i = 0; i < found.size(); i++) {
      Iterator<?> parents = dependencies(found.get(i)).iterator();
      while (parents.hasNext()) {
        Dependency<?> parent = (Dependency<?>) parents.next();
        if (parent instanceof NarrowDependency && seen.add(parent.rdd())) {
          found.add(parent.rdd());
        }
      }
    }
    return found;
  }

  private static Seq<?> dependencies(RDD<?> rdd) throws Throwable {
    return (Seq<?>) DEPENDENCIES.invoke(rdd);
  }
}
