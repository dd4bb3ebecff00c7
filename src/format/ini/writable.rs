//! What a line can hold.

use super::line::trim;

/// Text that an INI line cannot hold.
#[derive(Debug, thiserror::Error, PartialEq)]
#[error("{0}")]
pub struct Unwritable(String);

/// A character that means something to the engine in some part of a line.
struct Forbidden {
    character: char,
    /// Ends a sentence about the text that has it.
    reason: &'static str,
}

const SEMICOLON: Forbidden =
    Forbidden { character: ';', reason: "has a semicolon, which would start a comment" };
const EQUALS_SIGN: Forbidden =
    Forbidden { character: '=', reason: "has an equals sign, which would end it" };
const OPENING_BRACKET: Forbidden = Forbidden { character: '[', reason: "has a bracket" };
const CLOSING_BRACKET: Forbidden =
    Forbidden { character: ']', reason: "has a closing bracket, which would end it" };

/// Why a text cannot be written, as the end of a sentence.
fn objection(text: &str, forbidden: &[Forbidden]) -> Option<&'static str> {
    if trim(text).is_empty() {
        return Some("is empty, and the game skips such a line");
    }
    if text.contains(['\n', '\r']) {
        return Some("has a line break, which would end the line");
    }
    if text.contains(|character: char| character < ' ' && character != '\t') {
        return Some("has a control character");
    }
    let found = forbidden.iter().find(|sign| text.contains(sign.character))?;
    Some(found.reason)
}

fn check(what: &str, text: &str, forbidden: &[Forbidden]) -> Result<(), Unwritable> {
    match objection(text, forbidden) {
        Some(reason) => Err(Unwritable(format!("The {what} {reason}."))),
        None => Ok(()),
    }
}

/// Refuses what the engine would not read back from after an equals sign.
pub fn check_value(value: &str) -> Result<(), Unwritable> {
    check_value_called("value", value)
}

/// As [`check_value`], for a value that a person knows by another word.
pub fn check_value_called(what: &str, value: &str) -> Result<(), Unwritable> {
    check(what, value, &[SEMICOLON])
}

/// Refuses what the engine would not read back from before an equals sign.
pub fn check_key(key: &str) -> Result<(), Unwritable> {
    check("key", key, &[SEMICOLON, EQUALS_SIGN, OPENING_BRACKET])
}

/// Refuses what the engine would not read back from between brackets.
pub fn check_section(name: &str) -> Result<(), Unwritable> {
    check("section name", name, &[CLOSING_BRACKET])
}
