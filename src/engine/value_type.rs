//! How a key's text becomes a value, and how a value is written back.

use std::sync::Arc;

use super::table::variant;
use super::verses::{read_verses, spell_verse};
use super::{Kind, Powerup, Value, Words, spell_float};
use crate::format::ini::{trim, value as read};

/// A lepton is the engine's unit of distance.
pub const LEPTONS_PER_CELL: f64 = 256.0;
/// What is read of a display name.
const NAME_BYTES: usize = 48;
/// What is read of a value that the engine copies before it looks at it.
pub(super) const BUFFER_BYTES: usize = 127;

/// How the engine reads a rules key.
#[derive(Debug, PartialEq)]
pub enum ValueType {
    /// Yes or no, by the first letter.
    Bool,
    /// A whole number.
    Int,
    /// A list of whole numbers.
    Ints,
    /// A number with a fraction, or a percentage.
    Float,
    /// A distance, written in cells and held in leptons.
    Cells,
    /// 0 to 100.
    Speed,
    /// Any text.
    Text,
    /// A display name.
    Name,
    /// A sound. An unknown one leaves the earlier value.
    Sound,
    /// A list of sounds, without those that are unknown.
    Sounds,
    /// A line of the announcer, taken as written.
    Speech,
    /// Three whole numbers.
    Triple,
    /// Three numbers with fractions.
    Vector,
    /// One of these keywords.
    Word(Words),
    /// A set of these keywords.
    Words(Words),
    /// A factor for each armor.
    Verses,
    /// A line of `[Powerups]`.
    Powerup,
    /// A type, created if it is unknown.
    Ref(Kind),
    /// A list of types, each created if it is unknown.
    Refs(Kind),
    /// A type of one of these kinds, unset if it is unknown.
    Lookup(Vec<Kind>),
    /// Buildings, and words for groups of them.
    Prerequisites,
    /// A set of countries.
    Owners,
    /// A name from `[Colors]`.
    ColorScheme,
}

/// What the engine makes of a text.
pub struct Reading {
    /// What it stores.
    pub value: Value,
    /// Whether a person would read the same.
    pub as_written: bool,
}

impl Reading {
    fn plain(value: Value) -> Reading {
        Reading { value, as_written: true }
    }
}

impl ValueType {
    /// The type that a cell of the key table names.
    pub(super) fn from_table(cell: &str) -> ValueType {
        let (name, detail) = cell.split_once(':').unwrap_or((cell, ""));
        match name {
            "bool" => ValueType::Bool,
            "int" => ValueType::Int,
            "ints" => ValueType::Ints,
            "float" => ValueType::Float,
            "cells" => ValueType::Cells,
            "speed" => ValueType::Speed,
            "text" => ValueType::Text,
            "name" => ValueType::Name,
            "sound" => ValueType::Sound,
            "sounds" => ValueType::Sounds,
            "speech" => ValueType::Speech,
            "triple" => ValueType::Triple,
            "vector" => ValueType::Vector,
            "verses" => ValueType::Verses,
            "powerup" => ValueType::Powerup,
            "prerequisites" => ValueType::Prerequisites,
            "owners" => ValueType::Owners,
            "color-scheme" => ValueType::ColorScheme,
            "enum" => ValueType::Word(Words::from_table(detail)),
            "enums" => ValueType::Words(Words::from_table(detail)),
            "ref" => ValueType::Ref(variant(detail)),
            "refs" => ValueType::Refs(variant(detail)),
            "lookup" => ValueType::Lookup(detail.split(',').map(variant).collect()),
            _ => panic!("the key table names the unknown type {cell}"),
        }
    }

    /// The kinds of type that a value may name.
    pub fn targets(&self) -> &[Kind] {
        match self {
            ValueType::Ref(kind) | ValueType::Refs(kind) => std::slice::from_ref(kind),
            ValueType::Lookup(kinds) => kinds,
            ValueType::Prerequisites => &[Kind::Building],
            ValueType::Owners => &[Kind::Country],
            _ => &[],
        }
    }

    /// Whether a value is one or more sounds.
    pub fn names_sounds(&self) -> bool {
        matches!(self, ValueType::Sound | ValueType::Sounds)
    }

