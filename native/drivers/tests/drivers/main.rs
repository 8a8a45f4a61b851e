//! Each driver against plain loops in double precision. The blocks are tiny, so that small matrices
//! take every way that large ones do.

mod dense;
mod factors;
mod grading;
mod level3;
mod routes;
mod spectra;
mod stage;
mod team;

/// Runs each generic property in both precisions.
#[macro_export]
macro_rules! properties {
    ($($name:ident),*) => {
        mod single {
            $(#[test] fn $name() { $crate::stage::for_each_seed::<f32>(super::$name) })*
        }
        mod double {
            $(#[test] fn $name() { $crate::stage::for_each_seed::<f64>(super::$name) })*
        }
    };
}
