//! One event or action of a map trigger.

use super::{TagId, TriggerId};
use crate::engine::{Behaviour, MapStep, Nature, Parameter, action, event};
use crate::format::ini::value;
use crate::model::ai::{Ai, Id, Team};
use crate::model::game::Loc;
use crate::model::scripting::{ParameterKind, StepList};

/// A field of a step that the user can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The one that every step has.
    Parameter,
    /// One of the four that follow it in an action, from 0.
    Extra(usize),
    /// An action's last.
    Last,
}

impl Slot {
    /// Its place among the step's fields, from 0.
    pub fn offset(self) -> usize {
        match self {
            Slot::Parameter => 2,
            Slot::Extra(position) => 3 + position,
            Slot::Last => 7,
        }
    }
}

/// An event or an action, as the engine holds it.
#[derive(Debug)]
pub struct Step {
    /// Which of the two it is.
    pub list: StepList,
    /// Its row.
    pub loc: Loc,
    /// Its place in the row, from 0.
    pub position: usize,
    /// Which event or action it is.
    pub number: i32,
    /// `None` for a number that the engine lacks.
    pub known: Option<&'static MapStep>,
    /// How the row says that the parameter is read.
    pub kind: ParameterKind,
    /// The parameter as a number. It is 0 with any other kind.
    pub parameter: i32,
    /// The waypoint that the last field's letters stand for.
    pub letters: Option<i32>,
    /// What the parameter finds, if it is read as a team.
    pub team: Option<Id<Team>>,
    /// Or as a trigger.
    pub trigger: Option<TriggerId>,
    /// Or as a tag.
    pub tag: Option<TagId>,
}

impl Step {
    /// What a field stands for.
    pub fn meaning(&self, slot: Slot) -> Parameter {
        let Some(known) = self.known else { return Parameter::None };
        match slot {
            Slot::Parameter => known.parameter,
            Slot::Extra(position) => {
                known.extras.get(position).map_or(Parameter::None, |extra| extra.meaning)
            }
            Slot::Last => known.last,
        }
    }

    /// The fields that the engine reads.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = vec![Slot::Parameter];
        slots.extend((0..4).map(Slot::Extra));
        slots.push(Slot::Last);
        slots.retain(|&slot| self.meaning(slot) != Parameter::None);
        slots
    }

    /// Which of the row's fields a slot is, from 0.
    pub fn field(&self, slot: Slot) -> usize {
        1 + self.position * self.list.width() + slot.offset()
    }

    /// A field as it is written. It is empty where the row ends early.
    pub fn text<'a>(&self, ai: &'a Ai, slot: Slot) -> &'a str {
        let row = ai.game.entry(self.loc).map_or("", |entry| entry.value);
        value::items(row).nth(self.field(slot)).unwrap_or_default()
    }

    /// A field as the number that the engine makes of it.
    pub fn value(&self, ai: &Ai, slot: Slot) -> i32 {
        match slot {
            Slot::Parameter => self.parameter,
            Slot::Last if self.meaning(slot) == Parameter::WaypointLetters => {
                self.letters.unwrap_or(-1)
            }
            Slot::Extra(_) | Slot::Last => value::decimal(self.text(ai, slot)),
        }
    }

    /// The kind that its parameter needs.
    pub fn needed_kind(&self) -> ParameterKind {
        match self.meaning(Slot::Parameter) {
            Parameter::Team => ParameterKind::Team,
            Parameter::Trigger => ParameterKind::Trigger,
            Parameter::Tag => ParameterKind::Tag,
            _ => ParameterKind::Number,
        }
    }

    /// The waypoint at which it happens.
    pub fn waypoint(&self) -> Option<i32> {
        if self.meaning(Slot::Parameter) == Parameter::WaypointNumber {
            return Some(self.parameter);
        }
        if self.meaning(Slot::Last) == Parameter::WaypointLetters { self.letters } else { None }
    }

    /// Whether it is the event of this number.
    pub fn is_event(&self, number: i32) -> bool {
        self.list == StepList::Events && self.number == number
    }

    /// Whether it is the action of this number.
    pub fn is_action(&self, number: i32) -> bool {
        self.list == StepList::Actions && self.number == number
    }

    /// Whether it is an event that waits for the trigger's countdown.
    pub fn is_countdown(&self) -> bool {
        self.is_event(event::COUNTDOWN) || self.is_event(event::RANDOM_COUNTDOWN)
    }

    /// Whether it is an action that sends a team in from outside.
    pub fn is_reinforcement(&self) -> bool {
        self.is_action(action::REINFORCE) || self.is_action(action::REINFORCE_AT)
    }

    /// The team that it brings into play.
    pub fn raised_team(&self) -> Option<Id<Team>> {
        if self.is_reinforcement() || self.is_action(action::CREATE_TEAM) {
            self.team
        } else {
            None
        }
    }

    /// For how long it holds, if it is a known event.
    pub fn nature(&self) -> Option<Nature> {
        match self.known?.behaviour {
            Behaviour::Event { nature, .. } => Some(nature),
            Behaviour::Action { .. } => None,
        }
    }

    /// Our name for it, or its number.
    pub fn name(&self) -> String {
        match self.known {
            Some(known) => known.name.into(),
            None => format!("Unknown {} {}", self.list.noun(), self.number),
        }
    }

    /// The trigger that it disables or destroys.
    pub fn stopped_trigger(&self) -> Option<TriggerId> {
        let stops =
            self.is_action(action::DISABLE_TRIGGER) || self.is_action(action::DESTROY_TRIGGER);
        if stops { self.trigger } else { None }
    }
}
