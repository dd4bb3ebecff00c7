//! The events and actions of a map's triggers, and what their parameters mean.

use strum::EnumString;

use super::ObjectKind;
use super::table::{rows, variant};
use super::{Argument, Kind};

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
    Mission, Quarry, RadarEvent, Shower, Speed, Spotlight, WaypointLetters, Frames, Bubble,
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
            Parameter::Animation => Kind::Animation,
            Parameter::VoxelAnimation => Kind::VoxelAnim,
            Parameter::ParticleSystem => Kind::ParticleSystem,
            _ => return None,
        };
        Some(kind)
    }

    /// The list of any kind in which the number is a position.
    pub fn list(self) -> Option<ObjectKind> {
        match self.argument().and_then(Argument::media) {
            Some(kind) => Some(ObjectKind::Media(kind)),
            None => self.rules_list().map(ObjectKind::Type),
        }
    }

    /// The argument of a script line that means the same.
    pub fn argument(self) -> Option<Argument> {
        let argument = match self {
            Parameter::House | Parameter::HouseOrAny => Argument::House,
            Parameter::Global => Argument::Global,
            Parameter::Local => Argument::Local,
            Parameter::Mission => Argument::Mission,
            Parameter::Quarry => Argument::Quarry,
            Parameter::Speed => Argument::Speed,
            Parameter::Bubble => Argument::Bubble,
            Parameter::Frames => Argument::Frames,
            Parameter::Sound => Argument::Sound,
            Parameter::Theme => Argument::Theme,
            Parameter::Movie => Argument::Movie,
            _ => return None,
        };
        Some(argument)
    }

    /// The words for the values 0, 1, 2… if it is a plain choice of its own.
    pub fn choices(self) -> Option<&'static [&'static str]> {
        let choices: &[&str] = match self {
            Parameter::Flag => &["off", "on"],
            Parameter::Spotlight => &["off", "sweeping", "circling", "following"],
            Parameter::Shower => &["1 meteor", "5 meteors", "9 meteors", "15 meteors"],
            Parameter::RadarEvent => &[
                "combat",
                "other",
                "drop zone",
                "base attacked",
                "harvester attacked",
                "enemy sensed",
            ],
            _ => return None,
        };
        Some(choices)
    }

    /// Whether it is a waypoint, in either of its two forms.
    pub fn is_waypoint(self) -> bool {
        matches!(self, Parameter::WaypointNumber | Parameter::WaypointLetters)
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

/// For how long an event holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Nature {
    /// Nothing meets it.
    Never,
    /// Only in the instant in which it is reported.
    Moment,
    /// For as long as something is so.
    State,
    /// Until the owner builds something else.
    Latest,
}

/// What tells a tag of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Reporter {
    /// The event needs none, since it never holds.
    Nothing,
    /// An object that holds the tag.
    Object,
    /// A cell that holds it.
    Cell,
    /// Either of those.
    Holder,
    /// The owner's house, in every frame.
    House,
    /// The game, in every frame.
    Game,
}

/// Whether an event stays true once it has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Remembered {
    Never,
    IfRepeating,
    Always,
}

/// What an action changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Affects {
    /// The engine ignores it.
    Nothing,
    /// Whatever holds the trigger's tag.
    Holders,
    /// Anything else.
    Game,
}

/// How an event or an action behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the types of the fields describe them")]
pub enum Behaviour {
    Event { nature: Nature, reporter: Reporter, remembered: Remembered },
    Action { affects: Affects },
}

/// One of the four fields after an action's parameter.
#[derive(Debug)]
pub struct ExtraField {
    /// Our name for it.
    pub label: &'static str,
    /// What it stands for.
    pub meaning: Parameter,
}

/// One kind of event or action.
#[derive(Debug)]
pub struct MapStep {
    /// Our name for it.
    pub name: &'static str,
    /// What its parameter stands for.
    pub parameter: Parameter,
    /// Those of an action's further fields that it reads.
    pub extras: Vec<ExtraField>,
    /// What an action's last field stands for.
    pub last: Parameter,
    /// How it behaves.
    pub behaviour: Behaviour,
    /// Its part of a sentence, with the gaps that its table explains.
    pub clause: &'static str,
    /// What it means, in our words.
    pub help: &'static str,
}

