//! The numbered lines of task forces and scripts. A later file replaces them whole, so they are written whole.

use std::sync::Arc;

use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::ai::{Ai, Handle, MAX_MEMBERS, MAX_SCRIPT_LINES, Member, MemberFate, Script, TaskForce};
use crate::analysis::AiName;
use crate::game::{Layer, LayerId, LayerSet};
use crate::ini::Slot;
use crate::schema::Mission;

/// Positions count the slots that are written, from 0.
#[derive(Clone, Debug)]
pub enum ForceEdit {
    Add { unit: Arc<str>, count: i32 },
    SetCount(usize, i32),
    SetUnit(usize, Arc<str>),
    Remove(usize),
    Move { from: usize, to: usize },
}

/// Positions count the lines from 0.
#[derive(Clone, Copy, Debug)]
pub enum ScriptEdit {
    Set { at: usize, mission: i32, argument: i32 },
    Insert { at: usize, mission: i32, argument: i32 },
    Duplicate(usize),
    Remove(usize),
    Move { from: usize, to: usize },
}

impl ScriptEdit {
    /// The argument that a line gets when its mission is chosen.
    pub fn first_argument(mission: i32) -> i32 {
        use crate::schema::Argument;
        match Mission::get(mission).map(|mission| mission.argument) {
            Some(Argument::Quarry | Argument::Line) => 1,
            Some(Argument::Seconds) => 10,
            Some(Argument::Building) => Argument::pack(0, 2),
            _ => 0,
        }
    }
}

/// The slots that a layer writes for an object, by key.
fn slots_in(ai: &Ai, handle: Handle, layer: LayerId) -> Vec<(usize, String)> {
    let entries = ai.game.layer(layer).into_iter().flat_map(|layer| layer.document.entries(&ai.head(handle).id));
    let mut slots: Vec<_> =
        entries.filter_map(|entry| Some((handle.kind.slot(entry.key)?, entry.value.to_owned()))).collect();
    slots.sort();
    slots
}

fn current_slots(ai: &Ai, handle: Handle) -> Vec<Slot> {
    let slots = ai.head(handle).read.last().map(|loc| slots_in(ai, handle, loc.layer)).unwrap_or_default();
    slots.into_iter().map(|(key, value)| Slot { from: Some(key), value }).collect()
}

fn shift<T>(items: &mut [T], from: usize, to: usize) {
    match to.min(items.len() - 1) {
        to if from < to => items[from..=to].rotate_left(1),
        to => items[to..=from].rotate_right(1),
    }
}

fn check_position(position: usize, count: usize) -> Result<usize, Refusal> {
    if position < count { Ok(position) } else { refuse!("That line no longer exists.") }
}

