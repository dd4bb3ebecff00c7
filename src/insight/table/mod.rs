//! The rules as a sheet: types as rows and keys as columns, with arithmetic on ranges, and the way
//! to and from a spreadsheet.

mod arithmetic;
mod column;
mod import;
mod range;
mod rows;
mod spreadsheet;
mod typing;
mod writing;

pub use arithmetic::Operation;
pub use column::{Cell, Figure, TableColumn};
pub use import::{has_header, import};
pub use range::CellRange;
pub use rows::{RowFilter, TABLE_KINDS, sort_rows, table_of, table_rows};
pub use spreadsheet::{Dialect, as_cell, cells_of, to_text};
pub use writing::{CellEdit, sharers, write_cells};
