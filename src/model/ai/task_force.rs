//! Task forces: which units make up a team.

use std::sync::Arc;

use super::Head;
use super::list::listed;
use crate::engine::{AiKind, Kind, TeamKey, keys};
use crate::format::ini::{Section, value};
use crate::model::game::{Layer, Loc};
use crate::model::rules::{ObjectId, Rules};
use crate::model::scripting;

/// The tech level that a unit with `TechLevel=-1` gives its task force.
const UNBUILDABLE_LEVEL: i32 = 11;

/// What the engine makes of a task force's line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MemberFate {
    /// It finds this unit.
    Unit(ObjectId),
    /// There are no rules to look it up in.
    Unchecked,
    /// Dropped: no infantry, vehicle or aircraft has this ID.
    Unknown,
    /// Dropped: the line is not a count, a comma and an ID.
    Malformed,
}

/// One line of a task force.
#[derive(Clone, Debug)]
pub struct Member {
    /// The number that is its key.
    pub slot: usize,
    /// Where it is.
    pub loc: Loc,
    /// How many of the unit.
    pub count: i32,
    /// The unit's ID, or the text that should have been one.
    pub id: Arc<str>,
    /// What the engine makes of it.
    pub fate: MemberFate,
}

impl Member {
    fn read(rules: &Rules, slot: usize, text: &str, loc: Loc) -> Member {
        let Some(written) = scripting::member(text) else {
            return Member { slot, loc, count: 0, id: text.into(), fate: MemberFate::Malformed };
        };
        let count = written.count;
        if let Some(unit) = rules.find_among(&Kind::UNITS, written.unit) {
            let fate = MemberFate::Unit(unit.handle);
            return Member { slot, loc, count, id: unit.id.clone(), fate };
        }
        let fate = if rules.is_loaded() { MemberFate::Unknown } else { MemberFate::Unchecked };
        Member { slot, loc, count, id: written.unit.into(), fate }
    }

    /// The unit that it finds.
    pub fn unit(&self) -> Option<ObjectId> {
        if let MemberFate::Unit(unit) = self.fate { Some(unit) } else { None }
    }

    /// False for a line that the engine drops.
    pub fn is_loaded(&self) -> bool {
        matches!(self.fate, MemberFate::Unit(_) | MemberFate::Unchecked)
    }
}

/// A TaskForce: the units of a team.
pub struct TaskForce {
    /// Its ID, name and lines.
    pub head: Head,
    /// The group of a team that has none of its own.
    pub group: i32,
    /// The line that gave it its group.
    pub group_loc: Option<Loc>,
    /// Every slot that is written, in order, including those that the engine drops.
    pub slots: Vec<Member>,
    /// The price of all its units.
    pub cost: i64,
    /// As a trigger derives it from the members.
    pub tech_level: i32,
}

listed!(TaskForce in task_forces);

impl TaskForce {
    fn new(head: Head) -> TaskForce {
        TaskForce { head, group: -1, group_loc: None, slots: Vec::new(), cost: 0, tech_level: 0 }
    }

    /// The lines that the engine keeps.
    pub fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.slots.iter().filter(|member| member.is_loaded())
    }

    /// How many units a team needs before it starts. A negative count takes from the others.
    pub fn full_strength(&self) -> i64 {
        self.members().map(|member| i64::from(member.count)).sum()
    }

    /// Recruits are only ever credited to a type's first slot, so such a member is never filled.
    pub fn repeated_member(&self) -> Option<&Member> {
        let is_repeat = |member: &&Member| {
            self.members().any(|earlier| earlier.slot < member.slot && earlier.id == member.id)
        };
        self.members().filter(|member| member.count > 0).find(is_repeat)
    }

    /// A section replaces the whole member list.
    pub(super) fn read(&mut self, layer: &Layer, section: Section<'_>, rules: &Rules) {
        if let Some(entry) = section.get(TeamKey::Group.name())
            && let Some(group) = value::integer(entry.value)
        {
            self.group = group;
            self.group_loc = Some(layer.loc(entry.line));
        }
        self.slots.clear();
        for entry in section.entries() {
            if let Some(slot) = layer.engine.slot(AiKind::TaskForce, entry.key) {
                self.slots.push(Member::read(rules, slot, entry.value, layer.loc(entry.line)));
            }
        }
        self.slots.sort_by_key(|member| member.slot);
        self.add_up_members(rules);
    }

    fn add_up_members(&mut self, rules: &Rules) {
        self.cost = 0;
        self.tech_level = 0;
        for member in &self.slots {
            let Some(unit) = member.unit() else { continue };
            let price = i64::from(rules[unit].int(keys::techno::COST));
            self.cost = self.cost.saturating_add(i64::from(member.count) * price);
            self.tech_level = match rules[unit].int(keys::techno::TECH_LEVEL) {
                // Even a higher level of an earlier member is lost.
                -1 => UNBUILDABLE_LEVEL,
                own => self.tech_level.max(own),
            };
        }
    }
}
