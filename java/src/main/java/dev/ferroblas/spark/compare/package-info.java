/** Fits a program's own estimator without ferroblas and with it, and compares the two. */
package dev.ferroblas.spark.compare;
