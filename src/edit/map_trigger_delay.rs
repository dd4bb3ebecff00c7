//! Making some of a map trigger's actions happen later.
//!
//! A trigger's own countdown runs from the start of the game, not from its other events. So the
//! actions move to a second trigger, whose countdown begins when the first enables it.

use super::map_trigger::{NewTrigger, USUAL_DELAY};
use super::naming::suffixed;
use super::step_row::StepRow;
use super::{Editor, Outcome, StepEdit, refuse};
use crate::engine::{Affects, Behaviour, action};
use crate::format::ini::value;
use crate::model::ai::{MapLogic, Persistence, Step, Trigger, TriggerField, duration_text};
use crate::model::game::LayerId;
use crate::model::scripting::StepList;

/// Which actions are to wait, and for how long.
#[derive(Clone, Debug)]
pub struct DelayPlan {
    /// The trigger's ID.
    pub trigger: String,
    /// Positions among its actions, from 0.
    pub actions: Vec<usize>,
    /// The length of the wait.
    pub seconds: i32,
}

impl DelayPlan {
    /// A minute for every action that can wait.
    pub fn usual(logic: &MapLogic, trigger: &Trigger) -> DelayPlan {
        let movable =
            trigger.actions.iter().filter(|step| why_undelayable(logic, trigger, step).is_none());
        DelayPlan {
            trigger: trigger.id.to_string(),
            actions: movable.map(|step| step.position).collect(),
            seconds: USUAL_DELAY,
        }
    }
}

/// Why an action would do something else in another trigger, as the end of a sentence.
pub fn why_undelayable(logic: &MapLogic, trigger: &Trigger, step: &Step) -> Option<&'static str> {
    let Some(known) = step.known else { return Some("OpenTS does not know it") };
    if known.behaviour == (Behaviour::Action { affects: Affects::Holders }) {
        return Some("it acts on what holds this trigger's tag");
    }
    let stops_it = step.stopped_trigger().is_some_and(|stopped| logic[stopped].id == trigger.id);
    let destroys_its_tag = step.is_action(action::DESTROY_TAG)
        && step.tag.is_some_and(|tag| trigger.tags.contains(&tag));
    if stops_it || destroys_its_tag {
        return Some("it keeps this trigger from firing again");
    }
    if step.is_action(action::HOLD_VICTORY) {
        return Some("victory waits for this trigger's tag");
    }
    None
}

fn can_fire_again(logic: &MapLogic, trigger: &Trigger) -> bool {
    let is_forced = logic.actions().any(|(_, step)| {
        step.is_action(action::FORCE_TRIGGER)
            && step.trigger.is_some_and(|forced| logic[forced].id == trigger.id)
    });
    let has_copies =
        trigger.tags.len() > 1 || logic.tags_of(trigger).any(|tag| !tag.teams.is_empty());
    logic.repeats(trigger) || is_forced || has_copies
}

fn aimed_at(number: i32, at: usize, id: &str) -> [StepEdit; 2] {
    [StepEdit::Add(number), StepEdit::Target { at, id: id.into() }]
}

impl Editor<'_> {
    /// Moves the actions to a new trigger that fires some time after this one, and selects it.
    pub fn delay_actions(self, plan: &DelayPlan) -> Outcome {
        let ai = self.analysis.ai();
        let logic = ai.logic();
        let trigger = self.map_trigger(&plan.trigger)?;
        let (moved, kept): (Vec<&Step>, Vec<&Step>) =
            trigger.actions.iter().partition(|step| plan.actions.contains(&step.position));
        let Some(first) = moved.first() else { refuse!("Choose an action to delay.") };
        for step in &moved {
            if let Some(reason) = why_undelayable(logic, trigger, step) {
                refuse!("{} cannot wait, since {reason}.", step.name());
            }
        }

        let mut edit = self.begin(format!("Delay actions of {}", trigger.name));
        let mut used = self.used_names();
        let row = ai.game.entry(first.loc).map_or("", |entry| entry.value);
        let repeats = can_fire_again(logic, trigger);
        let later = NewTrigger {
            name: suffixed(ai.engine(), &trigger.name, " (delayed)"),
            owner: ai.game.entry(trigger.loc).and_then(|row| owner_of(row.value)),
            is_disabled: true,
            difficulties: trigger.is_on,
            persistence: if repeats { Persistence::Repeating } else { Persistence::Once },
            delay: plan.seconds,
            actions: StepRow::parse(StepList::Actions, row).only(&plan.actions).text(),
        };
        let mut rows = edit.add_map_trigger(&mut used, &later)?;
        if repeats {
            // It then lies ready for the next time, rather than firing again by itself.
            let mut actions = later.actions;
            for step in aimed_at(action::DISABLE_TRIGGER, moved.len(), &rows.id) {
                actions = StepRow::edited(ai.engine(), StepList::Actions, &actions, &step)?;
            }
            rows.actions = Some(actions);
            edit.write_trigger_rows(&edit.layer(LayerId::Map)?, &rows);
        }

        let mut steps: Vec<StepEdit> =
            moved.iter().rev().map(|step| StepEdit::Remove(step.position)).collect();
        steps.extend(aimed_at(action::ENABLE_TRIGGER, kept.len(), &rows.id));
        edit.edit_steps(trigger, StepList::Actions, &steps)?;
        edit.notes.push(format!(
            "A new trigger does the delayed actions {} after the first has fired.",
            duration_text(plan.seconds)
        ));
        if repeats {
            edit.notes
                .push("If this one fires again during the wait, the wait begins anew.".into());
        }
        edit.finish()
    }
}

/// As the row has it, so that a start position stays one.
fn owner_of(row: &str) -> Option<String> {
    value::items(row).nth(TriggerField::Owner.position()).map(String::from)
}
