package dev.ferroblas.log;

/** A logging framework. */
interface Sink {
  void info(String message);

  void warn(String message);
}
