//! The lines of a script. Jumps keep their targets.

use super::slots::{check_position, current_slots, move_item};
use super::transaction::Edit;
use super::{Destination, Editor, Outcome, Refusal, refuse};
use crate::engine::{Argument, Engine, Mission, Packed};
use crate::format::ini::Slot;
use crate::model::ai::{Ai, Handle, Script};
use crate::model::analysis::AiName;
use crate::model::game::LayerId;

/// The [`Argument::Quarry`] "anything".
pub(super) const ANY_QUARRY: i32 = 1;
/// An [`Argument::Line`] counts from 1.
const FIRST_LINE: i32 = 1;
const USUAL_SECONDS: i32 = 10;
/// The one of [`crate::engine::BUILDING_SELECTORS`] that picks the nearest building.
const NEAREST_BUILDING: i32 = 2;

/// One change to a script. Positions count the lines from 0.
#[derive(Clone, Copy, Debug)]
pub enum ScriptEdit {
    /// Replaces a line.
    Set {
        /// The line's position.
        at: usize,
        /// Its first number.
        mission: i32,
        /// Its second number.
        argument: i32,
    },
    /// Adds a line.
    Insert {
        /// The position that it is to have.
        at: usize,
        /// Its first number.
        mission: i32,
        /// Its second number. That of a jump counts the lines as they were before.
        argument: i32,
    },
    /// Repeats the line at this position below it.
    Duplicate(usize),
    /// Removes the line at this position.
    Remove(usize),
    /// Changes the order of the lines.
    Move {
        /// The line's position.
        from: usize,
        /// The position that it is to have.
        to: usize,
    },
}

impl ScriptEdit {
    /// The argument that a line gets when its mission is chosen.
    pub fn first_argument(engine: &Engine, mission: i32) -> i32 {
        let Some(mission) = engine.mission(mission) else { return 0 };
        match mission.argument {
            Argument::Quarry => ANY_QUARRY,
            Argument::Line => FIRST_LINE,
            Argument::Seconds => USUAL_SECONDS,
            Argument::Building => Packed { position: 0, detail: NEAREST_BUILDING }.argument(),
            _ => 0,
        }
    }
}

/// A script line as it is written.
pub(super) fn line_text(mission: i32, argument: i32) -> String {
    format!("{mission},{argument}")
}

/// The position that a line jumps to, if it is a jump.
fn jump_target(mission: i32, argument: i32) -> Option<usize> {
    if mission != Mission::JUMP || argument < FIRST_LINE {
        return None;
    }
    usize::try_from(argument - FIRST_LINE).ok()
}

/// A line of a [`ScriptDraft`].
#[derive(Clone)]
struct DraftLine {
    slot: Slot,
    /// Where it stood before the edit. `None` for a new line or a copy.
    old_position: Option<usize>,
    /// The old position of the line that it jumps to, and has to follow.
    jumps_to: Option<usize>,
}

/// A script's lines, with one edit to be made to them.
struct ScriptDraft {
    lines: Vec<DraftLine>,
    /// How many lines there were before the edit.
    old_length: usize,
}

impl ScriptDraft {
    fn of(ai: &Ai, handle: Handle) -> ScriptDraft {
        let old_lines = match handle.typed::<Script>() {
            Some(script) => ai[script].lines.as_slice(),
            None => &[],
        };
        let mut lines = Vec::new();
        for (slot, line) in current_slots(ai, handle).into_iter().zip(old_lines) {
            let jumps_to = jump_target(line.mission, line.argument);
            lines.push(DraftLine { slot, old_position: Some(lines.len()), jumps_to });
        }
        ScriptDraft { lines, old_length: old_lines.len() }
    }

