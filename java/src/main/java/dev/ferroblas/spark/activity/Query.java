package dev.ferroblas.spark.activity;

import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;

/** What the start of a query says of its jobs, whose own stacks are often a thread pool's. */
final class Query {
  final String id;
  final String description;
  final CallSite site;
  final String model;
  final boolean hasFunction;

  private Query(SparkListenerSQLExecutionStart start) {
    id = String.valueOf(start.executionId());
    description = String.valueOf(start.description());
    site = new CallSite(String.valueOf(start.details()));
    String plan = String.valueOf(start.physicalPlanDescription());
    model = CallSite.modelIn(plan);
    hasFunction = plan.contains("UDF(");
  }

  /** Null for any other event. Goes by name, as an application need not have Spark's SQL. */
  static Query startedBy(SparkListenerEvent event) {
    return event.getClass().getName().endsWith(".SparkListenerSQLExecutionStart")
        ? new Query((SparkListenerSQLExecutionStart) event)
        : null;
  }
}
