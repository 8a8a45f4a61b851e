/** The command {@code report}, which runs with a Spark's jars on its class path. */
package dev.ferroblas.spark.report;
