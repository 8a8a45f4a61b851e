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
import scala.runtime.AbstractFunction2;

/**
 * A task that folds its partition. It is serialised as two of Spark's own lambdas, so an executor
 * needs none of our classes. Since it is no lambda itself, Spark does not try to clean it.
 */
@SuppressWarnings("serial")
@ReliesOn(type = "rdd.RDD", methods = "fold")
@ReliesOn(type = "SparkContext", methods = "runJob")
final class SparksFold extends AbstractFunction2<TaskContext, Iterator<Object>, Object>
    implements Serializable {
  private final Object zero;
  private final Object add;

  SparksFold(Object zero, Object add) {
    this.zero = zero;
    this.add = add;
  }

  @Override
  public Object apply(TaskContext task, Iterator<Object> rows) {
    throw new IllegalStateException("Spark serialises every task before it runs it");
  }

  private Object writeReplace() {
    MethodType folding =
        MethodType.methodType(Object.class, Object.class, Function2.class, Iterator.class);
    MethodType running =
        MethodType.methodType(Object.class, Function1.class, TaskContext.class, Iterator.class);
    Object fold = lambda(RDD.class, "$anonfun$fold$2", folding, zero, add);
    return lambda(SparkContext.class, "$anonfun$runJob$5", running, fold);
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
