//! A warhead's damage against each armor.

use super::value_type::BUFFER_BYTES;
use super::{Reading, Value};
use crate::format::ini::{trim, value as read};

/// In the order of `Verses`.
pub const ARMORS: [&str; 5] = ["none", "wood", "light", "heavy", "concrete"];

/// As many factors as the text has. The armors that it does not reach keep theirs.
pub(super) fn read_verses(text: &str) -> Reading {
    let items = || read::items(read::string(text, BUFFER_BYTES));
    Reading {
        value: Value::Floats(items().take(ARMORS.len()).map(read_verse).collect()),
        as_written: items().count() <= ARMORS.len() && items().all(is_plain_verse),
    }
}

/// A percentage loses its fraction.
fn read_verse(item: &str) -> f32 {
    if item.contains('%') {
        (f64::from(read::decimal(item)) * 0.01) as f32
    } else {
        read::split_float(item).map_or(0.0, |(number, _)| number as f32)
    }
}

fn is_plain_verse(item: &str) -> bool {
    match trim(item).strip_suffix('%') {
        Some(percent) => trim(percent).parse::<f64>().is_ok_and(|number| number.fract() == 0.0),
        None => read::is_plain_float(item),
    }
}

/// As a percentage, if the engine would read that back as the same factor.
pub(super) fn spell_verse(factor: f32) -> String {
    let percent = (f64::from(factor) * 100.0).round();
    if (percent * 0.01) as f32 == factor { format!("{percent}%") } else { factor.to_string() }
}

/// The text for each armor, with those that are left off at their default.
pub fn verses_items(text: &str) -> [&str; ARMORS.len()] {
    let mut items = read::items(text).map(trim);
    std::array::from_fn(|_| items.next().unwrap_or("100%"))
}

/// `text` with what a person typed for one armor. A bare 85 is meant as 85%, not as 85 times.
pub fn with_verse(text: &str, armor: usize, typed: &str) -> String {
    let mut typed = trim(typed).to_owned();
    if typed.parse::<u32>().is_ok_and(|number| number > 9) {
        typed.push('%');
    }
    let mut items = verses_items(text);
    items[armor] = &typed;
    items.join(",")
}