    fn apply(&mut self, change: ScriptEdit) -> Result<(), Refusal> {
        match change {
            ScriptEdit::Set { at, mission, argument } => {
                check_position(at, self.old_length)?;
                self.lines[at].slot.value = line_text(mission, argument);
                // No line moves, so a jump is written as it was given.
                self.lines[at].jumps_to = None;
            }
            ScriptEdit::Insert { at, mission, argument } => {
                let line = DraftLine {
                    slot: Slot { from: None, value: line_text(mission, argument) },
                    old_position: None,
                    jumps_to: jump_target(mission, argument),
                };
                self.lines.insert(at.min(self.old_length), line);
            }
            ScriptEdit::Duplicate(at) => {
                check_position(at, self.old_length)?;
                let copy = DraftLine { old_position: None, ..self.lines[at].clone() };
                self.lines.insert(at + 1, copy);
            }
            ScriptEdit::Remove(at) => {
                check_position(at, self.old_length)?;
                self.lines.remove(at);
            }
            ScriptEdit::Move { from, to } => {
                check_position(from, self.old_length)?;
                move_item(&mut self.lines, from, to);
            }
        }
        Ok(())
    }

    /// Where a jump to an old position has to go. One to a deleted line goes on to the line after
    /// it, and one past the end stays past the end.
    fn new_target(&self, old_target: usize) -> usize {
        if old_target >= self.old_length {
            return old_target.max(self.lines.len());
        }
        for old_position in old_target..self.old_length {
            let found = self.lines.iter().position(|line| line.old_position == Some(old_position));
            if let Some(position) = found {
                return position;
            }
        }
        self.lines.len()
    }

    /// The position of the first line that jumps to itself.
    fn endless_jump(&self) -> Option<usize> {
        for (position, line) in self.lines.iter().enumerate() {
            if let Some(old_target) = line.jumps_to
                && self.new_target(old_target) == position
            {
                return Some(position);
            }
        }
        None
    }

    /// The lines to write. A jump keeps its text unless its target has moved.
    fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        for line in &self.lines {
            let mut slot = line.slot.clone();
            if let Some(old_target) = line.jumps_to {
                let new_target = self.new_target(old_target);
                if new_target != old_target {
                    slot.value = line_text(Mission::JUMP, new_target as i32 + FIRST_LINE);
                }
            }
            slots.push(slot);
        }
        slots
    }
}

impl Edit<'_> {
    /// For a line that is written under the key `slot`. If it fills a gap between keys, it moves
    /// the later lines down, and jumps count lines.
    pub(super) fn keep_jumps(
        &mut self,
        script: &Script,
        slot: usize,
        layer: LayerId,
    ) -> Result<(), Refusal> {
        if script.lines.iter().any(|line| line.slot == slot) {
            return Ok(());
        }
        let file = self.layer(layer)?;
        let first_moved = script.lines.partition_point(|line| line.slot < slot);
        let moved = first_moved..script.lines.len();
        for line in &script.lines {
            if let Some(target) = jump_target(line.mission, line.argument)
                && moved.contains(&target)
            {
                let text = line_text(Mission::JUMP, line.argument + 1);
                self.draft(&file).set(&script.head.id, &line.slot.to_string(), &text);
            }
        }
        Ok(())
    }
}

impl Editor<'_> {
    /// Changes the lines that a script has in this scenario, and writes all of them.
    pub fn edit_script(
        self,
        script: &AiName,
        change: ScriptEdit,
        destination: &Destination,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let handle = self.find(script)?;
        let mut draft = ScriptDraft::of(ai, handle);
        draft.apply(change)?;
        let limit = ai.engine().limits.script_lines;
        if draft.lines.len() > limit {
            refuse!("A script holds {limit} lines; the game would not read more.");
        }
        let mut edit = self.begin(format!("Change the lines of {}", ai.head(handle).name));
        if let Some(position) = draft.endless_jump() {
            let number = position + 1;
            edit.notes.push(format!("Line {number} jumps to itself, so the team gets no further."));
        }
        edit.write_slots(handle, &draft.slots(), destination)?;
        edit.finish()
    }
}
