//! The computer player's data as the engine loads it from AI.INI, AIFS.INI and the map.
//!
//! Everything here is a read-only view of the text, made for one scenario.

mod describe;
mod equivalence;
mod list;
mod load;
mod mention;
mod script;
mod task_force;
mod team;
mod trigger;

use std::sync::{Arc, OnceLock};

pub use describe::{NAMED, credits, first_of, plural, some_of};
pub use equivalence::IdSet;
pub use list::{Handle, Head, Id, List, Listed};
pub use load::Depth;
pub use mention::{Mention, User, Via};
pub use script::{Script, ScriptLine};
pub use task_force::{Member, MemberFate, TaskForce};
pub use team::{
    House, LAST_WAYPOINT, Tag, Team, start_position, waypoint_letters, waypoint_number,
};
pub use trigger::{Comparison, Owner, Trigger};

use crate::engine::TeamKey;
pub use crate::engine::{
    AiKind, ENABLE_SECTION, MAX_MEMBERS, MAX_SCRIPT_LINES, SAFE_ID_LENGTH, is_registry,
};
use crate::format::ini::CaselessMap;
use crate::model::game::{Game, Loc, Scenario};
use crate::model::rules::Rules;

pub const NAME_LENGTH: usize = 48;

pub struct Ai {
    pub game: Game,
    pub scenario: Scenario,
    pub rules: Arc<Rules>,
    pub teams: List<Team>,
    pub task_forces: List<TaskForce>,
    pub scripts: List<Script>,
    pub triggers: List<Trigger>,
    pub tags: List<Tag>,
    /// Every reference that was read, the overridden ones included.
    pub mentions: Vec<Mention>,
    /// Map actions that name a team by a position past the end of the list.
    pub stray_positions: Vec<(Loc, i32)>,
    team_by_id_or_name: CaselessMap<Id<Team>>,
    tag_by_id_or_name: CaselessMap<Id<Tag>>,
    live_mentions: OnceLock<Vec<Mention>>,
}

impl<T: Listed> std::ops::Index<Id<T>> for Ai {
    type Output = T;
    fn index(&self, id: Id<T>) -> &T {
        &T::list(self)[id]
    }
}

/// Runs `$body` with `$list` bound to the list of a kind.
macro_rules! with_list {
    ($ai:expr, $kind:expr, $list:ident => $body:expr) => {
        match $kind {
            AiKind::Team => with_list!($ai.teams, $list => $body),
            AiKind::TaskForce => with_list!($ai.task_forces, $list => $body),
            AiKind::Script => with_list!($ai.scripts, $list => $body),
            AiKind::Trigger => with_list!($ai.triggers, $list => $body),
            AiKind::Tag => with_list!($ai.tags, $list => $body),
        }
    };
    ($field:expr, $list:ident => $body:expr) => {{
        let $list = &$field;
        $body
    }};
}

impl Ai {
    pub fn head(&self, handle: Handle) -> &Head {
        with_list!(self, handle.kind, list => list.items[handle.position].head())
    }

    pub fn count(&self, kind: AiKind) -> usize {
        with_list!(self, kind, list => list.items.len())
    }

    /// In the engine's order.
    pub fn handles(&self, kind: AiKind) -> impl DoubleEndedIterator<Item = Handle> + Clone + use<> {
        (0..self.count(kind)).map(move |position| Handle { kind, position })
    }

    /// By ID, in any letter case.
    pub fn find(&self, kind: AiKind, id: &str) -> Option<Handle> {
        with_list!(self, kind, list => list.find(id).map(Handle::from))
    }

    /// The objects whose section has exactly this name.
    pub fn readers<'a>(&'a self, section: &'a str) -> impl Iterator<Item = Handle> + 'a {
        let found =
            AiKind::WITH_SECTIONS.into_iter().filter_map(move |kind| self.find(kind, section));
        found.filter(move |&handle| &*self.head(handle).id == section)
    }

    /// As triggers and map events look a team up: the first with this ID or name.
    pub fn team_called(&self, text: &str) -> Option<Id<Team>> {
        self.team_by_id_or_name.get(text).copied()
    }

    /// As a placed object looks a tag up: the first with this ID or name.
    pub fn tag_called(&self, text: &str) -> Option<Id<Tag>> {
        self.tag_by_id_or_name.get(text).copied()
    }

    pub fn force_of(&self, team: &Team) -> Option<&TaskForce> {
        team.task_force.map(|force| &self[force])
    }

    /// The team's own group, or its task force's where that is -1.
    pub fn group_of(&self, team: &Team) -> i32 {
        match team.number(TeamKey::Group) {
            -1 => self.force_of(team).map_or(-1, |force| force.group),
            own => own,
        }
    }

    pub fn is_defensive(&self, trigger: &Trigger) -> bool {
        trigger.teams[0].is_some()
            && trigger.teams.iter().flatten().all(|&team| self[team].is_defensive())
    }
}
