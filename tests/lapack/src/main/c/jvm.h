#ifndef JVM_H
#define JVM_H

/* Serves a Fortran call in the JVM, and returns a function's value. `routine` is its position in the spec. */
double call_java(int routine, void **arguments);

#endif
