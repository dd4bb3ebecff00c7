//! What is typed over a range: a value, or a sum to do on each cell.

use super::Cell;
use crate::engine::{Value, ValueType, spell_float};
use crate::format::ini::value;
use crate::model::game::{LayerId, LayerSet};

/// `800`, `=-1`, `+10%`, `-50`, `*1.5` or `/2`, and the step to round the results to.
#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    /// As it is typed.
    pub text: String,
    /// `None` rounds only whole numbers, to 1.
    pub step: Option<f64>,
}

impl Operation {
    /// What to type for a value, so that it is not taken for a sum.
    pub fn literal(value: &str) -> String {
        if value.starts_with(['+', '-', '*', '/', '=']) {
            format!("={value}")
        } else {
            value.into()
        }
    }

    /// The result of the sum. `None` if the text is a value.
    fn applied_to(&self, old: f64) -> Option<Result<f64, String>> {
        let text = self.text.trim();
        let sign = text.chars().next().filter(|sign| "+-*/".contains(*sign))?;
        let amount = text[1..].trim().replace(',', ".");
        let is_share = amount.ends_with('%');
        let Ok(mut number) = amount.trim_end_matches('%').trim().parse::<f64>() else {
            return Some(Err(format!("\"{text}\" is no sum. Type one like +10%, -50 or *1.5.")));
        };
        if is_share {
            number /= 100.0;
        }
        let result = match sign {
            '*' => old * number,
            '/' => old / number,
            '+' if is_share => old * (1.0 + number),
            '-' if is_share => old * (1.0 - number),
            '+' => old + number,
            _ => old - number,
        };
        if !result.is_finite() || result.abs() > f64::from(i32::MAX) {
            return Some(Err(format!("\"{text}\" gives a number that the game cannot hold.")));
        }
        Some(Ok(result))
    }

    /// The text for a cell in a file. A sum starts from the value as that file leaves it, and gives
    /// `None` for a cell without a number.
    pub fn text_for(&self, cell: &Cell<'_>, layer: LayerId) -> Result<Option<String>, String> {
        let Some((object, key)) = cell.target else { return Ok(None) };
        let typed = self.text.trim();
        let literal = Ok(Some(typed.strip_prefix('=').unwrap_or(typed).trim().to_owned()));
        let is_whole = matches!(key.value_type, ValueType::Int | ValueType::Speed);
        if !is_whole && !matches!(key.value_type, ValueType::Float | ValueType::Cells) {
            let is_sum = self.applied_to(1.0).is_some_and(|result| result.is_ok());
            return if is_sum { Ok(None) } else { literal };
        }
        let overridden = object
            .setting_after(key, LayerSet::through(layer))
            .filter(|setting| !object.wins(setting));
        let old = match overridden.map(|setting| &setting.value) {
            Some(Value::Unknown) | None => value::float(&cell.text),
            Some(earlier) => key.spell(earlier).and_then(|text| value::float(&text)),
        };
        let Some(result) = self.applied_to(old.unwrap_or(0.0)) else { return literal };
        let mut result = result?;
        if old.is_none() {
            return Ok(None);
        }
        let is_percentage = cell.text.ends_with('%') && !is_whole;
        if is_percentage {
            result *= 100.0;
        }
        if let Some(step) = self.step {
            // A product such as 750 * 1.1 is a hair off, which must not decide how it is rounded.
            result = f64::from((result / step) as f32).round() * step;
        }
        let text = if is_whole {
            ((result + result.signum() * 1e-6).round() as i32).to_string()
        } else {
            spell_float(result)
        };
        Ok(Some(if is_percentage { text + "%" } else { text }))
    }
}
