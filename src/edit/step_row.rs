//! Changes to a row of `[Events]` or `[Actions]`. The text of every other field stays.

use super::transaction::with_field;
use super::{Refusal, refuse};
use crate::engine::{Engine, MapStep, Parameter};
use crate::format::ini::{check_value, trim, value};
use crate::model::ai::{Slot, waypoint_letters};
use crate::model::scripting::{Naming, StepList};

/// What an action has in a last field that it does not read.
const NO_WAYPOINT: &str = "A";
/// The place of a step's kind among its fields.
const KIND_FIELD: usize = 1;

/// A change to the events or the actions of a map trigger. Positions count from 0.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum StepEdit {
    /// Adds the event or action of this number at the end.
    Add(i32),
    /// Makes a step another event or action. Fields that mean the same in both keep their text.
    Replace { at: usize, number: i32 },
    /// Takes one out.
    Remove(usize),
    /// Gives one another place.
    Move { from: usize, to: usize },
    /// Sets a field that holds a number or a waypoint.
    Number { at: usize, slot: Slot, number: i32 },
    /// Sets a parameter to the ID of a team, a trigger or a tag.
    Target { at: usize, id: String },
}

/// The kind with which a step's parameter is read as it should be.
fn kind_of(known: &MapStep) -> &'static str {
    match (known.parameter, known.last) {
        (Parameter::Team, Parameter::Frames | Parameter::Bubble) => "4",
        (Parameter::Team, _) => "1",
        (Parameter::Trigger, _) => "2",
        (Parameter::Tag, _) => "3",
        _ => "0",
    }
}

/// A row, taken apart.
pub(super) struct StepRow {
    list: StepList,
    steps: Vec<Vec<String>>,
    /// What follows the steps that the row counts.
    surplus: Vec<String>,
}

impl StepRow {
    pub(super) fn parse(list: StepList, text: &str) -> StepRow {
        let mut fields = value::items(text).map(String::from);
        let count =
            usize::try_from(value::decimal(&fields.next().unwrap_or_default())).unwrap_or(0);
        let fields: Vec<String> = fields.collect();
        let mut chunks = fields.chunks(list.width());
        let mut steps: Vec<Vec<String>> =
            chunks.by_ref().take(count).map(<[String]>::to_vec).collect();
        // Only the last step may be short, and it need not stay the last.
        if let Some(last) = steps.last_mut() {
            while last.len() < list.width() {
                last.push(if last.len() == Slot::Last.offset() { NO_WAYPOINT } else { "0" }.into());
            }
        }
        StepRow { list, steps, surplus: chunks.flatten().cloned().collect() }
    }

    /// A row of the steps at some positions alone.
    pub(super) fn only(&self, positions: &[usize]) -> StepRow {
        let mut steps = Vec::new();
        for (position, step) in self.steps.iter().enumerate() {
            if positions.contains(&position) {
                steps.push(step.clone());
            }
        }
        StepRow { list: self.list, steps, surplus: Vec::new() }
    }

    pub(super) fn text(&self) -> String {
        let mut fields = vec![self.steps.len().to_string()];
        fields.extend(self.steps.iter().flatten().cloned());
        fields.extend(self.surplus.iter().cloned());
        fields.join(",")
    }

    fn step(&mut self, at: usize) -> Result<&mut Vec<String>, Refusal> {
        let noun = self.list.noun();
        self.steps
            .get_mut(at)
            .ok_or_else(|| Refusal(format!("The trigger has no {noun} {}.", at + 1)))
    }

