//! The events and actions of a map's triggers, and what their parameters mean.

use strum::EnumString;

use super::Kind;
use super::table::{rows, variant};

/// What a number in an event or an action stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is named for what it stands for")]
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
        let kind = match self {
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
        };
        Some(kind)
    }
}

/// The start position, from 0, that a house number stands for, if it is not a country's.
pub fn start_position_of_number(house: i32) -> Option<u8> {
    match house {
        50..=57 => Some((house - 50) as u8),
        4475..=4482 => Some((house - 4475) as u8),
        _ => None,
    }
}

/// One kind of event or action.
#[derive(Debug)]
pub struct MapStep {
    /// Our name for it.
    pub name: &'static str,
    /// What its parameter stands for.
    pub parameter: Parameter,
    /// The field after an action's parameter.
    pub extra: Parameter,
}

pub(super) fn read_events() -> Vec<MapStep> {
    read_steps(include_str!("../../assets/schema/map-events.tsv"))
}

pub(super) fn read_actions() -> Vec<MapStep> {
    read_steps(include_str!("../../assets/schema/map-actions.tsv"))
}

fn read_steps(table: &'static str) -> Vec<MapStep> {
    let mut steps = Vec::new();
    for [name, parameter, extra] in rows(table) {
        steps.push(MapStep { name, parameter: variant(parameter), extra: variant(extra) });
    }
    steps
}
