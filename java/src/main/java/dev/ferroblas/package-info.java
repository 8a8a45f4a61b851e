/**
 * Fast and safe BLAS, LAPACK and ARPACK behind netlib's interfaces. {@link dev.ferroblas.Ferroblas}
 * is the public API.
 */
package dev.ferroblas;
