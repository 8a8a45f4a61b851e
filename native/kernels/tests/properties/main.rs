//! Seeded property tests of every routine, in both precisions, on each instruction set that this
//! CPU has. The oracle is plain loops over `f64`.

/// Makes a test of a generic property.
macro_rules! properties {
    ($($property:ident),* $(,)?) => {
        mod everywhere {
            $(#[test]
            fn $property() {
                crate::case::on_every_instruction_set(super::$property::<f32>);
                crate::case::on_every_instruction_set(super::$property::<f64>);
            })*
        }
    };
}

mod awkward;
mod awkward_factors;
mod awkward_products;
mod awkward_spectra;
mod band;
mod case;
mod cholesky;
mod dense;
mod guarded_array;
mod hard;
mod level1;
mod level2;
mod level3;
mod lu;
mod qr;
mod spectral;
mod systems;
mod twins;
