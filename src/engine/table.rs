//! Our tab-separated tables in `assets/schema`. They are part of the program, so a fault in one is
//! a bug, which every test meets.

use std::str::FromStr;

/// The rows of a table, without its comments. Missing cells are empty.
pub(super) fn rows<const COLUMNS: usize>(
    table: &'static str,
) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

/// The variant of an enum that a cell names.
pub(super) fn variant<T: FromStr>(cell: &str) -> T {
    match cell.parse() {
        Ok(variant) => variant,
        Err(_) => panic!("a table names \"{cell}\", which is no {}", std::any::type_name::<T>()),
    }
}
