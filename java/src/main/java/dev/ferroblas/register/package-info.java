/**
 * Makes netlib's {@code getInstance()} methods return ferroblas.
 *
 * <p>The triggers ({@link dev.ferroblas.register.Agent}, one for each generation of Log4j, the
 * Spark plugin and {@code Ferroblas.install()}) all lead to {@link
 * dev.ferroblas.register.Registration}. It injects a few small classes of ours in netlib's own
 * class loader. At netlib's first use those ask {@link dev.ferroblas.register.Instances} for an
 * adapter. Nothing here loads native code.
 */
package dev.ferroblas.register;
