//! Who a team belongs to.

use std::sync::Arc;

use super::Ai;
use crate::engine::Kind;
use crate::format::ini::value;

/// In a skirmish map, the waypoints before this one are the start positions.
pub const START_POSITIONS: u8 = 8;

/// What a team's `House` finds.
#[derive(Clone, Debug, PartialEq)]
pub enum House {
    /// Whichever computer player raises it.
    Nobody,
    /// Whoever starts there, counted from 0.
    Start(u8),
    /// The country with this ID.
    Country(Arc<str>),
    /// A name that no country has, so nobody.
    Unknown(Arc<str>),
}

impl House {
    /// Its ID, or else the name that finds no country.
    pub fn written(&self) -> Option<String> {
        if let House::Unknown(name) = self { Some(name.to_string()) } else { self.id() }
    }

    /// The ID that it resolves to.
    pub fn id(&self) -> Option<String> {
        match self {
            House::Start(position) => Some(format!("Spawn{}", position + 1)),
            House::Country(id) => Some(id.to_string()),
            House::Nobody | House::Unknown(_) => None,
        }
    }
}

/// The start position, from 0, that `Spawn1` or `<Player @ A>` stands for.
pub fn start_position(name: &str) -> Option<u8> {
    let position = match name.as_bytes() {
        [prefix @ .., letter, b'>'] if prefix.eq_ignore_ascii_case(b"<Player @ ") => {
            letter.to_ascii_uppercase().checked_sub(b'A')?
        }
        [prefix @ .., digit] if prefix.eq_ignore_ascii_case(b"Spawn") => digit.checked_sub(b'1')?,
        _ => return None,
    };
    if position < START_POSITIONS { Some(position) } else { None }
}

impl Ai {
    /// What a team's `House` would find by this name. Without rules, a name is taken at its word.
    pub fn house_called(&self, name: &str) -> House {
        if let Some(position) = start_position(name) {
            House::Start(position)
        } else if let Some(country) = self.rules.country(name) {
            House::Country(country.id.clone())
        } else if value::is_none(name) {
            House::Nobody
        } else if !self.rules.is_loaded() && !name.starts_with('<') {
            House::Country(name.into())
        } else {
            House::Unknown(name.into())
        }
    }

    /// A house as players know it.
    pub fn house_text(&self, house: &House) -> String {
        match house {
            House::Nobody => "none".into(),
            House::Start(position) => format!("Start position {}", position + 1),
            House::Country(id) => match self.rules.find(Kind::Country, id) {
                Some(country) => country.name().into(),
                None => id.to_string(),
            },
            House::Unknown(name) => format!("{name} (no such country)"),
        }
    }
}