/// The numbers of the events that our own code knows.
#[expect(missing_docs, reason = "each is described in the table of events")]
pub mod event {
    pub const NEVER: i32 = 0;
    pub const ATTACKED: i32 = 6;
    pub const ALWAYS: i32 = 8;
    pub const COUNTDOWN: i32 = 13;
    pub const TIMER_AT_ZERO: i32 = 14;
    pub const GLOBAL_ON: i32 = 27;
    pub const LOCAL_ON: i32 = 36;
    pub const GAME_TIME: i32 = 47;
    pub const RANDOM_COUNTDOWN: i32 = 51;

    /// Whether its holding makes a tag remember the events up to it, as a repeating tag does.
    pub fn starts_remembering(number: i32) -> bool {
        matches!(number, 1 | 19..=26 | 32)
    }

    /// Whether it holds at once if its house is not in play.
    pub fn holds_for_absent_house(number: i32) -> bool {
        matches!(number, 5 | 9..=11 | 30)
    }
}

/// The numbers of the actions that our own code knows.
#[expect(missing_docs, reason = "each is described in the table of actions")]
pub mod action {
    pub const WINNER_IS: i32 = 1;
    pub const LOSER_IS: i32 = 2;
    pub const CREATE_TEAM: i32 = 4;
    pub const DISBAND_TEAM: i32 = 5;
    pub const REINFORCE: i32 = 7;
    pub const SHOW_TEXT: i32 = 11;
    pub const DESTROY_TRIGGER: i32 = 12;
    pub const HOLD_VICTORY: i32 = 15;
    pub const FORCE_TRIGGER: i32 = 22;
    pub const START_TIMER: i32 = 23;
    pub const SET_TIMER: i32 = 27;
    pub const SET_GLOBAL: i32 = 28;
    pub const ENABLE_TRIGGER: i32 = 53;
    pub const DISABLE_TRIGGER: i32 = 54;
    pub const SET_LOCAL: i32 = 56;
    pub const WIN_NOW: i32 = 67;
    pub const LOSE_NOW: i32 = 68;
    pub const END_MISSION: i32 = 69;
    pub const DESTROY_TAG: i32 = 70;
    pub const START_AI_TRIGGERS: i32 = 74;
    pub const AI_TRIGGER_CHANCE: i32 = 76;
    pub const REINFORCE_AT: i32 = 80;
    pub const SET_GROUP: i32 = 104;
    pub const DESTROY_HOUSE: i32 = 110;
}

pub(super) fn read_events() -> Vec<MapStep> {
    let table = include_str!("../../assets/schema/map-events.tsv");
    let mut events = Vec::new();
    for [name, parameter, nature, reporter, remembered, clause, help] in rows(table) {
        let behaviour = Behaviour::Event {
            nature: variant(nature),
            reporter: variant(reporter),
            remembered: variant(remembered),
        };
        let parameter = variant(parameter);
        let last = Parameter::None;
        events.push(MapStep { name, parameter, extras: Vec::new(), last, behaviour, clause, help });
    }
    events
}

pub(super) fn read_actions() -> Vec<MapStep> {
    let table = include_str!("../../assets/schema/map-actions.tsv");
    let mut actions = Vec::new();
    for [name, parameter, extra_fields, last, affects, clause, help] in rows(table) {
        let mut extras = Vec::new();
        for (label, meaning) in extra_fields.split(',').filter_map(|field| field.split_once(':')) {
            extras.push(ExtraField { label, meaning: variant(meaning) });
        }
        let behaviour = Behaviour::Action { affects: variant(affects) };
        let parameter = variant(parameter);
        actions.push(MapStep {
            name,
            parameter,
            extras,
            last: variant(last),
            behaviour,
            clause,
            help,
        });
    }
    actions
}
