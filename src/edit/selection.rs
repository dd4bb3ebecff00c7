//! Edits to all that a selection of AI objects consists of.

use rustc_hash::FxHashSet;

use super::difficulty::scaled_count;
use super::slots::current_slots;
use super::substitution::Substitution;
use super::transaction::Edit;
use super::{AiTriggerEdit, Destination, Editor, Outcome, Refusal, Replacement, UnitCount, refuse};
use crate::engine::{AiTriggerField, Kind, TeamKey};
use crate::model::ai::{Ai, AiTrigger, Handle, Id, Listed, Member, Script, TaskForce};
use crate::model::analysis::AiName;
use crate::model::rules::Object;
use crate::model::wording::some_of;

/// What scaling changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Scaled {
    /// The members of the task forces.
    Counts,
    /// All three weights of the AI triggers.
    Weights,
}

/// Each once, in the order in which they are first met.
fn distinct(handles: impl Iterator<Item = Handle>) -> Vec<Handle> {
    let mut seen = FxHashSet::default();
    handles.filter(|&handle| seen.insert(handle)).collect()
}

fn parts<T: Listed>(ai: &Ai, selection: &[Handle], key: TeamKey) -> Vec<Id<T>> {
    let all = distinct(selection.iter().flat_map(|&handle| ai.parts_around(handle, key)));
    all.into_iter().filter(|&part| ai.head(part).is_defined()).filter_map(Handle::typed).collect()
}

/// The units and buildings that a selection names, and so could have replaced.
pub fn types_named_by<'a>(ai: &'a Ai, selection: &[Handle]) -> Vec<&'a Object> {
    let mut types = Vec::new();
    for force in parts::<TaskForce>(ai, selection, TeamKey::TaskForce) {
        types.extend(ai[force].members().filter_map(Member::unit));
    }
    for script in parts::<Script>(ai, selection, TeamKey::Script) {
        types.extend(
            ai[script].lines.iter().filter_map(|line| Some(line.building(&ai.rules)?.handle)),
        );
    }
    for trigger in selection.iter().filter_map(|handle| handle.typed::<AiTrigger>()) {
        types.extend(ai[trigger].counted_type());
    }
    types.sort_unstable();
    types.dedup();
    let mut objects: Vec<&Object> = types.into_iter().map(|object| &ai.rules[object]).collect();
    objects.sort_by_key(|object| object.kind == Kind::Building);
    objects
}

impl Edit<'_> {
    /// Names the teams outside a selection that share a changed part with it.
    fn warn_of_other_teams(&mut self, selection: &[Handle], changed: &[Handle]) {
        let ai = self.before().ai();
        let meant: FxHashSet<Handle> = selection
            .iter()
            .flat_map(|&handle| ai.teams_around(handle))
            .map(Handle::from)
            .collect();
        let mut others =
            distinct(changed.iter().flat_map(|&part| ai.teams_around(part)).map(Handle::from));
        others.retain(|team| !meant.contains(team));
        if !others.is_empty() {
            let names = some_of(others.into_iter().map(|team| ai.label(team)));
            self.caveats
                .push(format!("Through shared task forces or scripts, this also changes {names}."));
        }
    }

    /// Gives an AI trigger a start weight, and bounds in the same proportion to it as before.
    fn reweigh(
        &mut self,
        trigger: Id<AiTrigger>,
        start: i32,
        destination: &Destination,
    ) -> Result<(), Refusal> {
        let ai = self.before().ai();
        let old = ai[trigger].weights;
        let factor = f64::from(start) / f64::from(old.start);
        let scaled =
            |weight: i32| ((f64::from(weight) * factor).round() as i32).max(weight.clamp(0, 1));
        let changes = [
            AiTriggerEdit::Number(AiTriggerField::StartWeight, start),
            AiTriggerEdit::Number(AiTriggerField::MinimumWeight, scaled(old.minimum).min(start)),
            AiTriggerEdit::Number(AiTriggerField::MaximumWeight, scaled(old.maximum).max(start)),
        ];
        for layer in destination.layers_for(ai, trigger.into()) {
            self.edit_trigger(trigger.into(), &changes, layer)?;
        }
        Ok(())
    }
}

