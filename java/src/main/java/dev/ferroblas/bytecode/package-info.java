/** Reads and rewrites class files, mostly with a private copy of ASM. Knows nothing of Spark. */
package dev.ferroblas.bytecode;
