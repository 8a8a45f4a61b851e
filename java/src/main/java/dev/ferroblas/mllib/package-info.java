/**
 * Replaces some of MLlib's inner loops. {@link dev.ferroblas.mllib.Replacement} says where, and
 * each {@code Hooks} class what happens there instead. docs/mllib.md says how that is kept safe.
 */
package dev.ferroblas.mllib;
