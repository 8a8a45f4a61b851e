//! The shared library that the JVM loads: array access, errors and logging, and no maths.

mod errors;
mod libraries;
