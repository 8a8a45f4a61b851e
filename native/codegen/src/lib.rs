pub mod expression;
pub mod model;
pub mod read;
