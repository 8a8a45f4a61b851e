//! The constants that Java has in `Codes`. `ferroblas_codegen::codes` writes both.

include!(concat!(env!("OUT_DIR"), "/codes.rs"));
