//! The events and actions of a map's triggers, and what their parameters mean.

use std::sync::LazyLock;

use strum::EnumString;

use super::{Kind, rows};

/// What a number in an event or an action stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Parameter {
    #[strum(serialize = "none", serialize = "")]
    None,
    House, HouseOrAny, Building, Vehicle, Infantry, Aircraft, Superweapon, Weapon, Animation,
    VoxelAnimation, ParticleSystem, Team, Trigger, Tag, Sound, Theme, Movie, Speech, Text,
    Number, Credits, Seconds, Percent, FloatBits, Flag, Global, Local, WaypointNumber, Group,
    Mission, Quarry, RadarEvent, Shower, Speed, Spotlight,
}

impl Parameter {
    /// The rules' list in which the number is a position.
    pub fn rules_list(self) -> Option<Kind> {
        Some(match self {
            Parameter::House | Parameter::HouseOrAny => Kind::Country,
            Parameter::Building => Kind::Building,
            Parameter::Vehicle => Kind::Vehicle,
            Parameter::Infantry => Kind::Infantry,
            Parameter::Aircraft => Kind::Aircraft,
            Parameter::Superweapon => Kind::SuperWeapon,
            Parameter::Weapon => Kind::Weapon,
            Parameter::VoxelAnimation => Kind::VoxelAnim,
            Parameter::ParticleSystem => Kind::ParticleSystem,
            _ => return None,
        })
    }
}

/// Whether a house number means whoever starts at some waypoint, rather than a country.
pub fn is_start_position(house: i32) -> bool {
    matches!(house, 50..=57 | 4475..=4482)
}

/// One kind of event or action.
#[derive(Debug)]
pub struct MapStep {
    pub name: &'static str,
    pub parameter: Parameter,
    /// The field after an action's parameter.
    pub extra: Parameter,
}

fn steps(table: &'static str) -> Vec<MapStep> {
    let parameter = |word: &str| word.parse().expect("the table names only known parameters");
    let mut steps = Vec::new();
    for [name, first, extra] in rows(table) {
        steps.push(MapStep { name, parameter: parameter(first), extra: parameter(extra) });
    }
    steps
}

static EVENTS: LazyLock<Vec<MapStep>> =
    LazyLock::new(|| steps(include_str!("../../assets/schema/map-events.tsv")));
static ACTIONS: LazyLock<Vec<MapStep>> =
    LazyLock::new(|| steps(include_str!("../../assets/schema/map-actions.tsv")));

impl MapStep {
    pub fn event(number: i32) -> Option<&'static MapStep> {
        EVENTS.get(usize::try_from(number).ok()?)
    }

    pub fn action(number: i32) -> Option<&'static MapStep> {
        ACTIONS.get(usize::try_from(number).ok()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_are_numbered_as_the_engine_numbers_them() {
        assert_eq!((EVENTS.len(), ACTIONS.len()), (56, 119));
        assert_eq!(EVENTS[32].parameter, Parameter::Building);
        assert_eq!(ACTIONS[109].extra, Parameter::Building);
    }
}
