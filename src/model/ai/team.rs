//! Teams, with their owners, waypoints and tags.

use std::sync::Arc;

use strum::{EnumCount, IntoEnumIterator};

use super::list::listed;
use super::{Ai, AiKind, Handle, Head, Id, Mention, Script, TaskForce, User, Via};
use crate::engine::{TeamKey, TeamKeyType};
use crate::format::ini::{Document, Section, value};
use crate::model::game::{Layer, Loc};

pub const LAST_WAYPOINT: i32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum House {
    Nobody,
    /// Whoever starts there, counted from 0.
    Start(u8),
    Country(Arc<str>),
    /// A name that no country has, so nobody.
    Unknown(Arc<str>),
}

impl House {
    /// The ID that it resolves to.
    pub fn id(&self) -> Option<String> {
        match self {
            House::Start(position) => Some(format!("Spawn{}", position + 1)),
            House::Country(id) => Some(id.to_string()),
            House::Nobody | House::Unknown(_) => None,
        }
    }
}

pub fn start_position(name: &str) -> Option<u8> {
    let (prefix, mark, first) = match name.as_bytes() {
        [prefix @ .., letter, b'>'] => {
            (prefix.eq_ignore_ascii_case(b"<Player @ "), letter.to_ascii_uppercase(), b'A')
        }
        [prefix @ .., digit] => (prefix.eq_ignore_ascii_case(b"Spawn"), *digit, b'1'),
        [] => return None,
    };
    mark.checked_sub(first).filter(|&position| prefix && position < 8)
}

/// At most two leading letters count, so `none` is waypoint NO.
pub fn waypoint_number(text: &str) -> Option<i32> {
    let letters = text.bytes().take(2).take_while(u8::is_ascii_alphabetic);
    letters
        .map(|letter| i32::from(letter.to_ascii_uppercase() - b'A'))
        .reduce(|first, second| 26 * (first + 1) + second)
}

pub fn waypoint_letters(number: i32) -> String {
    let letter = |index: i32| char::from(b'A' + index.rem_euclid(26) as u8);
    (number >= 26).then(|| letter(number / 26 - 1)).into_iter().chain([letter(number)]).collect()
}

pub struct Tag {
    pub head: Head,
}

impl Tag {
    fn new(head: Head) -> Tag {
        Tag { head }
    }
}

listed!(Tag in tags);

pub struct Team {
    pub head: Head,
    pub task_force: Option<Id<TaskForce>>,
    pub script: Option<Id<Script>>,
    pub tag: Option<Id<Tag>>,
    pub house: House,
    pub waypoint: Option<i32>,
    numbers: [i32; TeamKey::COUNT],
    locs: [Option<Loc>; TeamKey::COUNT],
}

listed!(Team in teams);

impl Team {
    fn new(head: Head) -> Team {
        let mut numbers = [0; TeamKey::COUNT];
        for key in TeamKey::iter() {
            numbers[key as usize] = key.default_number();
        }
        let task_force = None;
        let script = None;
        let tag = None;
        let waypoint = None;
        Team {
            head,
            task_force,
            script,
            tag,
            house: House::Nobody,
            waypoint,
            numbers,
            locs: [None; TeamKey::COUNT],
        }
    }

    pub fn number(&self, key: TeamKey) -> i32 {
        self.numbers[key as usize]
    }

    pub fn flag(&self, key: TeamKey) -> bool {
        self.number(key) != 0
    }

    pub fn is_defensive(&self) -> bool {
        self.flag(TeamKey::IsBaseDefense)
    }

    /// The line that gave a key its value.
    pub fn loc_of(&self, key: TeamKey) -> Option<Loc> {
        self.locs[key as usize]
    }

    /// The key's line, or else the team's own.
    pub fn loc_near(&self, key: TeamKey) -> Loc {
        self.loc_of(key).unwrap_or(self.head.loc())
    }

    pub fn link(&self, key: TeamKey) -> Option<Handle> {
        match key {
            TeamKey::TaskForce => self.task_force.map(Into::into),
            TeamKey::Script => self.script.map(Into::into),
            TeamKey::Tag => self.tag.map(Into::into),
            _ => None,
        }
    }
}

impl TeamKey {
    pub fn linked_kind(self) -> Option<AiKind> {
        match self {
            TeamKey::TaskForce => Some(AiKind::TaskForce),
            TeamKey::Script => Some(AiKind::Script),
            TeamKey::Tag => Some(AiKind::Tag),
            _ => None,
        }
    }

