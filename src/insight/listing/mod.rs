//! AI objects as rows: filtered, sorted, and with a text for each column.

mod column;
mod filter;

pub use column::{Cell, Column};
pub use filter::Filter;
