//! What a rules key can hold.

use std::sync::Arc;

/// A value as the engine holds it.
#[derive(Clone, Debug)]
pub enum Value {
    /// A default that is not known.
    Unknown,
    /// Yes or no.
    Bool(bool),
    /// A whole number, or a distance in leptons.
    Int(i32),
    /// A number with a fraction.
    Float(f64),
    /// Any text.
    Text(Arc<str>),
    /// A keyword, in our spelling of it.
    Word(&'static str),
    /// A list of whole numbers.
    Ints(Box<[i32]>),
    /// A list of numbers with fractions.
    Floats(Box<[f32]>),
    /// The ID of a type, or none.
    Ref(Option<Arc<str>>),
    /// A list of IDs or keywords.
    Names(Box<[Arc<str>]>),
    /// A line of `[Powerups]`.
    Powerup(Box<Powerup>),
}

/// One kind of crate. Fields that are left off a line keep their values.
#[derive(Clone, Debug, PartialEq)]
pub struct Powerup {
    /// Its share of all crates.
    pub share: i32,
    /// What plays when it is picked up.
    pub animation: Option<Arc<str>>,
    /// How strong its effect is.
    pub number: Option<f64>,
}

impl Value {
    /// The IDs or keywords that it holds.
    pub fn names(&self) -> &[Arc<str>] {
        match self {
            Value::Ref(name) => name.as_slice(),
            Value::Names(names) => names,
            _ => &[],
        }
    }

    /// The third field of a crate's line.
    pub fn crate_number(&self) -> Option<f64> {
        if let Value::Powerup(powerup) = self { powerup.number } else { None }
    }
}

/// Values are equal if the game cannot tell them apart.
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

/// With no more digits than single precision has.
pub fn spell_float(number: f64) -> String {
    (number as f32).to_string()
}
