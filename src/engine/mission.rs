//! The missions of a script, and what their arguments mean.

use strum::EnumString;

use super::Kind;
use super::MediaKind;
use super::table::{rows, variant};

/// What one line of a script can order.
#[derive(Debug)]
pub struct Mission {
    /// The line's first number.
    pub number: i32,
    /// Our name for it.
    pub name: &'static str,
    /// What the line's second number means.
    pub argument: Argument,
    /// What it does, in our words.
    pub help: &'static str,
}

/// The numbers of the missions that our own code knows.
#[expect(missing_docs, reason = "each is described in the table of missions")]
impl Mission {
    pub const ATTACK: i32 = 0;
    pub const MOVE_TO_WAYPOINT: i32 = 3;
    pub const JUMP: i32 = 6;
    pub const PLAYER_WINS: i32 = 7;
    pub const UNLOAD: i32 = 8;
    pub const ASSIGN_MISSION: i32 = 11;
    pub const SET_GLOBAL: i32 = 12;
    pub const LOAD_TRANSPORT: i32 = 14;
    pub const CHANGE_SCRIPT: i32 = 17;
    pub const CHANGE_TEAM: i32 = 18;
    pub const PLAYER_LOSES: i32 = 23;
    pub const SET_LOCAL: i32 = 39;
    pub const WAIT_UNTIL_LOADED: i32 = 43;
    pub const MARK_SUCCESS: i32 = 49;
}

pub(super) fn read_table() -> Vec<Mission> {
    let mut missions = Vec::new();
    for [name, argument, help] in rows(include_str!("../../assets/schema/missions.tsv")) {
        let number = missions.len() as i32;
        missions.push(Mission { number, name, argument: variant(argument), help });
    }
    missions
}

/// What the second number of a script line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is named for what it stands for")]
#[rustfmt::skip]
pub enum Argument {
    None, Number, Quarry, Waypoint, Cell, Seconds, Frames, Line, Unload, Mission, Global, Local,
    Idle, ScriptIndex, TeamIndex, House, Building, Speed, Facing, Anim, Bubble, Speech, Sound,
    Movie, Theme,
}

/// Which of several buildings of a type a mission picks.
pub const BUILDING_SELECTORS: [&str; 4] = ["least guarded", "most guarded", "nearest", "farthest"];

impl Argument {
    /// The list of sounds, music or movies in which it is a position.
    pub fn media(self) -> Option<MediaKind> {
        match self {
            Argument::Sound => Some(MediaKind::Sound),
            Argument::Theme => Some(MediaKind::Theme),
            Argument::Movie => Some(MediaKind::Movie),
            _ => None,
        }
    }

    /// The words for the values 0, 1, 2… if the argument is a plain choice.
    #[rustfmt::skip]
    pub fn choices(self) -> Option<&'static [&'static str]> {
        let choices: &[&str] = match self {
            Argument::Quarry => &[
                "nothing", "anything", "buildings", "harvesters and refineries", "infantry",
                "vehicles", "factories", "base defenses", "anything (alternate number)",
                "power plants",
            ],
            Argument::Unload => &[
                "keep everyone", "release the passengers", "release the transports",
                "release everyone",
            ],
            Argument::Mission => Kind::Mission.fixed_sections(),
            Argument::Idle => &["first animation", "second animation"],
            Argument::Speed => &["very slowly", "slowly", "at normal speed", "fast", "very fast"],
            Argument::Facing => &[
                "north", "northeast", "east", "southeast", "south", "southwest", "west",
                "northwest",
            ],
            Argument::Bubble => &["none", "plain", "question mark", "exclamation mark"],
            _ => return None,
        };
        Some(choices)
    }
}

/// A building or animation argument, which holds two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed {
    /// In the rules' list of buildings or animations.
    pub position: usize,
    /// One of [`BUILDING_SELECTORS`], or an animation's number of loops.
    pub detail: i32,
}

impl Packed {
    /// Splits an argument.
    pub fn of(argument: i32) -> Packed {
        Packed { position: (argument & 0xFFFF) as usize, detail: argument >> 16 }
    }

    /// The number that a script line holds.
    pub fn argument(self) -> i32 {
        (self.detail << 16) | (self.position & 0xFFFF) as i32
    }
}
