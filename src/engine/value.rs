//! Typed values: how text becomes one, and how one is written back.

use std::sync::Arc;

use super::verses::read_verses;
use super::{Kind, Words};
use crate::format::ini::{trim, value as read};

pub const PREREQUISITE_GROUPS: [&str; 7] =
    ["POWER", "FACTORY", "BARRACKS", "RADAR", "TECH", "GDIFACTORY", "NODFACTORY"];
pub const LEPTONS_PER_CELL: f64 = 256.0;

#[derive(Debug, PartialEq)]
pub enum ValueType {
    Bool,
    Int,
    Ints,
    Float,
    /// A distance, written in cells and held in leptons.
    Cells,
    /// 0 to 100.
    Speed,
    Text,
    /// A display name.
    Name,
    /// Defined outside the rules, so taken as written.
    Sound,
    Sounds,
    Triple,
    Vector,
    Word(Words),
    Words(Words),
    Verses,
    Powerup,
    /// A type, created if it is unknown.
    Ref(Kind),
    Refs(Kind),
    /// A type of one of these kinds, unset if it is unknown.
    Lookup(Vec<Kind>),
    Prerequisites,
    Owners,
    ColorScheme,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// A default that is not known.
    Unknown,
    Bool(bool),
    Int(i32),
    Float(f64),
    Text(Arc<str>),
    Word(&'static str),
    Ints(Box<[i32]>),
    Floats(Box<[f32]>),
    Ref(Option<Arc<str>>),
    Names(Box<[Arc<str>]>),
    /// A crate's share, animation and number. Fields left off a line keep their value.
    Powerup(Box<(i32, Option<Arc<str>>, Option<f64>)>),
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        let same_name = |a: &Arc<str>, b: &Arc<str>| a.eq_ignore_ascii_case(b);
        match (self, other) {
            (Value::Unknown, Value::Unknown) | (Value::Ref(None), Value::Ref(None)) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a), Value::Int(b)) => a == b,
            // `30%` and `.3` differ only beyond single precision.
            (Value::Float(a), Value::Float(b)) => *a as f32 == *b as f32,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::Word(a), Value::Word(b)) => a == b,
            (Value::Ints(a), Value::Ints(b)) => a == b,
            (Value::Floats(a), Value::Floats(b)) => a == b,
            (Value::Ref(Some(a)), Value::Ref(Some(b))) => same_name(a, b),
            (Value::Names(a), Value::Names(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_name(a, b))
            }
            (Value::Powerup(a), Value::Powerup(b)) => a == b,
            _ => false,
        }
    }
}

/// A value, and whether the text says it plainly.
pub struct Reading {
    pub value: Value,
    pub as_written: bool,
}

pub fn spell_float(number: f64) -> String {
    (number as f32).to_string()
}

fn join<T>(items: &[T], spell: impl Fn(&T) -> String) -> String {
    items.iter().map(spell).collect::<Vec<_>>().join(",")
}

fn read_three<T>(
    mut text: &str,
    number: impl Fn(&str) -> Option<(T, &str)>,
) -> Option<(Box<[T]>, bool)> {
    let mut numbers = Vec::with_capacity(3);
    for index in 0..3 {
        let (value, rest) =
            number(if index == 0 { text } else { trim(text).strip_prefix(',')? })?;
        numbers.push(value);
        text = rest;
    }
    Some((numbers.into(), text.is_empty()))
}

