//! The members of a task force.

use std::sync::Arc;

use super::slots::{check_position, current_slots, shift};
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::Engine;
use crate::format::ini::{Slot, check_value};
use crate::model::ai::{MemberFate, TaskForce};
use crate::model::analysis::AiName;
use crate::model::game::LayerId;
use crate::model::scripting;

/// Positions count the slots that are written, from 0.
#[derive(Clone, Debug)]
pub enum ForceEdit {
    Add { unit: Arc<str>, count: i32 },
    SetCount(usize, i32),
    SetUnit(usize, Arc<str>),
    Remove(usize),
    Move { from: usize, to: usize },
}

fn member_text(count: i32, unit: &str) -> Result<String, Refusal> {
    if count < 1 {
        refuse!("A member needs a count of at least 1.");
    }
    check_value(unit)?;
    Ok(format!("{count},{unit}"))
}

/// One type in two slots is never filled, so a unit that is there already gets a higher count.
fn add_member(slots: &mut Vec<Slot>, unit: &str, count: i32) -> Result<(), Refusal> {
    let engine = Engine::standard();
    let task_force_members = engine.limits.task_force_members;
    let count_of = |slot: &Slot| {
        scripting::member(&slot.value)
            .filter(|member| member.unit.eq_ignore_ascii_case(unit))
            .map(|member| member.count)
    };
    match slots.iter().enumerate().find_map(|(position, slot)| Some((position, count_of(slot)?))) {
        Some((position, present)) => {
            slots[position].value = member_text(present.saturating_add(count), unit)?;
        }
        None if slots.len() >= engine.limits.task_force_members => {
            refuse!(
                "A task force holds {task_force_members} kinds of unit; the game would not read a seventh."
            )
        }
        None => slots.push(Slot { from: None, value: member_text(count, unit)? }),
    }
    Ok(())
}

impl Editor<'_> {
    pub fn edit_force(self, force: &AiName, change: ForceEdit, layers: &[LayerId]) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(force)?);
        let members = handle.typed::<TaskForce>().map_or(&[][..], |force| &ai[force].slots);
        let member =
            |position| check_position(position, members.len()).map(|position| &members[position]);
        let mut slots = current_slots(ai, handle);
        let label = match change {
            ForceEdit::Remove(at) => {
                format!("Remove {} from {}", ai.member_text(member(at)?), ai.head(handle).name)
            }
            _ => format!("Change the members of {}", ai.head(handle).name),
        };
        match change {
            ForceEdit::Add { unit, count } => add_member(&mut slots, &unit, count)?,
            ForceEdit::SetCount(at, _) if member(at)?.fate == MemberFate::Malformed => {
                refuse!("Pick a unit for this line first.")
            }
            ForceEdit::SetCount(at, count) => {
                slots[at].value = member_text(count, &member(at)?.id)?;
            }
            ForceEdit::SetUnit(at, unit)
                if members.iter().any(|other| other.id.eq_ignore_ascii_case(&unit)) =>
            {
                let count = member(at)?.count.max(1);
                if !member(at)?.id.eq_ignore_ascii_case(&unit) {
                    slots.remove(at);
                    add_member(&mut slots, &unit, count)?;
                }
            }
            ForceEdit::SetUnit(at, unit) => {
                slots[at].value = member_text(member(at)?.count.max(1), &unit)?;
            }
            ForceEdit::Remove(at) => drop(slots.remove(check_position(at, members.len())?)),
            ForceEdit::Move { from, to } => {
                shift(&mut slots, check_position(from, members.len())?, to);
            }
        }
        let mut edit = self.begin(label);
        edit.write_slots(handle, &slots, layers)?;
        edit.finish()
    }
}
