/**
 * Cuts long BLAS calls into tiles of a few milliseconds. No array then stays pinned for long, and
 * idle cores can help. Tile shapes depend on the sizes alone, so the result has the same bits on
 * any number of threads.
 */
package dev.ferroblas.tiles;
