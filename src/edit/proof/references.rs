//! Every reference has to find what it found before, or what took that object's place.
//!
//! This picks the references that a change can affect. `positions`, `names` and `sections` say what
//! each one needs.

use std::sync::Arc;

use super::findings::Findings;
use super::link::Link;
use super::sections::follow_section;
use super::shift::Shift;
use super::trial::Trial;
use super::{Baseline, Proof};
use crate::engine::{Among, ObjectKind};
use crate::model::analysis::Analysis;
use crate::model::game::{Layer, LayerSet};
use crate::model::references::{Form, Reference, Word};

/// Whether `other` has the line of `layer` in which the reference stands.
fn has_line(other: &Layer, layer: &Layer, reference: &Reference) -> bool {
    let Some(section) = layer.document.section_at(reference.line) else { return false };
    let Some(entry) = layer.document.entry_at(reference.line) else { return false };
    other.document.value(section.name(), entry.key) == Some(entry.value)
}

/// The load in which a line was written.
struct Author<'t> {
    load: &'t Analysis,
    /// False if the other side of a merge has the same line.
    is_sole: bool,
}

impl Proof<'_> {
    /// `own_shift` is how the lists differ with the trial's map, if the change is to that map.
    pub(super) fn compare_references(
        &self,
        trial: &Trial,
        own_shift: &Shift,
        findings: &mut Findings,
    ) {
        if self.shift.is_empty() && own_shift.is_empty() {
            return;
        }
        for layer in trial.new.game.layers(trial.new.scenario.layers()) {
            let is_untouchable = self.declared.replaced_layers.contains(layer.id)
                && self.editor.analysis.game.is_open(layer);
            // The trial without a map has seen to the global layers, unless the map has a say.
            let is_settled = trial.is_below_map(layer)
                && own_shift.is_empty()
                && !self.may_count_into_map(layer, trial);
            // A lobby's file is for every map, so no single one has a say in it.
            let is_for_every_map = trial.has_map() && layer.id.is_lobby();
            if !is_untouchable && !is_settled && !is_for_every_map {
                self.compare_references_in(layer, trial, own_shift, findings);
            }
        }
    }

    fn compare_references_in(
        &self,
        layer: &Arc<Layer>,
        trial: &Trial,
        own_shift: &Shift,
        findings: &mut Findings,
    ) {
        let Some(written) = trial.written.slot(layer.id) else { return };
        let known_to_undo = self.known_to_undo(layer);
        // Renumbering adds no reference and removes none, so the two lists run alike.
        for (was, now) in written.references().iter().zip(layer.references()) {
            let may_be_affected = match was.form {
                Form::Position(_) => self.may_position_move(written, was, own_shift),
                Form::Id | Form::IdOrName => self.may_name_move(written, was, trial, own_shift),
            };
            if !may_be_affected
                || known_to_undo.as_ref().is_some_and(|known| has_line(known, written, was))
            {
                continue;
            }
            if was.among == Among::Sections {
                follow_section(trial, layer, now, findings);
                continue;
            }
            let Some(author) = self.author_of(trial, written, was) else { continue };
            let Some(target) = author.load.resolve(&written.document, was) else { continue };
            let link = Link { trial, layer, reference: now, target, is_news: author.is_sole };
            match was.form {
                Form::Position(counting) => self.keep_position(&link, counting, findings),
                Form::Id | Form::IdOrName => self.keep_name(&link, findings),
            }
        }
    }

    /// The layer as it was when the step that is being undone was proved.
    fn known_to_undo(&self, layer: &Layer) -> Option<Arc<Layer>> {
        let Baseline::Undone { known, .. } = self.baseline else { return None };
        if let Some(open) = known.analysis.game.slots().find(|open| open.file == layer.file) {
            return Some(open.clone());
        }
        Some(known.index().get(&layer.path)?.files.map.unshelved())
    }

    /// Whether a global layer's positions can mean something else with a map than without.
    fn may_count_into_map(&self, layer: &Layer, trial: &Trial) -> bool {
        if !LayerSet::AI.contains(layer.id) {
            return false;
        }
        let Some(files) = trial.new.game.map_files() else { return false };
        let mut moved = self.shift.moved_lists();
        moved.any(|kind| files.extends(kind) && layer.mentions().last_position(kind).is_some())
    }

    fn may_position_move(&self, layer: &Layer, reference: &Reference, own_shift: &Shift) -> bool {
        let Some((kind, _)) = reference.position(&layer.document) else { return false };
        if self.shift.first_moved(kind).is_some() || own_shift.first_moved(kind).is_some() {
            return true;
        }
        // What a map creates by naming it comes after whatever else has moved.
        layer.id.is_map() && self.shift.touches_stack_of(kind)
    }

    fn may_name_move(
        &self,
        layer: &Layer,
        reference: &Reference,
        trial: &Trial,
        own_shift: &Shift,
    ) -> bool {
        // Names are left as another program wrote them.
        if matches!(self.baseline, Baseline::Earlier(_)) {
            return false;
        }
        let is_below_map = trial.is_below_map(layer);
        if is_below_map && own_shift.is_empty() {
            return false;
        }
        let word = Word::of(reference.text(&layer.document));
        if own_shift.has_word(word) {
            return true;
        }
        let is_among_shifted = match reference.among {
            Among::Sections => true,
            Among::One(ObjectKind::Type(_) | ObjectKind::Media(_))
            | Among::Units
            | Among::Technos => self.shift.has_types,
            Among::One(ObjectKind::Ai(_) | ObjectKind::MapTrigger) => self.shift.has_ai,
        };
        !is_below_map && is_among_shifted && self.shift.has_word(word)
    }

    fn author_of<'t>(
        &self,
        trial: &'t Trial,
        layer: &Layer,
        reference: &Reference,
    ) -> Option<Author<'t>> {
        if matches!(self.baseline, Baseline::Edited) {
            return Some(Author { load: trial.olds.first()?, is_sole: true });
        }
        let mut authors = trial.olds.iter().filter(|old| {
            old.game.layer(layer.id).is_some_and(|own| has_line(own, layer, reference))
        });
        let first = authors.next()?;
        let Some(second) = authors.next() else {
            return Some(Author { load: first, is_sole: true });
        };
        // A replacement can leave a number as it was and still give it a new meaning.
        let meaning =
            |load: &Analysis| Some(load.resolve(&layer.document, reference)?.object_name());
        let load = if meaning(second) == meaning(&trial.new) { second } else { first };
        Some(Author { load, is_sole: false })
    }
}
