/**
 * What the generated routines use to check a call, choose its tier and cross into native code.
 * Internal: public only because the generated classes lie in other packages.
 */
package dev.ferroblas.call;