    fn known<'e>(&mut self, engine: &'e Engine, at: usize) -> Result<Option<&'e MapStep>, Refusal> {
        let number = value::decimal(&self.step(at)?[0]);
        Ok(self.list.known(engine, number))
    }

    fn new_step(&self, engine: &Engine, number: i32) -> Result<Vec<String>, Refusal> {
        let Some(known) = self.list.known(engine, number) else {
            refuse!("OpenTS has no {} {number}.", self.list.noun());
        };
        let parameter = match known.parameter {
            Parameter::Team | Parameter::Trigger | Parameter::Tag | Parameter::HouseOrAny => "-1",
            _ => "0",
        };
        let mut fields = vec![number.to_string(), kind_of(known).into(), parameter.into()];
        fields.resize(self.list.width(), "0".into());
        if self.list == StepList::Actions && kind_of(known) != "4" {
            fields[Slot::Last.offset()] = NO_WAYPOINT.into();
        }
        Ok(fields)
    }

    fn replace(&mut self, engine: &Engine, at: usize, number: i32) -> Result<(), Refusal> {
        let mut new = self.new_step(engine, number)?;
        if let (Some(was), Some(now)) = (self.known(engine, at)?, self.list.known(engine, number)) {
            let old = self.step(at)?;
            let kept = [
                (Slot::Parameter, was.parameter == now.parameter),
                (Slot::Last, was.last == now.last && now.last != Parameter::None),
            ];
            for (slot, _) in kept.into_iter().filter(|&(_, means_the_same)| means_the_same) {
                new[slot.offset()].clone_from(&old[slot.offset()]);
            }
        }
        *self.step(at)? = new;
        Ok(())
    }

    /// The fields that setting a slot changes, each by its place in the step.
    fn assignment(
        &mut self,
        engine: &Engine,
        at: usize,
        slot: Slot,
        text: String,
    ) -> Result<Vec<(usize, String)>, Refusal> {
        if slot.offset() >= self.list.width() {
            refuse!("An event has only one parameter.");
        }
        let mut fields = vec![(slot.offset(), text)];
        if let Some(known) = self.known(engine, at)? {
            let written = value::decimal(&self.step(at)?[KIND_FIELD]).to_string();
            let needs_the_kind = match slot {
                Slot::Parameter => !(known.parameter == Parameter::Team && written == "1"),
                Slot::Last => kind_of(known) == "4",
                Slot::Extra(_) => false,
            };
            if needs_the_kind && written != kind_of(known) {
                fields.push((KIND_FIELD, kind_of(known).into()));
            }
        }
        Ok(fields)
    }

    /// The text of a row after an edit.
    pub(super) fn edited(
        engine: &Engine,
        list: StepList,
        text: &str,
        edit: &StepEdit,
    ) -> Result<String, Refusal> {
        let mut row = StepRow::parse(list, text);
        let (at, slot, new) = match edit {
            &StepEdit::Number { at, slot, number } => {
                let last = row.known(engine, at)?.map(|known| known.last);
                let is_letters = slot == Slot::Last && last == Some(Parameter::WaypointLetters);
                (at, slot, if is_letters { waypoint_letters(number) } else { number.to_string() })
            }
            StepEdit::Target { at, id } => {
                check_value(id)?;
                if id.contains(',')
                    || (list == StepList::Actions && matches!(Naming::of(id), Naming::Position(_)))
                {
                    refuse!(
                        "An action cannot hold the ID {id}. Give it one of at least 3 characters first."
                    );
                }
                (*at, Slot::Parameter, trim(id).into())
            }
            StepEdit::Add(_)
            | StepEdit::Replace { .. }
            | StepEdit::Remove(_)
            | StepEdit::Move { .. } => {
                row.rearrange(engine, edit)?;
                return Ok(row.text());
            }
        };
        let assignment = row.assignment(engine, at, slot, new)?;
        let first_field = 1 + at * list.width();
        let is_written = value::items(text).count() > first_field + slot.offset();
        let mut text = if is_written { text.to_owned() } else { row.text() };
        for (offset, field) in assignment {
            text = with_field(&text, first_field + offset, &field);
        }
        Ok(text)
    }

    fn rearrange(&mut self, engine: &Engine, edit: &StepEdit) -> Result<(), Refusal> {
        match *edit {
            StepEdit::Add(number) => self.steps.push(self.new_step(engine, number)?),
            StepEdit::Replace { at, number } => self.replace(engine, at, number)?,
            StepEdit::Remove(at) => {
                self.step(at)?;
                self.steps.remove(at);
            }
            StepEdit::Move { from, to } => {
                self.step(from.max(to))?;
                let moved = self.steps.remove(from);
                self.steps.insert(to, moved);
            }
            StepEdit::Number { .. } | StepEdit::Target { .. } => {}
        }
        Ok(())
    }
}
