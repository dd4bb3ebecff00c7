//! The lines of a script. Jumps keep their targets.

use super::slots::{check_position, current_slots, shift};
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::{Engine, Mission, Packed};
use crate::format::ini::Slot;
use crate::model::ai::Script;
use crate::model::analysis::AiName;
use crate::model::game::LayerId;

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
        let engine = Engine::standard();
        use crate::engine::Argument;
        match engine.mission(mission).map(|mission| mission.argument) {
            Some(Argument::Quarry | Argument::Line) => 1,
            Some(Argument::Seconds) => 10,
            Some(Argument::Building) => Packed { position: 0, detail: 2 }.argument(),
            _ => 0,
        }
    }
}

impl Edit<'_> {
    /// A line that fills a gap between keys moves the later lines down, and jumps count lines.
    pub(super) fn keep_jumps(
        &mut self,
        script: &Script,
        slot: usize,
        layer: LayerId,
    ) -> Result<(), Refusal> {
        let Err(position) = script.lines.binary_search_by_key(&slot, |line| line.slot) else {
            return Ok(());
        };
        let layer = self.layer(layer)?;
        let moved = position as i32 + 1..=script.lines.len() as i32;
        for jump in script
            .lines
            .iter()
            .filter(|line| line.mission == Mission::JUMP && moved.contains(&line.argument))
        {
            self.draft(&layer).set(
                &script.head.id,
                &jump.slot.to_string(),
                &format!("{},{}", Mission::JUMP, jump.argument + 1),
            );
        }
        Ok(())
    }
}

impl Editor<'_> {
    pub fn edit_script(self, script: &AiName, change: ScriptEdit, layers: &[LayerId]) -> Outcome {
        let engine = self.analysis.engine();
        let script_lines = engine.limits.script_lines;
        let (ai, handle) = (self.analysis.ai(), self.find(script)?);
        let old = handle.typed::<Script>().map_or(&[][..], |script| &ai[script].lines);
        // Each line with its old position, which a copy does not have, and the old position that it jumps to.
        let jump = |mission, argument: i32| {
            usize::try_from(argument).ok()?.checked_sub(1).filter(|_| mission == Mission::JUMP)
        };
        let lines = current_slots(ai, handle).into_iter().zip(old).enumerate();
        let mut lines: Vec<_> = lines
            .map(|(position, (slot, line))| {
                (slot, Some(position), jump(line.mission, line.argument))
            })
            .collect();
        let checked = |position| check_position(position, old.len());
        match change {
            ScriptEdit::Set { at, mission, argument } => {
                let line = &mut lines[checked(at)?];
                line.0.value = format!("{mission},{argument}");
                line.2 = None;
            }
            ScriptEdit::Insert { at, mission, argument } => {
                lines.insert(
                    at.min(old.len()),
                    (
                        Slot { from: None, value: format!("{mission},{argument}") },
                        None,
                        jump(mission, argument),
                    ),
                );
            }
            ScriptEdit::Duplicate(at) => {
                lines.insert(checked(at)? + 1, (lines[at].0.clone(), None, lines[at].2));
            }
            ScriptEdit::Remove(at) => drop(lines.remove(checked(at)?)),
            ScriptEdit::Move { from, to } => shift(&mut lines, checked(from)?, to),
        }
        if lines.len() > engine.limits.script_lines {
            refuse!("A script holds {script_lines} lines; the game would not read more.");
        }
        // A jump to a deleted line goes on to the one after it, and a jump past the end stays past the end.
        let new_position = |target: usize| {
            let survivor = (target..old.len())
                .find_map(|position| lines.iter().position(|line| line.1 == Some(position)));
            survivor.unwrap_or(if target < old.len() {
                lines.len()
            } else {
                lines.len().max(target)
            })
        };
        let retargeted = |(slot, _, target): &(Slot, _, Option<usize>)| match target
            .filter(|&target| new_position(target) != target)
        {
            Some(target) => Slot {
                from: slot.from,
                value: format!("{},{}", Mission::JUMP, new_position(target) + 1),
            },
            None => slot.clone(),
        };
        let mut edit = self.begin(format!("Change the lines of {}", ai.head(handle).name));
        let is_stuck = |(position, line): (usize, &(Slot, _, Option<usize>))| {
            line.2.map(new_position) == Some(position)
        };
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