impl Editor<'_> {
    /// Replaces a type in the task forces and scripts of a selection, and in its own conditions.
    pub fn replace_type(
        self,
        objects: &[AiName],
        replacement: &Replacement,
        destination: &Destination,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let selection = self.find_all(objects)?;
        let substitution = Substitution::of(&ai.rules, std::slice::from_ref(replacement))?;
        let Replacement { old, new } = replacement;
        let mut edit =
            self.begin(format!("Replace {old} by {new} in {}", ai.selection_text(&selection)));

        let mut changed = Vec::new();
        for force in parts::<TaskForce>(ai, &selection, TeamKey::TaskForce) {
            if let Some(slots) = substitution.members(ai, force) {
                edit.write_slots(force.into(), &slots, destination)?;
                changed.push(force.into());
            }
        }
        for script in parts::<Script>(ai, &selection, TeamKey::Script) {
            if let Some(slots) = substitution.orders(ai, script) {
                edit.write_slots(script.into(), &slots, destination)?;
                changed.push(script.into());
            }
        }
        for trigger in selection.iter().filter_map(|handle| handle.typed::<AiTrigger>()) {
            let Some(id) = substitution.counted(ai, &ai[trigger]) else { continue };
            for layer in destination.layers_for(ai, trigger.into()) {
                edit.edit_trigger(
                    trigger.into(),
                    &[AiTriggerEdit::Text(AiTriggerField::Object, Some(id.clone()))],
                    layer,
                )?;
            }
        }
        edit.warn_of_other_teams(&selection, &changed);
        edit.finish()
    }

    /// Scales the counts that a selection sends, or the weights that send it. None falls to 0.
    pub fn scale(
        self,
        objects: &[AiName],
        scaled: Scaled,
        percent: i32,
        destination: &Destination,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let selection = self.find_all(objects)?;
        let what = scaled.to_string().to_lowercase();
        let label = format!("Scale the {what} of {} to {percent}%", ai.selection_text(&selection));
        if scaled == Scaled::Weights {
            let around =
                selection.iter().flat_map(|&handle| ai.triggers_around(handle)).map(Handle::from);
            let triggers = distinct(around).into_iter().filter_map(Handle::typed::<AiTrigger>);
            let weights: Vec<_> =
                triggers.map(|id| (id, scaled_count(ai[id].weights.start, percent))).collect();
            return self.set_weights(label, &weights, destination);
        }

        let mut edit = self.begin(label);
        let mut changed = Vec::new();
        for force in parts::<TaskForce>(ai, &selection, TeamKey::TaskForce) {
            let old_slots = current_slots(ai, force.into());
            let mut slots = old_slots.clone();
            for (member, slot) in ai[force].slots.iter().zip(&mut slots) {
                let count = scaled_count(member.count, percent);
                if count != member.count {
                    slot.value = UnitCount { count, unit: member.id.clone() }.to_string();
                }
            }
            if slots != old_slots {
                edit.write_slots(force.into(), &slots, destination)?;
                changed.push(force.into());
            }
        }
        edit.warn_of_other_teams(&selection, &changed);
        edit.finish()
    }

    /// Gives AI triggers of this load new start weights. Their bounds keep their proportion.
    pub fn set_weights(
        self,
        label: String,
        weights: &[(Id<AiTrigger>, i32)],
        destination: &Destination,
    ) -> Outcome {
        if weights.is_empty() {
            refuse!("No AI trigger sends any of these.");
        }
        let mut edit = self.begin(label);
        for &(trigger, start) in weights {
            let old = self.analysis.ai()[trigger].weights.start;
            if old > 0 && old != start {
                edit.reweigh(trigger, start, destination)?;
            }
        }
        edit.finish()
    }
}
