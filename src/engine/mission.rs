//! The missions of a script, and what their arguments mean.

use std::sync::LazyLock;

use strum::EnumString;

use super::{Kind, rows};

#[derive(Debug)]
pub struct Mission {
    pub number: i32,
    pub name: &'static str,
    pub argument: Argument,
    pub help: &'static str,
}

impl Mission {
    pub const ATTACK: i32 = 0;
    pub const JUMP: i32 = 6;
    pub const ASSIGN_MISSION: i32 = 11;
    pub const LOAD_TRANSPORT: i32 = 14;
    pub const CHANGE_SCRIPT: i32 = 17;
    pub const CHANGE_TEAM: i32 = 18;
    pub const WAIT_UNTIL_LOADED: i32 = 43;
    pub const MARK_SUCCESS: i32 = 49;

    pub fn get(number: i32) -> Option<&'static Mission> {
        missions().get(usize::try_from(number).ok()?)
    }
}

pub fn missions() -> &'static [Mission] {
    static MISSIONS: LazyLock<Vec<Mission>> = LazyLock::new(|| {
        let to_mission = |([name, argument, help], number): ([&'static str; 3], i32)| Mission {
            number,
            name,
            argument: argument.parse().expect("the table names only known arguments"),
            help,
        };
        rows(include_str!("../../assets/schema/missions.tsv")).zip(0..).map(to_mission).collect()
    });
    &MISSIONS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Argument {
    None, Number, Quarry, Waypoint, Cell, Seconds, Frames, Line, Unload, Mission, Global, Local, Idle, ScriptIndex,
    TeamIndex, House, Building, Speed, Facing, Anim, Bubble, Speech, Sound, Movie, Theme,
}

/// Which of several buildings of a type a mission picks.
pub const BUILDING_SELECTORS: [&str; 4] = ["least guarded", "most guarded", "nearest", "farthest"];

impl Argument {
    /// The words for the values 0, 1, 2… of an argument that is a plain choice.
    #[rustfmt::skip]
    pub fn choices(self) -> &'static [&'static str] {
        match self {
            Argument::Quarry => &[
                "nothing", "anything", "buildings", "harvesters and refineries", "infantry", "vehicles", "factories",
                "base defenses", "anything (alternate number)", "power plants",
            ],
            Argument::Unload => &["keep everyone", "release the passengers", "release the transports", "release everyone"],
            Argument::Mission => Kind::Mission.fixed_sections(),
            Argument::Idle => &["first animation", "second animation"],
            Argument::Speed => &["very slowly", "slowly", "at normal speed", "fast", "very fast"],
            Argument::Facing => &["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"],
            Argument::Bubble => &["none", "plain", "question mark", "exclamation mark"],
            _ => &[],
        }
    }

    /// Splits a building or animation argument into the position and its selector or loop count.
    pub fn unpack(argument: i32) -> (usize, i32) {
        ((argument & 0xFFFF) as usize, argument >> 16)
    }

    pub fn pack(position: usize, selector: i32) -> i32 {
        selector << 16 | (position & 0xFFFF) as i32
    }
}
