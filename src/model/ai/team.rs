//! Teams, and the tags that they can carry.

use enum_map::EnumMap;

use super::list::listed;
use super::{
    Ai, Handle, Head, House, Id, Mention, Script, TaskForce, User, Via, waypoint_letters,
    waypoint_number,
};
use crate::engine::{TeamKey, TeamKeyType};
use crate::format::ini::{Section, value};
use crate::model::game::{Layer, Loc};

/// What ties a map trigger to a team's members, or to things on the map.
pub struct Tag {
    /// Its ID, name and lines.
    pub head: Head,
}

impl Tag {
    fn new(head: Head) -> Tag {
        Tag { head }
    }
}

listed!(Tag in tags);

/// A TeamType: a task force with a script and a manner of behaving.
pub struct Team {
    /// Its ID, name and lines.
    pub head: Head,
    /// Its members.
    pub task_force: Option<Id<TaskForce>>,
    /// Its orders.
    pub script: Option<Id<Script>>,
    /// What its members carry.
    pub tag: Option<Id<Tag>>,
    /// Who it belongs to.
    pub house: House,
    /// Where it arrives as reinforcements.
    pub waypoint: Option<i32>,
    /// Flags are 0 or 1. The other keys have the fields above.
    numbers: EnumMap<TeamKey, i32>,
    locs: EnumMap<TeamKey, Option<Loc>>,
}

listed!(Team in teams);

impl Team {
    fn new(head: Head) -> Team {
        Team {
            head,
            task_force: None,
            script: None,
            tag: None,
            house: House::Nobody,
            waypoint: None,
            numbers: EnumMap::from_fn(TeamKey::default_number),
            locs: EnumMap::default(),
        }
    }

    /// The value of a key that is a number.
    pub fn number(&self, key: TeamKey) -> i32 {
        self.numbers[key]
    }

    /// The value of a key that is a flag.
    pub fn flag(&self, key: TeamKey) -> bool {
        self.number(key) != 0
    }

    /// Whether it counts as a base defense team.
    pub fn is_defensive(&self) -> bool {
        self.flag(TeamKey::IsBaseDefense)
    }

    /// The line that gave a key its value.
    pub fn loc_of(&self, key: TeamKey) -> Option<Loc> {
        self.locs[key]
    }

    /// The key's line, or else the team's own.
    pub fn loc_near(&self, key: TeamKey) -> Loc {
        self.loc_of(key).unwrap_or(self.head.loc())
    }

    /// The object that one of [`TeamKey::LINKS`] names.
    pub fn link(&self, key: TeamKey) -> Option<Handle> {
        match key {
            TeamKey::TaskForce => self.task_force.map(Handle::from),
            TeamKey::Script => self.script.map(Handle::from),
            TeamKey::Tag => self.tag.map(Handle::from),
            _ => None,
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
        for key in TeamKey::LINKS {
            if let Some(entry) = section.get(key.name()) {
                self.read_team_key(id, key, entry.value, layer.loc(entry.line));
            }
        }
    }

    #[inline]
    fn read_team_key(&mut self, id: Id<Team>, key: TeamKey, text: &str, loc: Loc) {
        let length = self.engine().limits.reference_length;
        let name = || value::string(text, length);
        match key {
            // It is read when the team is registered.
            TeamKey::Name => {}
            TeamKey::TaskForce => {
                self.teams[id].task_force = self.task_forces.find_or_create(name(), loc);
            }
            TeamKey::Script => self.teams[id].script = self.scripts.find_or_create(name(), loc),
            TeamKey::Tag => self.teams[id].tag = self.tags.find_or_create(name(), loc),
            TeamKey::House => self.teams[id].house = self.house_called(name()),
            TeamKey::Waypoint => self.teams[id].waypoint = waypoint_number(text),
            _ => {
                let Some(number) = key.read_number(text) else { return };
                self.teams[id].numbers[key] = number;
            }
        }
        self.teams[id].locs[key] = Some(loc);
        if let Some(target) = self.teams[id].link(key) {
            let user = User::Object(id.into());
            self.mentions.push(Mention { target, user, loc, field: None, via: Via::Id });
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
            (_, TeamKeyType::Other) => Some(self.head(team.link(key)?).id.to_string()),
        }
    }
}
