/**
 * Puts hooks into Spark's classes, and links each to its replacement once the code is known to be
 * tested. It knows no estimator.
 */
package dev.ferroblas.mllib.patch;
