//! Turns `spec/` into code. It is deterministic, and stops on anything that it cannot read.
//!
//! [`read`] parses the files into the [`model`]. From that, [`java`] writes the adapters, checks
//! and routing, [`rust_entries`] the JNI entries, [`slot_layout`] and [`codes`] what both sides
//! share, and [`manual`] the list of routines.

pub mod codes;
pub mod expression;
pub mod java;
pub mod manual;
pub mod model;
pub mod read;
pub mod rust_entries;
pub mod slot_layout;
mod source_text;
