//! Scripts: the orders that a team follows.

use super::Head;
use super::list::listed;
use crate::engine::{AiKind, Argument, Engine, Kind, Packed};
use crate::format::ini::{Section, value};
use crate::model::game::{Layer, Loc};
use crate::model::rules::{Object, Rules};

/// The numbers that a script line's text has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptNumbers {
    /// `None` if the text does not begin with a number.
    pub mission: Option<i32>,
    /// `None` if no comma and number follow that.
    pub argument: Option<i32>,
}

impl ScriptNumbers {
    /// Reads `mission,argument`.
    pub fn parse(text: &str) -> ScriptNumbers {
        let Some((mission, rest)) = value::split_decimal(text) else {
            return ScriptNumbers { mission: None, argument: None };
        };
        let argument = rest.strip_prefix(',').and_then(value::split_decimal);
        ScriptNumbers { mission: Some(mission), argument: argument.map(|(number, _)| number) }
    }
}

/// One order, as the engine holds it.
#[derive(Clone, Copy, Debug)]
pub struct ScriptLine {
    /// The number that is its key.
    pub slot: usize,
    /// Where it is.
    pub loc: Loc,
    /// -1 where the line has no leading number.
    pub mission: i32,
    /// 0 where the line has none.
    pub argument: i32,
    /// Whether the line has both numbers.
    pub is_well_formed: bool,
}

impl ScriptLine {
    /// The type of building that it aims at.
    pub fn building<'a>(&self, rules: &'a Rules) -> Option<&'a Object> {
        if self.argument_kind(rules.engine()) != Some(Argument::Building) {
            return None;
        }
        rules.at(Kind::Building, Packed::of(self.argument).position)
    }

    /// What its argument stands for, if the mission is known.
    pub fn argument_kind(&self, engine: &Engine) -> Option<Argument> {
        engine.mission(self.mission).map(|mission| mission.argument)
    }
}

/// A ScriptType.
pub struct Script {
    /// Its ID, name and lines.
    pub head: Head,
    /// In the order of their keys, with gaps closed.
    pub lines: Vec<ScriptLine>,
}

listed!(Script in scripts);

impl Script {
    fn new(head: Head) -> Script {
        Script { head, lines: Vec::new() }
    }

    /// Whether any line orders this mission.
    pub fn has(&self, mission: i32) -> bool {
        self.lines.iter().any(|line| line.mission == mission)
    }

    /// A section replaces all lines.
    pub(super) fn read(&mut self, layer: &Layer, section: Section<'_>) {
        self.lines.clear();
        for entry in section.entries() {
            let Some(slot) = layer.engine.slot(AiKind::Script, entry.key) else { continue };
            let numbers = ScriptNumbers::parse(entry.value);
            self.lines.push(ScriptLine {
                slot,
                loc: layer.loc(entry.line),
                mission: numbers.mission.unwrap_or(-1),
                argument: numbers.argument.unwrap_or(0),
                is_well_formed: numbers.argument.is_some(),
            });
        }
        self.lines.sort_by_key(|line| line.slot);
    }
}
