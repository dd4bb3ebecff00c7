//! What a line can hold.

use super::line::trim;

/// Text that an INI line cannot hold.
#[derive(Debug, thiserror::Error, PartialEq)]
#[error("{0}")]
pub struct Unwritable(String);

fn check(what: &str, text: &str, forbidden: &[(char, &str)]) -> Result<(), Unwritable> {
    let reason = if trim(text).is_empty() {
        "is empty, and the game skips such a line"
    } else if text.contains(['\n', '\r']) {
        "has a line break, which would end the line"
    } else if text.contains(|character: char| character < ' ' && character != '\t') {
        "has a control character"
    } else if let Some((_, reason)) =
        forbidden.iter().find(|(character, _)| text.contains(*character))
    {
        reason
    } else {
        return Ok(());
    };
    Err(Unwritable(format!("The {what} {reason}.")))
}

const SEMICOLON: (char, &str) = (';', "has a semicolon, which would start a comment");

pub fn check_value(value: &str) -> Result<(), Unwritable> {
    check_value_called("value", value)
}

/// A value that a person knows by another word.
pub fn check_value_called(what: &str, value: &str) -> Result<(), Unwritable> {
    check(what, value, &[SEMICOLON])
}

pub fn check_key(key: &str) -> Result<(), Unwritable> {
    check(
        "key",
        key,
        &[SEMICOLON, ('=', "has an equals sign, which would end it"), ('[', "has a bracket")],
    )
}

pub fn check_section(name: &str) -> Result<(), Unwritable> {
    check("section name", name, &[(']', "has a closing bracket, which would end it")])
}
