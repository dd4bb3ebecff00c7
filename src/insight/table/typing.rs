//! From what a spreadsheet has made of a value back to the game's spelling.

use super::spreadsheet::{Dialect, from_cell};
use crate::engine::{Key, ValueType};
use crate::format::ini::value;

/// Whether a mark stands between groups of three digits, as in 12,500.
fn could_group_thousands(number: &str, mark: char) -> bool {
    let mut groups = number.trim_start_matches('-').split(mark);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups.next().unwrap_or_default();
    number.contains(mark)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && is_digits(first)
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// A number with a decimal point and no other marks. A text that is no number stays as it is.
fn plain_number(cell: &str, is_whole: bool, dialect: Dialect) -> Result<String, String> {
    let text = cell.replace([' ', '\u{a0}', '\u{202f}'], "").replace('\u{2212}', "-");
    let digits = text.trim_end_matches('%');
    if !digits.bytes().all(|byte| byte.is_ascii_digit() || b"-+.,".contains(&byte)) {
        return Ok(cell.into());
    }
    let ambiguous = || {
        Err(format!(
            "\"{cell}\" can be read in two ways. Write it without a mark between the thousands."
        ))
    };
    let mut number = match (digits.rfind(','), digits.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => digits.replace(',', ""),
        (Some(_), Some(_)) => digits.replace('.', "").replace(',', "."),
        (Some(_), None) if could_group_thousands(digits, ',') => match (dialect, is_whole) {
            (Dialect::Commas, true) => digits.replace(',', ""),
            (Dialect::Semicolons, false) => digits.replace(',', "."),
            _ => return ambiguous(),
        },
        (None, Some(_)) if could_group_thousands(digits, '.') => match (dialect, is_whole) {
            (Dialect::Semicolons, true) if !digits.ends_with(".000") => digits.replace('.', ""),
            (Dialect::Commas, _) | (Dialect::Tabs, false) => digits.into(),
            _ => return ambiguous(),
        },
        _ => digits.replace(',', "."),
    };
    if is_whole
        && let Some((whole, fraction)) = number.split_once('.')
        && fraction.bytes().all(|digit| digit == b'0')
    {
        number = whole.into();
    }
    Ok(number + &text[digits.len()..])
}

/// The text for a line. The error is a sentence on a cell that can be read in two ways.
pub(super) fn line_text(cell: &str, key: &Key, dialect: Dialect) -> Result<String, String> {
    let text = from_cell(cell);
    match key.value_type {
        ValueType::Int | ValueType::Speed => plain_number(text, true, dialect),
        ValueType::Float | ValueType::Cells => plain_number(text, false, dialect),
        ValueType::Bool if value::is_plain_boolean(text) => {
            Ok(value::yes_no(value::boolean(text) == Some(true)).into())
        }
        _ => Ok(text.into()),
    }
}
