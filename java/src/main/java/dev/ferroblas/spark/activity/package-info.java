/**
 * What an application's fits have done with us. The same listener follows a live application, and
 * an event log that the history server or the report replays.
 */
package dev.ferroblas.spark.activity;
