//! Types that take the place of others in task forces, scripts and conditions.

use std::sync::Arc;

use super::script::line_text;
use super::slots::current_slots;
use super::{Refusal, UnitCount, refuse};
use crate::engine::{Kind, Packed, suggestion};
use crate::format::ini::{CaselessMap, Slot};
use crate::model::ai::{Ai, AiTrigger, Id, Script, TaskForce};
use crate::model::rules::{Object, Rules};

/// One type in the place of another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    /// The ID of the type that goes.
    pub old: Arc<str>,
    /// The ID of the one that comes.
    pub new: Arc<str>,
}

/// Replacements whose types exist and fit each other, spelled as the rules spell them.
pub(super) struct Substitution {
    new_ids: CaselessMap<Arc<str>>,
}

fn techno<'a>(rules: &'a Rules, id: &str) -> Result<&'a Object, Refusal> {
    rules.find_among(&Kind::TECHNOS, id).ok_or_else(|| {
        let question = suggestion(id, rules.of_kinds(&Kind::TECHNOS).map(|object| &*object.id));
        Refusal(format!("This game has no unit or building {id}.{question}"))
    })
}

impl Substitution {
    pub(super) fn of(rules: &Rules, replacements: &[Replacement]) -> Result<Substitution, Refusal> {
        let mut new_ids = CaselessMap::<Arc<str>>::default();
        for replacement in replacements {
            let old = techno(rules, &replacement.old)?;
            let new = techno(rules, &replacement.new)?;
            if (old.kind == Kind::Building) != (new.kind == Kind::Building) {
                refuse!(
                    "The {} {} cannot be replaced by the {} {}: a task force holds only units, and a script aims only at buildings.",
                    old.kind.noun(),
                    old.id,
                    new.kind.noun(),
                    new.id
                );
            }
            if let Some(other) = new_ids.get(&old.id)
                && *other != new.id
            {
                refuse!("{} is replaced twice, by {other} and by {}.", old.id, new.id);
            }
            new_ids.get_or_insert(old.id.clone(), new.id.clone());
        }
        Ok(Substitution { new_ids })
    }

    /// `None` for a type that stays.
    pub(super) fn new_id(&self, old: &str) -> Option<&Arc<str>> {
        self.new_ids.get(old).filter(|new| !new.eq_ignore_ascii_case(old))
    }

    /// A task force's slots afterwards, or `None` if it has none of the types. A type in two slots is
    /// never filled, so such members become one.
    pub(super) fn members(&self, ai: &Ai, force: Id<TaskForce>) -> Option<Vec<Slot>> {
        let old_members = &ai[force].slots;
        if old_members.iter().all(|member| self.new_id(&member.id).is_none()) {
            return None;
        }
        let mut slots = Vec::<Slot>::new();
        let mut totals = Vec::<UnitCount>::new();
        for (member, mut slot) in old_members.iter().zip(current_slots(ai, force.into())) {
            let unit = self.new_id(&member.id).unwrap_or(&member.id).clone();
            if member.is_loaded()
                && let Some(earlier) = totals.iter().position(|total| total.unit == unit)
            {
                totals[earlier].count = totals[earlier].count.saturating_add(member.count);
                slots[earlier].value = totals[earlier].to_string();
                continue;
            }
            let total = UnitCount { count: member.count, unit };
            if total.unit != member.id {
                slot.value = total.to_string();
            }
            slots.push(slot);
            totals.push(total);
        }
        Some(slots)
    }

    /// A script's slots afterwards, or `None` if it aims at none of the buildings.
    pub(super) fn orders(&self, ai: &Ai, script: Id<Script>) -> Option<Vec<Slot>> {
        let mut slots = current_slots(ai, script.into());
        let mut has_changed = false;
        for (line, slot) in ai[script].lines.iter().zip(&mut slots) {
            if let Some(old) = line.building(&ai.rules)
                && let Some(id) = self.new_id(&old.id)
                && let Some(new) = ai.rules.find(Kind::Building, id)
            {
                let argument =
                    Packed { position: new.position, ..Packed::of(line.argument) }.argument();
                slot.value = line_text(line.mission, argument);
                has_changed = true;
            }
        }
        if has_changed { Some(slots) } else { None }
    }

    /// What a condition counts afterwards, or `None` if that stays.
    pub(super) fn counted(&self, ai: &Ai, trigger: &AiTrigger) -> Option<&Arc<str>> {
        self.new_id(&ai.rules[trigger.counted_type()?].id)
    }
}
