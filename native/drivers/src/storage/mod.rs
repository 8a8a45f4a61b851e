//! Matrices in arrays that the garbage collector may move.
//!
//! | Module | Job |
//! |---|---|
//! | [`array`] | What the host must provide: copies of blocks, and perhaps pins |
//! | [`view`] | A matrix as array, place and shape, which can be cut without touching it |
//! | [`tiles`] | Brings some views within a kernel's reach, for one short task |

pub mod array;
pub mod tiles;
pub mod view;
