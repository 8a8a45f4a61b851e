/**
 * Reads raw settings and Java's version, and finds Spark. It lies below both the log and the
 * settings, since the settings write warnings and the log has a setting.
 */
package dev.ferroblas.environment;
