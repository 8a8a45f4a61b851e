package dev.ferroblas.spark.report;

import java.util.Map;

/** The body of a report, for a program and for a person. */
interface Findings {
  Map<String, Object> facts();

  String text();
}
