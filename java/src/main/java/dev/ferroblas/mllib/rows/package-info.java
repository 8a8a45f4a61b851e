/**
 * What replacements share: reading vectors, state for each task, the heap's budget, and batches.
 */
package dev.ferroblas.mllib.rows;
