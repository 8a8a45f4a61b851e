/**
 * Replaces some of MLlib's inner loops. {@code patch} is the mechanism, {@code rows} gathers rows
 * into batches, and each other package is one replacement. docs/replacements.md says how to add
 * one.
 */
package dev.ferroblas.mllib;
