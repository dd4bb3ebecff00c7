//! The units in which values are written, and what they come to in seconds and cells.

use strum::EnumString;

use super::{LEPTONS_PER_CELL, Value};

/// At the speed that the rules' times are meant for.
pub const FRAMES_PER_SECOND: f64 = 15.0;
/// A time in minutes is multiplied by this, and loses its fraction.
pub const FRAMES_PER_MINUTE: f64 = 60.0 * FRAMES_PER_SECOND;

/// What the number in a key's line counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "each is named for what it counts")]
pub enum Unit {
    Frames,
    Seconds,
    Minutes,
    Leptons,
    Cells,
    #[strum(serialize = "leptons-per-frame", to_string = "leptons a frame")]
    LeptonsPerFrame,
    Credits,
}

/// With two decimals at most, and none that are 0.
fn short(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

impl Unit {
    /// A value in the units that a player knows: "4 s", "120, 180, 240 s". `None` where it is in
    /// those already, or where it is negative and so stands for something else.
    pub fn converted(self, value: &Value) -> Option<String> {
        let (factor, name) = match self {
            Unit::Frames => (1.0 / FRAMES_PER_SECOND, "s"),
            Unit::Minutes => (60.0, "s"),
            Unit::Leptons => (1.0 / LEPTONS_PER_CELL, "cells"),
            Unit::LeptonsPerFrame => (FRAMES_PER_SECOND / LEPTONS_PER_CELL, "cells/s"),
            Unit::Seconds | Unit::Cells | Unit::Credits => return None,
        };
        let numbers: Vec<f64> = match value {
            Value::Int(number) => vec![f64::from(*number)],
            Value::Float(number) => vec![*number],
            Value::Ints(numbers) => numbers.iter().copied().map(f64::from).collect(),
            _ => return None,
        };
        if numbers.is_empty() || numbers.iter().any(|&number| number < 0.0) {
            return None;
        }
        let amounts: Vec<String> = numbers.iter().map(|number| short(number * factor)).collect();
        Some(format!("{} {name}", amounts.join(", ")))
    }
}
