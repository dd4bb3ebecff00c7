//! Every AI object has to stay, with every key that the change did not name.
//!
//! An object is the sections that are read for it, so only one for which others are read can differ.

use super::findings::{Findings, SideEffect};
use super::shift::Shift;
use super::trial::{Trial, can_differ};
use super::{Baseline, Proof};
use crate::edit::definition::Definition;
use crate::engine::{AiKind, ObjectKind};
use crate::model::ai::Handle;
use crate::model::analysis::Analysis;
use crate::model::game::LayerSet;

fn definition_in(load: &Analysis, kind: AiKind, id: &str) -> Option<Definition> {
    let lists = load.ai_lists();
    Some(Definition::of(lists, lists.find(kind, id)?))
}

impl Proof<'_> {
    pub(super) fn compare_ai_objects(
        &self,
        trial: &Trial,
        own_shift: &Shift,
        findings: &mut Findings,
    ) {
        if !self.shift.has_ai && !own_shift.has_ai {
            return;
        }
        for (old, other) in trial.pairs() {
            if !can_differ(old, &trial.new, LayerSet::AI) {
                continue;
            }
            let lists = old.ai_lists();
            for handle in AiKind::editable().flat_map(|kind| lists.handles(kind)) {
                let head = lists.head(handle);
                // Otherwise the trial without a map has seen to it.
                let is_of_map = head.read.last().is_some_and(|loc| loc.layer.is_map());
                if head.is_defined() && (!trial.has_map() || is_of_map || own_shift.has_ai) {
                    self.compare_ai_object(trial, old, other, handle, findings);
                }
            }
        }
    }

    fn compare_ai_object(
        &self,
        trial: &Trial,
        old: &Analysis,
        other: Option<&Analysis>,
        handle: Handle,
        findings: &mut Findings,
    ) {
        let kind = ObjectKind::Ai(handle.kind);
        let Some(was) = old.at(kind, handle.position) else { return };
        let id = trial.fates.id_after(kind, was.id());
        let now = trial.new.find(kind, id).filter(|now| !now.is_blank());
        let is_first_of_its_id =
            || old.find(kind, was.id()).is_some_and(|first| first.position() == handle.position);
        if now.is_some_and(|now| now.read_in() == was.read_in())
            || trial.fates.is_removed(kind, was.id())
            || was.read_in().iter().any(|layer| self.declared.replaced_layers.contains(layer))
            || !is_first_of_its_id()
        {
            return;
        }
        let in_other = other.and_then(|other| other.find(kind, id)).filter(|same| !same.is_blank());
        if now.is_none() {
            let is_meant = trial.fates.of(kind, was.id()).is_some()
                || other.is_some() && in_other.is_none()
                || self.asked.of(was.id()).is_some();
            if !is_meant {
                findings.caveats.push(format!(
                    "[{}] would no longer list {id}, so the game would lose that {kind}.",
                    handle.kind.registry()
                ));
            }
            return;
        }
        // A trigger is one line, and the change wrote or removed it.
        if handle.kind != AiKind::AiTrigger {
            self.compare_keys(trial, old, other, handle, findings);
        }
    }

    fn compare_keys(
        &self,
        trial: &Trial,
        old: &Analysis,
        other: Option<&Analysis>,
        handle: Handle,
        findings: &mut Findings,
    ) {
        let engine = self.editor.analysis.engine();
        let kind = handle.kind;
        let was = Definition::of(old.ai_lists(), handle);
        let id = trial.fates.id_after(ObjectKind::Ai(kind), &was.id);
        let Some(now) = definition_in(&trial.new, kind, id) else { return };
        let in_other = other.and_then(|other| definition_in(other, kind, id));
        let is_merge = matches!(self.baseline, Baseline::Merged { .. });
        // Slots are replaced as a whole.
        let writes_slots = self
            .asked
            .of(id)
            .is_some_and(|keys| keys.iter().any(|key| engine.slot(kind, key).is_some()));
        for (key, _) in was.entries.iter().chain(&now.entries) {
            let (old_text, new_text) = (was.get(key), now.get(key));
            let is_expected = if is_merge {
                new_text.is_some()
                    || in_other.as_ref().is_some_and(|other| other.get(key).is_none())
            } else {
                self.asked.of(id).is_some_and(|keys| keys.contains(key))
                    || self.inherited.has(id, key)
                    || writes_slots && engine.slot(kind, key).is_some()
                    || self.asked.of(id).is_none() && self.asked.has(id, key)
            };
            if engine.reads(kind, key) && old_text != new_text && !is_expected {
                findings.side_effects.push(SideEffect {
                    section: id.into(),
                    key: key.clone(),
                    old: old_text.unwrap_or("nothing").into(),
                    new: new_text.unwrap_or("nothing").into(),
                    setting: trial.setting(),
                });
            }
        }
    }
}