    /// Whether a value is IDs or keywords with commas between them.
    pub fn is_list_of_names(&self) -> bool {
        matches!(
            self,
            ValueType::Refs(_) | ValueType::Prerequisites | ValueType::Owners | ValueType::Words(_)
        )
    }

    /// Reads text with names taken as written. `None` keeps the earlier value.
    pub fn read(&self, text: &str) -> Option<Reading> {
        match self {
            ValueType::Bool => Some(Reading {
                value: Value::Bool(read::boolean(text)?),
                as_written: read::is_plain_boolean(text),
            }),
            ValueType::Int => read_int(text),
            ValueType::Speed => read_speed(text),
            ValueType::Float => Some(Reading {
                value: Value::Float(read::float(text)?),
                as_written: read::is_plain_float(text),
            }),
            ValueType::Cells => read_cells(text),
            ValueType::Ints => Some(Reading {
                value: Value::Ints(read::items(text).map(read::decimal).collect()),
                as_written: read::items(text).all(|item| trim(item).parse::<i32>().is_ok()),
            }),
            ValueType::Name => Some(Reading {
                value: Value::Text(read::string(text, NAME_BYTES).into()),
                as_written: text.len() <= NAME_BYTES,
            }),
            ValueType::Text | ValueType::Sounds => Some(Reading::plain(Value::Text(text.into()))),
            ValueType::Triple => {
                let (numbers, rest) = split_three(text, read::split_decimal)?;
                Some(Reading { value: Value::Ints(numbers.into()), as_written: rest.is_empty() })
            }
            ValueType::Vector => {
                let (numbers, rest) = split_three(text, read::split_float)?;
                let value = Value::Floats(numbers.map(|number| number as f32).into());
                Some(Reading { value, as_written: rest.is_empty() })
            }
            ValueType::Word(words) => read_word(words, text),
            ValueType::Words(words) => Some(read_words(words, text)),
            ValueType::Verses => Some(read_verses(text)),
            ValueType::Powerup => read_powerup(text),
            ValueType::Ref(_)
            | ValueType::Lookup(_)
            | ValueType::ColorScheme
            | ValueType::Sound
            | ValueType::Speech => {
                if read::is_none(text) {
                    return Some(Reading::plain(Value::Ref(None)));
                }
                Some(Reading::plain(Value::Ref(Some(read::string(text, BUFFER_BYTES).into()))))
            }
            ValueType::Refs(_) | ValueType::Prerequisites | ValueType::Owners => {
                let names = read::items(text).filter(|item| !read::is_none(item));
                Some(Reading::plain(Value::Names(names.map(Arc::from).collect())))
            }
        }
    }

    /// A value in INI spelling. `None` if it is not known.
    pub fn spell(&self, value: &Value) -> Option<String> {
        let text = match value {
            Value::Unknown => return None,
            Value::Bool(flag) => read::yes_no(*flag).into(),
            Value::Int(leptons) if *self == ValueType::Cells => {
                (f64::from(*leptons) / LEPTONS_PER_CELL).to_string()
            }
            Value::Int(number) => number.to_string(),
            Value::Float(number) => spell_float(*number),
            Value::Text(text) | Value::Ref(Some(text)) => text.to_string(),
            Value::Word(word) => (*word).into(),
            Value::Ints(numbers) => join(numbers, i32::to_string),
            Value::Floats(factors) if *self == ValueType::Verses => {
                join(factors, |&factor| spell_verse(factor))
            }
            Value::Floats(numbers) => join(numbers, f32::to_string),
            Value::Ref(None) => "none".into(),
            Value::Names(names) => names.join(","),
            Value::Powerup(powerup) => spell_powerup(powerup),
        };
        Some(text)
    }

