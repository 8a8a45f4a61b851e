/**
 * The Java tier: BLAS routines for calls too small to pay for a crossing into native code, and for
 * every call on the {@code java} backend.
 *
 * <p>{@link dev.ferroblas.kernels.JavaKernels} is the entrance. The {@code Level} classes reduce
 * each routine to the few contiguous loops of {@code DoubleLoops}, which {@code VectorDoubleLoops}
 * overrides where the Vector API is fast. The build derives a {@code Float} twin from every class
 * with {@code Double} in its name, so those classes write their constants as integers.
 *
 * <p>Sums are added in a fixed order, so a result never depends on whether the JIT compiler has
 * run. Only the Vector loops fuse, and they are used only on a CPU that has {@code fma}.
 */
package dev.ferroblas.kernels;