    /// Whether a number or a flag means to a person what it does to the engine.
    pub fn is_plain(self, text: &str) -> bool {
        match self.key_type() {
            TeamKeyType::Flag => value::is_plain_boolean(text),
            TeamKeyType::Number => value::is_plain_integer(text),
            TeamKeyType::Other => true,
        }
    }

    /// A number or a flag as the engine reads it. `None` keeps the earlier value.
    pub fn read_number(self, text: &str) -> Option<i32> {
        if self.key_type() == TeamKeyType::Flag {
            value::boolean(text).map(i32::from)
        } else {
            value::integer(text)
        }
    }
}

impl Ai {
    pub(super) fn read_team(&mut self, id: Id<Team>, layer: &Layer, section: Section<'_>) {
        for entry in section.entries() {
            if let Ok(key) = entry.key.parse::<TeamKey>() {
                self.read_team_key(id, key, entry.value, layer.loc(entry.line));
            }
        }
    }

    /// Only the keys that create what they name.
    pub(super) fn read_team_links(&mut self, id: Id<Team>, layer: &Layer, section: Section<'_>) {
        for key in [TeamKey::TaskForce, TeamKey::Script, TeamKey::Tag] {
            if let Some(entry) = section.get(key.name()) {
                self.read_team_key(id, key, entry.value, layer.loc(entry.line));
            }
        }
    }

    #[inline]
    fn read_team_key(&mut self, id: Id<Team>, key: TeamKey, text: &str, loc: Loc) {
        let name = || value::string(text, 127);
        match key {
            TeamKey::Name => {}
            TeamKey::TaskForce => {
                self.teams[id].task_force = self.task_forces.find_or_create(name(), loc)
            }
            TeamKey::Script => self.teams[id].script = self.scripts.find_or_create(name(), loc),
            TeamKey::Tag => self.teams[id].tag = self.tags.find_or_create(name(), loc),
            TeamKey::House => self.teams[id].house = self.house_called(name()),
            TeamKey::Waypoint => self.teams[id].waypoint = waypoint_number(text),
            _ => {
                let Some(number) = key.read_number(text) else { return };
                self.teams[id].numbers[key as usize] = number;
            }
        }
        self.teams[id].locs[key as usize] = Some(loc);
        if let Some(target) = self.teams[id].link(key) {
            let user = User::Object(id.into());
            self.mentions.push(Mention { target, user, loc, field: None, via: Via::Id });
        }
    }

    pub fn house_called(&self, name: &str) -> House {
        match (start_position(name), self.rules.country(name)) {
            (Some(position), _) => House::Start(position),
            (_, Some(country)) => House::Country(country.id.clone()),
            _ if value::is_none(name) => House::Nobody,
            _ if !self.rules.is_loaded() && !name.starts_with('<') => House::Country(name.into()),
            _ => House::Unknown(name.into()),
        }
    }

    /// A key's value in force, as it would be written. `None` is no reference.
    pub fn team_value(&self, team: &Team, key: TeamKey) -> Option<String> {
        match (key, key.key_type()) {
            (TeamKey::Name, _) => Some(team.head.name.to_string()),
            (TeamKey::House, _) => team.house.id(),
            (TeamKey::Waypoint, _) => team.waypoint.map(waypoint_letters),
            (_, TeamKeyType::Flag) => Some(value::yes_no(team.flag(key)).into()),
            (_, TeamKeyType::Number) => Some(team.number(key).to_string()),
            (_, TeamKeyType::Other) => {
                team.link(key).map(|target| self.head(target).id.to_string())
            }
        }
    }

    /// The waypoints that the map has placed, each with its cell.
    pub fn placed_waypoints(&self) -> Vec<(i32, (i32, i32))> {
        let Some(waypoints) = self.game.map().and_then(|map| map.section("Waypoints")) else {
            return Vec::new();
        };
        let cell = |number: i32| {
            waypoints.value(&number.to_string()).and_then(value::integer).filter(|&cell| cell != -1)
        };
        (0..=LAST_WAYPOINT)
            .filter_map(|number| Some((number, self.split_cell(cell(number)?))))
            .collect()
    }

    /// How many columns a cell number counts to a row: old maps use 128.
    pub fn cell_stride(&self) -> i32 {
        let format = |map: &Document| {
            map.value("Basic", "NewINIFormat").and_then(value::integer).unwrap_or(0)
        };
        if self.game.map().is_some_and(|map| format(map) < 4) { 128 } else { 1000 }
    }

    pub fn split_cell(&self, cell: i32) -> (i32, i32) {
        (cell % self.cell_stride(), cell / self.cell_stride())
    }
}
