package dev.ferroblas.mllib.aggregate;

import dev.ferroblas.mllib.patch.ReliesOn;
import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.Function1;
import scala.Function2;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;
import scala.runtime.AbstractFunction2;

/**
 * A task that folds its partition. It is serialised as lambdas of Spark's and Scala's, so an
 * executor needs none of our classes. Since it is no lambda itself, Spark does not try to clean it.
 */
@SuppressWarnings("serial")
@ReliesOn(type = "rdd.RDD", methods = "fold")
@ReliesOn(type = "SparkContext", methods = "runJob")
final class SparksFold extends AbstractFunction2<TaskContext, Iterator<Object>, Object>
    implements Serializable {
  private static final String NEVER_RUN = "Spark serialises every task before it runs it";

  private final Object fold;

  /**
   * As in Spark, the sum is merged with a second zero before it leaves the task, which is when
   * other replacements add what they have held back.
   */
  SparksFold(Object zero, Object add, Object otherZero, Function2<Object, Object, Object> merge) {
    fold = new Adding(zero, add).andThen(merge.curried().apply(otherZero));
  }

  @Override
  public Object apply(TaskContext task, Iterator<Object> rows) {
    throw new IllegalStateException(NEVER_RUN);
  }

  private Object writeReplace() {
    MethodType type =
        MethodType.methodType(Object.class, Function1.class, TaskContext.class, Iterator.class);
    return lambda(SparkContext.class, "$anonfun$runJob$5", type, fold);
  }

  /** Stands for Spark's function that adds each row to a zero. */
  private static final class Adding extends AbstractFunction1<Object, Object>
      implements Serializable {
    private final Object zero;
    private final Object add;

    Adding(Object zero, Object add) {
      this.zero = zero;
      this.add = add;
    }

    @Override
    public Object apply(Object rows) {
      throw new IllegalStateException(NEVER_RUN);
    }

    private Object writeReplace() {
      MethodType type =
          MethodType.methodType(Object.class, Object.class, Function2.class, Iterator.class);
      return lambda(RDD.class, "$anonfun$fold$2", type, zero, add);
    }
  }

  private static Object lambda(Class<?> owner, String method, MethodType type, Object... captured) {
    MethodType applied = type.dropParameterTypes(0, captured.length);
    return new SerializedLambda(
        owner,
        "scala/Function" + applied.parameterCount(),
        "apply",
        applied.generic().toMethodDescriptorString(),
        MethodHandleInfo.REF_invokeStatic,
        owner.getName().replace('.', '/'),
        method,
        type.toMethodDescriptorString(),
        applied.toMethodDescriptorString(),
        captured);
  }
}
