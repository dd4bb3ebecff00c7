//! Every AI object has to stay, with every key that the change did not name.
//!
//! An object is the sections that are read for it, so it can differ only if others are read.

use super::findings::{Findings, SideEffect};
use super::shift::Shift;
use super::trial::{OldLoad, Trial, can_differ};
use super::{Baseline, Proof};
use crate::edit::definition::{AiDefinition, DefinedKey};
use crate::engine::{AiKind, ObjectKind};
use crate::model::ai::Handle;
use crate::model::analysis::{Analysis, Referent};
use crate::model::game::LayerSet;

fn definition_in(load: &Analysis, kind: AiKind, id: &str) -> Option<AiDefinition> {
    let lists = load.ai_lists();
    Some(AiDefinition::of(lists, lists.find(kind, id)?))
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
        for old in trial.comparisons() {
            if !can_differ(old.load, &trial.new, LayerSet::AI) {
                continue;
            }
            let lists = old.load.ai_lists();
            for handle in AiKind::editable().flat_map(|kind| lists.handles(kind)) {
                let head = lists.head(handle);
                // Otherwise the trial without a map has seen to it.
                let is_of_map = head.read.last().is_some_and(|loc| loc.layer.is_map());
                if head.is_defined() && (!trial.has_map() || is_of_map || own_shift.has_ai) {
                    self.compare_ai_object(trial, old, handle, findings);
                }
            }
        }
    }

    fn compare_ai_object(
        &self,
        trial: &Trial,
        old: OldLoad<'_>,
        handle: Handle,
        findings: &mut Findings,
    ) {
        let kind = ObjectKind::Ai(handle.kind);
        let Some(was) = old.load.at(kind, handle.position) else { return };
        let id = trial.fates.id_after(kind, was.id());
        let now = trial.new.find(kind, id).filter(|now| !now.is_blank());
        let read_in = was.read_in();
        if now.is_some_and(|now| now.read_in() == read_in) {
            return;
        }
        let is_given_up = trial.fates.is_removed(kind, was.id())
            || read_in.iter().any(|layer| self.declared.replaced_layers.contains(layer));
        // An ID that the engine cuts is created anew by each mention, and only the first is found.
        let first = old.load.find(kind, was.id());
        if is_given_up || first.is_none_or(|first| first.position() != handle.position) {
            return;
        }
        if now.is_none() {
            let is_deleted_by_rival =
                old.rival.is_some_and(|rival| rival.find(kind, id).is_none_or(Referent::is_blank));
            let is_meant = trial.fates.of(kind, was.id()).is_some()
                || is_deleted_by_rival
                || self.asked.of(was.id()).is_some();
            if !is_meant {
                findings.caveats.push(format!(
                    "[{}] would no longer list {id}, so the game would lose that {kind}.",
                    handle.kind.registry()
                ));
            }
            return;
        }
        // An AI trigger is one line, and the change wrote or removed it.
        if handle.kind.has_section() {
            self.compare_keys(trial, old, handle, findings);
        }
    }

    fn compare_keys(
        &self,
        trial: &Trial,
        old: OldLoad<'_>,
        handle: Handle,
        findings: &mut Findings,
    ) {
        let engine = self.editor.analysis.engine();
        let kind = handle.kind;
        let was = AiDefinition::of(old.load.ai_lists(), handle);
        let id = trial.fates.id_after(ObjectKind::Ai(kind), &was.id);
        let Some(now) = definition_in(&trial.new, kind, id) else { return };
        let in_rival = old.rival.and_then(|rival| definition_in(rival, kind, id));
        let is_merge = matches!(self.baseline, Baseline::Merged { .. });
        for DefinedKey { key, .. } in was.keys().iter().chain(now.keys()) {
            let old_text = was.get(key);
            let new_text = now.get(key);
            if old_text == new_text || !engine.reads(kind, key) {
                continue;
            }
            let is_expected = if is_merge {
                new_text.is_some()
                    || in_rival.as_ref().is_some_and(|rival| rival.get(key).is_none())
            } else {
                self.is_asked(kind, id, key)
            };
            if !is_expected {
                findings.side_effects.push(SideEffect {
                    section: id.into(),
                    key: key.clone(),
                    old: old_text.unwrap_or("nothing").into(),
                    new: new_text.unwrap_or("nothing").into(),
                    occasion: trial.occasion.clone(),
                });
            }
        }
    }

    /// Whether the change means to alter this key of an object.
    fn is_asked(&self, kind: AiKind, id: &str, key: &str) -> bool {
        if self.inherited.has(id, key) {
            return true;
        }
        let Some(written) = self.asked.of(id) else { return self.asked.has(id, key) };
        // Slots are replaced as a whole.
        let is_slot = |key: &str| self.editor.analysis.engine().slot(kind, key).is_some();
        written.contains(key) || (is_slot(key) && written.iter().any(|other| is_slot(other)))
    }
}
