/**
 * Replaces some of MLlib's inner loops. Each {@code Hooks} class says where, and what happens there
 * instead. docs/mllib.md says how that is kept safe.
 */
package dev.ferroblas.mllib;
