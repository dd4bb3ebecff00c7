//! Scripts name buildings by position, so a change to the rules can give an untouched line another meaning.

use super::{Ai, ScriptLine, plural};
use crate::engine::{Argument, Kind};

impl Ai {
    fn building_of(&self, line: &ScriptLine) -> Option<&str> {
        self.rules
            .at(Kind::Building, Argument::unpack(line.argument).0)
            .map(|building| &*building.id)
    }

    /// A sentence if lines that are written as they were `before` now pick other buildings.
    pub fn shift_notice(&self, before: &Ai) -> Option<String> {
        let scripts = self
            .scripts
            .all()
            .iter()
            .filter_map(|script| Some((before.scripts.get(&script.head.id)?, script)));
        let lines = scripts.flat_map(|(old, new)| old.lines.iter().zip(&new.lines));
        let unchanged =
            lines.filter(|(old, new)| (old.mission, old.argument) == (new.mission, new.argument));
        let mut shifted = unchanged
            .map(|(_, line)| line)
            .filter(|line| {
                self.rules.is_loaded() && line.argument_kind() == Some(Argument::Building)
            })
            .filter(|line| {
                before.building_of(line).is_some_and(|old| self.building_of(line) != Some(old))
            });
        let first = shifted.next()?;
        Some(format!(
            "That change shifted the buildings under {}: {} meant {} and now means {}.",
            plural(shifted.count() + 1, "script line"),
            self.game.place(first.loc)?,
            before.building_of(first)?,
            self.building_of(first).unwrap_or("nothing")
        ))
    }
}
