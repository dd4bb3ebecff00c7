//! The computer player's data as the engine loads it from AI.INI, AIFS.INI and the map.
//!
//! Everything here is a read-only view of the text, made for one scenario.

mod ai_trigger;
mod around_map;
mod comparator;
mod contrast;
mod describe;
mod equivalence;
mod house;
mod label;
mod layering;
mod list;
mod load;
mod logic;
mod mention;
mod script;
mod task_force;
mod team;
mod waypoint;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use crate::engine::{AiKind, Engine, TeamKey};
use crate::format::ini::{CaselessMap, Section};
use crate::model::game::{Game, Scenario};
use crate::model::rules::Rules;
use crate::model::scripting;

pub use ai_trigger::{AiTrigger, FieldText, Owner, Weights};
pub use around_map::SwitchedOn;
pub use comparator::Comparator;
pub use contrast::ChangedProperty;
pub use equivalence::IdSet;
pub use house::{House, START_POSITIONS, start_position};
pub use layering::WrittenSlot;
pub use list::{Handle, Head, Id, List, Listed};
pub use load::{Depth, StrayPosition};
pub use logic::{
    Blocker, CellTag, Ending, Firing, MapLogic, Persistence, Placed, Presence, Slot, Step, Stop,
    TagId, TagRow, Trigger, TriggerField, TriggerId, Variable, WaypointUse, duration_text,
};
pub use mention::{Arrival, Mention, User, Via};
pub use script::{Script, ScriptLine, ScriptNumbers};
pub use task_force::{Member, MemberFate, TaskForce};
pub use team::{Tag, Team};
pub use waypoint::{MapCell, PlacedWaypoint, waypoint_letters, waypoint_number};

/// The teams, task forces, scripts and AI triggers that one scenario loads.
pub struct Ai {
    /// The texts that it was loaded from.
    pub game: Game,
    /// The scenario that it was loaded in.
    pub scenario: Scenario,
    /// The rules in which its units and countries were looked up.
    pub rules: Arc<Rules>,
    /// Its teams.
    pub teams: List<Team>,
    /// Its task forces.
    pub task_forces: List<TaskForce>,
    /// Its scripts.
    pub scripts: List<Script>,
    /// Its AI triggers.
    pub triggers: List<AiTrigger>,
    /// The map's tags, and those that teams name.
    pub tags: List<Tag>,
    /// Every reference that was read, the overridden ones included.
    pub mentions: Vec<Mention>,
    /// Map actions that name a team by a position past the end of the list.
    pub stray_positions: Vec<StrayPosition>,
    team_by_id_or_name: CaselessMap<Id<Team>>,
    tag_by_id_or_name: CaselessMap<Id<Tag>>,
    live_mentions: OnceLock<Vec<Mention>>,
    logic: OnceLock<MapLogic>,
    repeated_names: OnceLock<FxHashSet<(AiKind, Arc<str>)>>,
    by_word: OnceLock<around_map::WordIndex>,
    /// What was read of the global files, if not all.
    part: Option<around_map::AiPart>,
}

