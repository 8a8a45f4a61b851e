/** Call statistics, collected under {@code ferroblas.stats=true}. */
package dev.ferroblas.stats;