    /// What a value of this type looks like, for a message.
    pub fn expectation(&self) -> String {
        match self {
            ValueType::Bool => "yes or no".into(),
            ValueType::Int => "a whole number".into(),
            ValueType::Ints => "whole numbers with commas between them".into(),
            ValueType::Float => "a number with a decimal point, or a percentage".into(),
            ValueType::Cells => "a distance in cells".into(),
            ValueType::Speed => "a whole number from 0 to 100".into(),
            ValueType::Name => "text of up to 48 bytes".into(),
            ValueType::Text => "text".into(),
            ValueType::Sound => "the name of a sound".into(),
            ValueType::Sounds => "names of sounds".into(),
            ValueType::Speech => "the name of a line of the announcer".into(),
            ValueType::Triple | ValueType::Vector => {
                "three numbers with commas between them".into()
            }
            ValueType::Word(words) => format!("one of {}", words.choices.join(", ")),
            ValueType::Words(words) => {
                format!("some of {}, without spaces", words.choices.join(", "))
            }
            ValueType::Verses => {
                "five whole percentages, for none, wood, light, heavy and concrete armor".into()
            }
            ValueType::Powerup => "a share, an animation and perhaps a number".into(),
            ValueType::ColorScheme => "a name from [Colors]".into(),
            ValueType::Ref(_) | ValueType::Lookup(_) => {
                format!("the ID of one {}, or none", self.targets()[0].noun())
            }
            ValueType::Refs(_) | ValueType::Prerequisites | ValueType::Owners => {
                format!("{} IDs with commas and no spaces between them", self.targets()[0].noun())
            }
        }
    }
}

fn read_int(text: &str) -> Option<Reading> {
    let number = read::integer(text)?;
    // `5.0` loses nothing by being cut.
    let as_written = read::is_plain_integer(text) || text.parse() == Ok(f64::from(number));
    Some(Reading { value: Value::Int(number), as_written })
}

/// -1 keeps the earlier value.
fn read_speed(text: &str) -> Option<Reading> {
    let written = read::integer(text)?;
    if written == -1 {
        return None;
    }
    let speed = written.clamp(0, 100);
    Some(Reading { value: Value::Int(speed), as_written: text.parse() == Ok(f64::from(speed)) })
}

/// -1 keeps the earlier value.
fn read_cells(text: &str) -> Option<Reading> {
    let cells = read::float(text)?;
    if cells == -1.0 {
        return None;
    }
    let leptons = (cells * LEPTONS_PER_CELL) as i32;
    Some(Reading { value: Value::Int(leptons), as_written: read::is_plain_float(text) })
}

/// Three numbers with commas between them, and the text that is left.
fn split_three<T>(
    text: &str,
    split_number: impl Fn(&str) -> Option<(T, &str)>,
) -> Option<([T; 3], &str)> {
    let (first, rest) = split_number(text)?;
    let (second, rest) = split_number(trim(rest).strip_prefix(',')?)?;
    let (third, rest) = split_number(trim(rest).strip_prefix(',')?)?;
    Some(([first, second, third], rest))
}

fn read_word(words: &Words, text: &str) -> Option<Reading> {
    if let Some(word) = words.find(text) {
        return Some(Reading::plain(Value::Word(word)));
    }
    let word = words.unknown?;
    Some(Reading { value: Value::Word(word), as_written: word == "none" && read::is_none(text) })
}

fn read_words(words: &Words, text: &str) -> Reading {
    let mut found: Vec<&str> = read::items(text).filter_map(|item| words.find(item)).collect();
    let written = read::items(text).filter(|item| !read::is_none(item)).count();
    let as_written = found.len() == written;
    found.sort_unstable();
    found.dedup();
    Reading { value: Value::Names(found.into_iter().map(Arc::from).collect()), as_written }
}

fn read_powerup(text: &str) -> Option<Reading> {
    let mut fields = read::items(read::string(text, BUFFER_BYTES)).map(trim);
    let share = fields.next()?;
    let animation = fields.next().map(|name| if read::is_none(name) { "NONE" } else { name });
    let number = fields.next().map(|number| read::float(number).unwrap_or(0.0));
    let powerup =
        Powerup { share: read::decimal(share), animation: animation.map(Arc::from), number };
    Some(Reading {
        value: Value::Powerup(Box::new(powerup)),
        as_written: share.parse::<i32>().is_ok(),
    })
}

fn spell_powerup(powerup: &Powerup) -> String {
    let share = powerup.share;
    let animation = powerup.animation.as_deref().unwrap_or("NONE");
    match powerup.number {
        Some(number) => format!("{share},{animation},{}", spell_float(number)),
        None => format!("{share},{animation}"),
    }
}

fn join<T>(items: &[T], spell: impl Fn(&T) -> String) -> String {
    items.iter().map(spell).collect::<Vec<_>>().join(",")
}
