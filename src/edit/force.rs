//! The members of a task force.

use std::sync::Arc;

use super::slots::{check_position, current_slots, move_item};
use super::{Destination, Editor, Outcome, Refusal, refuse};
use crate::engine::Engine;
use crate::format::ini::{Slot, check_value};
use crate::model::ai::{Member, MemberFate, TaskForce};
use crate::model::analysis::AiName;
use crate::model::scripting;

/// A member that a task force is to have. It is displayed as its line is written.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitCount {
    /// How many.
    pub count: i32,
    /// The ID of which unit.
    pub unit: Arc<str>,
}

impl std::fmt::Display for UnitCount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.count, self.unit)
    }
}

/// One change to a task force. Positions count the slots that are written, from 0.
#[derive(Clone, Debug)]
pub enum ForceEdit {
    /// Adds a member, or raises the count of a unit that is there already.
    Add {
        /// The unit's ID.
        unit: Arc<str>,
        /// How many more.
        count: i32,
    },
    /// Changes a member's count.
    SetCount {
        /// The member's position.
        at: usize,
        /// At least 1.
        count: i32,
    },
    /// Changes a member's unit. If another member has that unit, the two become one.
    SetUnit {
        /// The member's position.
        at: usize,
        /// The new unit's ID.
        unit: Arc<str>,
    },
    /// Removes the member at this position.
    Remove(usize),
    /// Changes the order of the members.
    Move {
        /// The member's position.
        from: usize,
        /// The position that it is to have.
        to: usize,
    },
}

/// A task force's slots, with one edit to be made to them.
struct ForceDraft<'a> {
    engine: &'static Engine,
    /// What the engine made of each slot before the edit.
    members: &'a [Member],
    slots: Vec<Slot>,
}

impl<'a> ForceDraft<'a> {
    fn member(&self, at: usize) -> Result<&'a Member, Refusal> {
        check_position(at, self.members.len())?;
        Ok(&self.members[at])
    }

    fn apply(&mut self, change: ForceEdit) -> Result<(), Refusal> {
        match change {
            ForceEdit::Add { unit, count } => self.add(unit, count)?,
            ForceEdit::SetCount { at, count } => self.set_count(at, count)?,
            ForceEdit::SetUnit { at, unit } => self.set_unit(at, unit)?,
            ForceEdit::Remove(at) => {
                check_position(at, self.members.len())?;
                self.slots.remove(at);
            }
            ForceEdit::Move { from, to } => {
                check_position(from, self.members.len())?;
                move_item(&mut self.slots, from, to);
            }
        }
        Ok(())
    }

    /// One type in two slots is never filled, so a unit that is there already gets a higher count.
    fn add(&mut self, unit: Arc<str>, count: i32) -> Result<(), Refusal> {
        for slot in &mut self.slots {
            if let Some(present) = scripting::member(&slot.value)
                && present.unit.eq_ignore_ascii_case(&unit)
            {
                slot.value = member_text(present.count.saturating_add(count), unit)?;
                return Ok(());
            }
        }
        let limit = self.engine.limits.task_force_members;
        if self.slots.len() >= limit {
            refuse!("A task force holds {limit} kinds of unit; the game would not read a seventh.");
        }
        self.slots.push(Slot { from: None, value: member_text(count, unit)? });
        Ok(())
    }

    fn set_count(&mut self, at: usize, count: i32) -> Result<(), Refusal> {
        let member = self.member(at)?;
        if member.fate == MemberFate::Malformed {
            refuse!("Pick a unit for this line first.");
        }
        self.slots[at].value = member_text(count, member.id.clone())?;
        Ok(())
    }

    fn set_unit(&mut self, at: usize, unit: Arc<str>) -> Result<(), Refusal> {
        let member = self.member(at)?;
        if member.id.eq_ignore_ascii_case(&unit) {
            return Ok(());
        }
        let count = member.count.max(1);
        if self.members.iter().any(|other| other.id.eq_ignore_ascii_case(&unit)) {
            self.slots.remove(at);
            self.add(unit, count)?;
        } else {
            self.slots[at].value = member_text(count, unit)?;
        }
        Ok(())
    }
}

fn member_text(count: i32, unit: Arc<str>) -> Result<String, Refusal> {
    if count < 1 {
        refuse!("A member needs a count of at least 1.");
    }
    check_value(&unit)?;
    Ok(UnitCount { count, unit }.to_string())
}

impl Editor<'_> {
    /// Changes the members that a task force has in this scenario, and writes all of them.
    pub fn edit_force(
        self,
        force: &AiName,
        change: ForceEdit,
        destination: &Destination,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let handle = self.find(force)?;
        let members = match handle.typed::<TaskForce>() {
            Some(force) => ai[force].slots.as_slice(),
            None => &[],
        };
        let slots = current_slots(ai, handle);
        let mut draft = ForceDraft { engine: ai.engine(), members, slots };
        let name = &ai.head(handle).name;
        let label = if let ForceEdit::Remove(at) = change {
            format!("Remove {} from {name}", ai.member_text(draft.member(at)?))
        } else {
            format!("Change the members of {name}")
        };
        draft.apply(change)?;
        let mut edit = self.begin(label);
        edit.write_slots(handle, &draft.slots, destination)?;
        edit.finish()
    }
}