impl Edit<'_> {
    /// Repeats the slots that a layer inherits, since its new section would drop them.
    pub(super) fn repeat_slots(&mut self, handle: Handle, layer: &Arc<Layer>) {
        let ai = self.before().ai();
        let head = ai.head(handle);
        let earlier = head.read.iter().map(|loc| loc.layer).filter(|&read| LayerSet::before(layer.id).contains(read));
        let versions: Vec<_> = earlier.map(|read| slots_in(ai, handle, read)).collect();
        let first_version = || head.read.first().map(|loc| slots_in(ai, handle, loc.layer));
        for (key, text) in versions.last().cloned().or_else(first_version).unwrap_or_default() {
            self.draft(layer).set(&head.id, &key.to_string(), &text);
        }
        let varies = |other: &Ai| {
            let in_other = other.find(handle.kind, &head.id).map(|found| current_slots(other, found));
            in_other.is_some_and(|slots| !slots.is_empty() && slots != current_slots(ai, handle))
        };
        let others = if layer.id == LayerId::Map && handle.kind.slots() > 0 { ai.game.scenarios() } else { Vec::new() };
        if others.into_iter().any(|scenario| varies(&self.before().ai_in(scenario))) {
            self.caveats.push(format!(
                "{} has other lines with Firestorm on than off, but the map has to repeat one set for both. It would get those of a {}.",
                head.name, ai.scenario
            ));
        }
    }

    /// A line that fills a gap between keys moves the later lines down, and jumps count lines.
    pub(super) fn keep_jumps(&mut self, script: &Script, slot: usize, layer: LayerId) -> Result<(), Refusal> {
        let Err(position) = script.lines.binary_search_by_key(&slot, |line| line.slot) else { return Ok(()) };
        let (layer, moved) = (self.layer(layer)?, position as i32 + 1..=script.lines.len() as i32);
        for jump in script.lines.iter().filter(|line| line.mission == Mission::JUMP && moved.contains(&line.argument)) {
            self.draft(&layer).set(
                &script.head.id,
                &jump.slot.to_string(),
                &format!("{},{}", Mission::JUMP, jump.argument + 1),
            );
        }
        Ok(())
    }

    fn write_slots(&mut self, handle: Handle, slots: &[Slot], layers: &[LayerId]) -> Result<(), Refusal> {
        let ai = self.before().ai();
        let (head, in_force) = (ai.head(handle), slots_in(ai, handle, ai.layer_for(handle)));
        let own_layer = [ai.layer_for(handle)];
        let layers = if layers.is_empty() { &own_layer } else { layers };
        for &id in layers {
            let (layer, own) = (self.open_section(handle, id)?, slots_in(ai, handle, id));
            let is_same_line = |key: &usize| own.iter().any(|line| line.0 == *key && in_force.contains(line));
            let slots: Vec<_> = slots
                .iter()
                .map(|slot| Slot { from: slot.from.filter(is_same_line), value: slot.value.clone() })
                .collect();
            if layer.is_assembled() {
                slots
                    .iter()
                    .enumerate()
                    .for_each(|(key, slot)| self.draft(&layer).set(&head.id, &key.to_string(), &slot.value));
                own.iter()
                    .filter(|(key, _)| *key >= slots.len())
                    .for_each(|(key, _)| self.erase(&layer, &head.id, &key.to_string()));
            } else {
                self.draft(&layer).set_slots(&head.id, handle.kind.slots(), &slots);
            }
            // A section without keys does not exist, and the earlier list would come back.
            if slots.is_empty() && layer.document.get(&head.id, "Name").is_none() {
                self.draft(&layer).set(&head.id, "Name", &head.name);
            }
        }
        if layers.iter().all(|&layer| layer < ai.layer_for(handle)) {
            self.notes.push(format!(
                "{} replaces this {} in this scenario.",
                ai.game.name(ai.layer_for(handle)),
                handle.kind
            ));
        }
        Ok(())
    }
}

fn member_text(count: i32, unit: &str) -> Result<String, Refusal> {
    if count < 1 {
        refuse!("A member needs a count of at least 1.");
    }
    crate::ini::check_value(unit)?;
    Ok(format!("{count},{unit}"))
}

/// One type in two slots is never filled, so a unit that is there already gets a higher count.
fn add_member(slots: &mut Vec<Slot>, unit: &str, count: i32) -> Result<(), Refusal> {
    let count_of = |slot: &Slot| {
        Member::parse(&slot.value).filter(|(_, id)| id.eq_ignore_ascii_case(unit)).map(|(count, _)| count)
    };
    match slots.iter().enumerate().find_map(|(position, slot)| Some((position, count_of(slot)?))) {
        Some((position, present)) => slots[position].value = member_text(present.saturating_add(count), unit)?,
        None if slots.len() >= MAX_MEMBERS => {
            refuse!("A task force holds {MAX_MEMBERS} kinds of unit; the game would not read a seventh.")
        }
        None => slots.push(Slot { from: None, value: member_text(count, unit)? }),
    }
    Ok(())
}

