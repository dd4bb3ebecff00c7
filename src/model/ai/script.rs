//! Scripts: the orders that a team follows.

use super::list::listed;
use super::{AiKind, Head};
use crate::engine::{Argument, Mission};
use crate::format::ini::{Entry, Section, value};
use crate::model::game::{Layer, Loc};

#[derive(Clone, Copy, Debug)]
pub struct ScriptLine {
    pub slot: usize,
    pub loc: Loc,
    /// -1 where the line has no leading number.
    pub mission: i32,
    pub argument: i32,
    pub is_well_formed: bool,
}

impl ScriptLine {
    pub fn parse(text: &str) -> (Option<i32>, Option<i32>) {
        let Some((mission, rest)) = value::split_decimal(text) else { return (None, None) };
        (
            Some(mission),
            rest.strip_prefix(',').and_then(value::split_decimal).map(|(argument, _)| argument),
        )
    }

    pub fn argument_kind(&self) -> Option<Argument> {
        Mission::get(self.mission).map(|mission| mission.argument)
    }
}

pub struct Script {
    pub head: Head,
    /// In the order of their keys, with gaps closed.
    pub lines: Vec<ScriptLine>,
}

listed!(Script in scripts);

impl Script {
    fn new(head: Head) -> Script {
        Script { head, lines: Vec::new() }
    }

    pub fn has(&self, mission: i32) -> bool {
        self.lines.iter().any(|line| line.mission == mission)
    }

    /// A section replaces all lines.
    pub(super) fn read(&mut self, layer: &Layer, section: Section<'_>) {
        let to_line = |entry: Entry<'_>| {
            let slot = AiKind::Script.slot(entry.key)?;
            let (mission, argument) = ScriptLine::parse(entry.value);
            let loc = layer.loc(entry.line);
            let is_well_formed = argument.is_some();
            Some(ScriptLine {
                slot,
                loc,
                mission: mission.unwrap_or(-1),
                argument: argument.unwrap_or(0),
                is_well_formed,
            })
        };
        self.lines = section.entries().filter_map(to_line).collect();
        self.lines.sort_by_key(|line| line.slot);
    }
}
