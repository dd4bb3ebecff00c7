//! A warhead's damage against each armor.

use super::Value;
use crate::format::ini::{trim, value as read};

/// In the order of `Verses`.
pub const ARMORS: [&str; 5] = ["none", "wood", "light", "heavy", "concrete"];

pub(super) fn read_verses(text: &str) -> (Value, bool) {
    let items = || read::items(read::string(text, 127));
    let factor = |item: &str| match item.contains('%') {
        true => (f64::from(read::decimal(item)) * 0.01) as f32,
        false => read::split_float(item).map_or(0.0, |(number, _)| number as f32),
    };
    let is_plain = |item: &str| match trim(item).strip_suffix('%') {
        Some(percent) => trim(percent).parse::<f64>().is_ok_and(|number| number.fract() == 0.0),
        None => read::is_plain_float(item),
    };
    let factors = items().map(factor).chain(std::iter::repeat(1.0)).take(ARMORS.len());
    (Value::Floats(factors.collect()), items().count() == ARMORS.len() && items().all(is_plain))
}

/// The text for each armor, with those that are left off at their default.
pub fn verses_items(text: &str) -> [&str; ARMORS.len()] {
    let mut items = read::items(text).map(trim);
    std::array::from_fn(|_| items.next().unwrap_or("100%"))
}

/// `text` with what a person typed for one armor. A bare 85 is meant as a percentage, not as 85 times.
pub fn with_verse(text: &str, armor: usize, typed: &str) -> String {
    let is_percentage = trim(typed).parse::<u32>().is_ok_and(|number| number > 9);
    let typed = format!("{}{}", trim(typed), if is_percentage { "%" } else { "" });
    let mut items = verses_items(text);
    items[armor] = &typed;
    items.join(",")
}