impl ValueType {
    pub(super) fn parse(name: &str) -> Option<ValueType> {
        Some(match name.split_once(':').unwrap_or((name, "")) {
            ("bool", _) => ValueType::Bool,
            ("int", _) => ValueType::Int,
            ("ints", _) => ValueType::Ints,
            ("float", _) => ValueType::Float,
            ("cells", _) => ValueType::Cells,
            ("speed", _) => ValueType::Speed,
            ("text", _) => ValueType::Text,
            ("name", _) => ValueType::Name,
            ("sound", _) => ValueType::Sound,
            ("sounds", _) => ValueType::Sounds,
            ("triple", _) => ValueType::Triple,
            ("vector", _) => ValueType::Vector,
            ("verses", _) => ValueType::Verses,
            ("powerup", _) => ValueType::Powerup,
            ("prerequisites", _) => ValueType::Prerequisites,
            ("owners", _) => ValueType::Owners,
            ("color-scheme", _) => ValueType::ColorScheme,
            ("enum", words) => ValueType::Word(Words::named(words)?),
            ("enums", words) => ValueType::Words(Words::named(words)?),
            ("ref", kind) => ValueType::Ref(kind.parse().ok()?),
            ("refs", kind) => ValueType::Refs(kind.parse().ok()?),
            ("lookup", kinds) => ValueType::Lookup(
                kinds.split(',').map(|kind| kind.parse().ok()).collect::<Option<_>>()?,
            ),
            _ => return None,
        })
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

    pub fn is_list_of_names(&self) -> bool {
        matches!(
            self,
            ValueType::Refs(_) | ValueType::Prerequisites | ValueType::Owners | ValueType::Words(_)
        )
    }

    /// Reads text with names taken as written. `None` keeps the earlier value.
    pub fn read(&self, text: &str) -> Option<Reading> {
        let (value, as_written) = match self {
            ValueType::Bool => (Value::Bool(read::boolean(text)?), read::is_plain_boolean(text)),
            ValueType::Int => {
                let number = read::integer(text)?;
                (
                    Value::Int(number),
                    read::is_plain_integer(text) || text.parse() == Ok(f64::from(number)),
                )
            }
            ValueType::Speed => {
                let number = read::integer(text).filter(|&number| number != -1)?.clamp(0, 100);
                (Value::Int(number), text.parse() == Ok(f64::from(number)))
            }
            ValueType::Float => (Value::Float(read::float(text)?), read::is_plain_float(text)),
            ValueType::Cells => {
                let cells = read::float(text).filter(|&cells| cells != -1.0)?;
                (Value::Int((cells * LEPTONS_PER_CELL) as i32), read::is_plain_float(text))
            }
            ValueType::Ints => {
                let is_plain = read::items(text).all(|item| trim(item).parse::<i32>().is_ok());
                (Value::Ints(read::items(text).map(read::decimal).collect()), is_plain)
            }
            ValueType::Name => (Value::Text(read::string(text, 48).into()), text.len() <= 48),
            ValueType::Text | ValueType::Sounds => (Value::Text(text.into()), true),
            ValueType::Triple => read_three(text, read::split_decimal)
                .map(|(all, plain)| (Value::Ints(all), plain))?,
            ValueType::Vector => {
                let (numbers, is_plain) = read_three(text, read::split_float)?;
                (Value::Floats(numbers.iter().map(|&number| number as f32).collect()), is_plain)
            }
            ValueType::Word(words) => match words.find(text) {
                Some(word) => (Value::Word(word), true),
                None => (
                    Value::Word(words.unknown?),
                    read::is_none(text) && words.unknown == Some("none"),
                ),
            },
            ValueType::Words(words) => {
                let mut found: Vec<_> =
                    read::items(text).filter_map(|item| words.find(item)).collect();
                let all_known =
                    found.len() == read::items(text).filter(|item| !read::is_none(item)).count();
                found.sort_unstable();
                found.dedup();
                (Value::Names(found.into_iter().map(Arc::from).collect()), all_known)
            }
            ValueType::Verses => read_verses(text),
            ValueType::Powerup => {
                let mut fields = read::items(read::string(text, 127)).map(trim);
                let share = fields.next()?;
                let animation = fields
                    .next()
                    .map(|name| if read::is_none(name) { "NONE" } else { name }.into());
                let number = fields.next().map(|number| read::float(number).unwrap_or(0.0));
                (
                    Value::Powerup(Box::new((read::decimal(share), animation, number))),
                    share.parse::<i32>().is_ok(),
                )
            }
            ValueType::Ref(_)
            | ValueType::Lookup(_)
            | ValueType::ColorScheme
            | ValueType::Sound => {
                (Value::Ref((!read::is_none(text)).then(|| read::string(text, 127).into())), true)
            }
            ValueType::Refs(_) | ValueType::Prerequisites | ValueType::Owners => (
                Value::Names(
                    read::items(text).filter(|item| !read::is_none(item)).map(Arc::from).collect(),
                ),
                true,
            ),
        };
        Some(Reading { value, as_written })
    }

    /// A value in INI spelling. `None` if it is not known.
    pub fn spell(&self, value: &Value) -> Option<String> {
        let percent = |&factor: &f32| match (f64::from(factor) * 100.0).round() {
            whole if (whole * 0.01) as f32 == factor => format!("{whole}%"),
            _ => factor.to_string(),
        };
        Some(match value {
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
            Value::Floats(factors) if *self == ValueType::Verses => join(factors, percent),
            Value::Floats(numbers) => join(numbers, f32::to_string),
            Value::Ref(None) => "none".into(),
            Value::Names(names) => names.join(","),
            Value::Powerup(fields) => {
                let (share, animation, number) = &**fields;
                let number =
                    number.map(|number| format!(",{}", spell_float(number))).unwrap_or_default();
                format!("{share},{}{number}", animation.as_deref().unwrap_or("NONE"))
            }
        })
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
