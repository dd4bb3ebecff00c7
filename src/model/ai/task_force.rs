//! Task forces: which units make up a team.

use std::sync::Arc;

use super::list::listed;
use super::{AiKind, Head};
use crate::engine::Kind;
use crate::format::ini::{Section, value};
use crate::model::game::{Layer, Loc};
use crate::model::rules::{ObjectId, Rules};
use crate::model::scripting;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MemberFate {
    Unit(ObjectId),
    /// There are no rules to look it up in.
    Unchecked,
    /// Dropped: no infantry, vehicle or aircraft has this ID.
    Unknown,
    Malformed,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub slot: usize,
    pub loc: Loc,
    pub count: i32,
    /// The unit's ID, or the text that should have been one.
    pub id: Arc<str>,
    pub fate: MemberFate,
}

impl Member {
    pub fn unit(&self) -> Option<ObjectId> {
        if let MemberFate::Unit(unit) = self.fate { Some(unit) } else { None }
    }

    pub fn is_loaded(&self) -> bool {
        matches!(self.fate, MemberFate::Unit(_) | MemberFate::Unchecked)
    }
}

pub struct TaskForce {
    pub head: Head,
    pub group: i32,
    pub group_loc: Option<Loc>,
    /// Every slot that is written, in order, including those that the engine drops.
    pub slots: Vec<Member>,
    pub cost: i64,
    /// As a trigger derives it from the members.
    pub tech_level: i32,
}

listed!(TaskForce in task_forces);

impl TaskForce {
    fn new(head: Head) -> TaskForce {
        TaskForce { head, group: -1, group_loc: None, slots: Vec::new(), cost: 0, tech_level: 0 }
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.slots.iter().filter(|member| member.is_loaded())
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
        if let Some((entry, group)) =
            section.get("Group").and_then(|entry| Some((entry, value::integer(entry.value)?)))
        {
            self.group = group;
            self.group_loc = Some(layer.loc(entry.line));
        }
        self.slots.clear();
        for (slot, entry) in
            section.entries().filter_map(|entry| Some((AiKind::TaskForce.slot(entry.key)?, entry)))
        {
            let parsed = scripting::member(entry.value);
            let (id, fate) = match parsed.map(|(_, id)| (id, rules.find_among(&Kind::UNITS, id))) {
                Some((_, Some(unit))) => (unit.id.clone(), MemberFate::Unit(unit.handle)),
                Some((id, None)) if rules.is_loaded() => (id.into(), MemberFate::Unknown),
                Some((id, None)) => (id.into(), MemberFate::Unchecked),
                None => (entry.value.into(), MemberFate::Malformed),
            };
            self.slots.push(Member {
                slot,
                loc: layer.loc(entry.line),
                count: parsed.map_or(0, |(count, _)| count),
                id,
                fate,
            });
        }
        self.slots.sort_by_key(|member| member.slot);
        let units =
            self.slots.iter().filter_map(|member| Some((member.count, &rules[member.unit()?])));
        self.cost = units.clone().fold(0, |sum, (count, unit)| {
            sum.saturating_add(i64::from(count) * i64::from(unit.int("Cost")))
        });
        self.tech_level = units.fold(0, |level, (_, unit)| match unit.int("TechLevel") {
            -1 => 11,
            own => level.max(own),
        });
    }
}
