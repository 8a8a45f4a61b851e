package dev.ferroblas.kernels;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Has the build pad a method past the size that C2 inlines. Every method that makes vectors needs
 * it.
 *
 * <p>Inlined into a deep caller, the Vector API's own nested calls cross C2's limit on depth. Some
 * vectors then become objects on the heap, and a short loop takes several times as long. Compiled
 * alone, a method is the same for every caller. HotSpot honours its own annotation for this only
 * inside the JDK.
 */
@Target(ElementType.METHOD)
@interface NeverInlined {}