/// An AI object of any kind, to match on.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each is named for its type")]
pub enum AiObject<'a> {
    Team(&'a Team),
    TaskForce(&'a TaskForce),
    Script(&'a Script),
    AiTrigger(&'a AiTrigger),
    Tag(&'a Tag),
}

impl<T: Listed> std::ops::Index<Id<T>> for Ai {
    type Output = T;
    fn index(&self, id: Id<T>) -> &T {
        &T::list(self)[id]
    }
}

impl Ai {
    /// The release that loaded it.
    pub fn engine(&self) -> &'static Engine {
        self.game.engine
    }

    /// The object that a handle stands for.
    pub fn object(&self, handle: Handle) -> AiObject<'_> {
        let position = handle.position;
        match handle.kind {
            AiKind::Team => AiObject::Team(&self.teams.items[position]),
            AiKind::TaskForce => AiObject::TaskForce(&self.task_forces.items[position]),
            AiKind::Script => AiObject::Script(&self.scripts.items[position]),
            AiKind::AiTrigger => AiObject::AiTrigger(&self.triggers.items[position]),
            AiKind::Tag => AiObject::Tag(&self.tags.items[position]),
        }
    }

    /// An object's ID, name and lines.
    pub fn head(&self, handle: Handle) -> &Head {
        match self.object(handle) {
            AiObject::Team(team) => &team.head,
            AiObject::TaskForce(force) => &force.head,
            AiObject::Script(script) => &script.head,
            AiObject::AiTrigger(trigger) => &trigger.head,
            AiObject::Tag(tag) => &tag.head,
        }
    }

    /// How long a list is.
    pub fn count(&self, kind: AiKind) -> usize {
        match kind {
            AiKind::Team => self.teams.items.len(),
            AiKind::TaskForce => self.task_forces.items.len(),
            AiKind::Script => self.scripts.items.len(),
            AiKind::AiTrigger => self.triggers.items.len(),
            AiKind::Tag => self.tags.items.len(),
        }
    }

    /// In the engine's order.
    pub fn handles(&self, kind: AiKind) -> impl DoubleEndedIterator<Item = Handle> + Clone + use<> {
        (0..self.count(kind)).map(move |position| Handle { kind, position })
    }

    /// By ID, in any letter case.
    pub fn find(&self, kind: AiKind, id: &str) -> Option<Handle> {
        match kind {
            AiKind::Team => self.teams.find(id).map(Handle::from),
            AiKind::TaskForce => self.task_forces.find(id).map(Handle::from),
            AiKind::Script => self.scripts.find(id).map(Handle::from),
            AiKind::AiTrigger => self.triggers.find(id).map(Handle::from),
            AiKind::Tag => self.tags.find(id).map(Handle::from),
        }
    }

    /// The objects whose section has exactly this name.
    pub fn readers<'a>(&'a self, section: &'a str) -> impl Iterator<Item = Handle> + 'a {
        let found = AiKind::with_sections().filter_map(move |kind| self.find(kind, section));
        found.filter(move |&handle| &*self.head(handle).id == section)
    }

    /// The first of [`Self::readers`] that reads a key.
    pub fn reader_of(&self, section: &str, key: &str) -> Option<Handle> {
        self.readers(section).find(|handle| self.engine().reads(handle.kind, key))
    }

    /// As AI triggers and map events look a team up: the first with this ID or name.
    pub fn team_called(&self, text: &str) -> Option<Id<Team>> {
        self.team_by_id_or_name.get(text).copied()
    }

    /// As a placed object looks a tag up: the first with this ID or name.
    pub(super) fn tag_called(&self, text: &str) -> Option<Id<Tag>> {
        self.tag_by_id_or_name.get(text).copied()
    }

    /// A team's task force.
    pub fn force_of(&self, team: &Team) -> Option<&TaskForce> {
        team.task_force.map(|force| &self[force])
    }

    /// A team's script.
    pub fn script_of(&self, team: &Team) -> Option<&Script> {
        team.script.map(|script| &self[script])
    }

    /// The team's own group, or its task force's where that is -1.
    pub fn group_of(&self, team: &Team) -> i32 {
        match team.number(TeamKey::Group) {
            -1 => self.force_of(team).map_or(-1, |force| force.group),
            own => own,
        }
    }

    /// Whether an AI trigger raises base defenders and nothing else.
    pub fn is_defensive(&self, trigger: &AiTrigger) -> bool {
        trigger.teams[0].is_some()
            && trigger.teams.iter().flatten().all(|&team| self[team].is_defensive())
    }
}

/// The kind that a section's keys suggest, whether or not a registry lists it.
pub fn suggested_kind(engine: &Engine, section: Section<'_>) -> Option<AiKind> {
    if [TeamKey::TaskForce, TeamKey::Script].iter().any(|key| section.get(key.name()).is_some()) {
        return Some(AiKind::Team);
    }
    let first = section.entries().find(|entry| engine.slot(AiKind::Script, entry.key).is_some())?;
    // A unit's ID may begin with digits, as a script's argument does.
    let is_number = scripting::member(first.value)?.unit.parse::<i32>().is_ok();
    Some(if is_number { AiKind::Script } else { AiKind::TaskForce })
}