impl Editor<'_> {
    pub fn edit_force(self, force: &AiName, change: ForceEdit, layers: &[LayerId]) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(force)?);
        let members = handle.typed::<TaskForce>().map_or(&[][..], |force| &ai[force].slots);
        let member = |position| check_position(position, members.len()).map(|position| &members[position]);
        let mut slots = current_slots(ai, handle);
        match change {
            ForceEdit::Add { unit, count } => add_member(&mut slots, &unit, count)?,
            ForceEdit::SetCount(at, _) if member(at)?.fate == MemberFate::Malformed => {
                refuse!("Pick a unit for this line first.")
            }
            ForceEdit::SetCount(at, count) => slots[at].value = member_text(count, &member(at)?.id)?,
            ForceEdit::SetUnit(at, unit) if members.iter().any(|other| other.id.eq_ignore_ascii_case(&unit)) => {
                let count = member(at)?.count.max(1);
                if !member(at)?.id.eq_ignore_ascii_case(&unit) {
                    slots.remove(at);
                    add_member(&mut slots, &unit, count)?;
                }
            }
            ForceEdit::SetUnit(at, unit) => slots[at].value = member_text(member(at)?.count.max(1), &unit)?,
            ForceEdit::Remove(at) => drop(slots.remove(check_position(at, members.len())?)),
            ForceEdit::Move { from, to } => shift(&mut slots, check_position(from, members.len())?, to),
        }
        let mut edit = self.begin(format!("Change the members of {}", ai.head(handle).name));
        edit.write_slots(handle, &slots, layers)?;
        edit.finish()
    }

    pub fn edit_script(self, script: &AiName, change: ScriptEdit, layers: &[LayerId]) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(script)?);
        let old = handle.typed::<Script>().map_or(&[][..], |script| &ai[script].lines);
        // Each line with its old position, which a copy does not have, and the old position that it jumps to.
        let jump = |mission, argument: i32| {
            usize::try_from(argument).ok()?.checked_sub(1).filter(|_| mission == Mission::JUMP)
        };
        let lines = current_slots(ai, handle).into_iter().zip(old).enumerate();
        let mut lines: Vec<_> =
            lines.map(|(position, (slot, line))| (slot, Some(position), jump(line.mission, line.argument))).collect();
        let checked = |position| check_position(position, old.len());
        match change {
            ScriptEdit::Set { at, mission, argument } => {
                let line = &mut lines[checked(at)?];
                (line.0.value, line.2) = (format!("{mission},{argument}"), None);
            }
            ScriptEdit::Insert { at, mission, argument } => {
                lines.insert(
                    at.min(old.len()),
                    (Slot { from: None, value: format!("{mission},{argument}") }, None, jump(mission, argument)),
                );
            }
            ScriptEdit::Duplicate(at) => lines.insert(checked(at)? + 1, (lines[at].0.clone(), None, lines[at].2)),
            ScriptEdit::Remove(at) => drop(lines.remove(checked(at)?)),
            ScriptEdit::Move { from, to } => shift(&mut lines, checked(from)?, to),
        }
        if lines.len() > MAX_SCRIPT_LINES {
            refuse!("A script holds {MAX_SCRIPT_LINES} lines; the game would not read more.");
        }
        // A jump to a deleted line goes on to the one after it, and a jump past the end stays past the end.
        let new_position = |target: usize| {
            let survivor =
                (target..old.len()).find_map(|position| lines.iter().position(|line| line.1 == Some(position)));
            survivor.unwrap_or(if target < old.len() { lines.len() } else { lines.len().max(target) })
        };
        let retargeted = |(slot, _, target): &(Slot, _, Option<usize>)| match target
            .filter(|&target| new_position(target) != target)
        {
            Some(target) => Slot { from: slot.from, value: format!("{},{}", Mission::JUMP, new_position(target) + 1) },
            None => slot.clone(),
        };
        let mut edit = self.begin(format!("Change the lines of {}", ai.head(handle).name));
        let is_stuck =
            |(position, line): (usize, &(Slot, _, Option<usize>))| line.2.map(new_position) == Some(position);
        edit.notes.extend(
            lines
                .iter()
                .enumerate()
                .position(is_stuck)
                .map(|at| format!("Line {} jumps to itself, so the team gets no further.", at + 1)),
        );
        edit.write_slots(handle, &lines.iter().map(retargeted).collect::<Vec<_>>(), layers)?;
        edit.finish()
    }
}
