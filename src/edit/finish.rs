//! The end of every edit: the proof, and the [`Change`] that comes of it.

use rustc_hash::FxHashSet;

use super::digest::sign;
use super::proof::Baseline;
use super::transaction::Edit;
use super::{Basis, Change, FileChange, Outcome, Refusal, refuse};
use crate::model::crashes;
use crate::model::game::{BASED_ON, FileId, INI_SYSTEM, Layer, LayerId, LayerSet};
use crate::model::rules::Leak;

fn without_repeats(mut messages: Vec<String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    messages.retain(|message| seen.insert(message.clone()));
    messages
}

impl<'a> Edit<'a> {
    /// Every edit ends here, or in one of the two functions below.
    pub(super) fn finish(self) -> Outcome {
        if let Some(cause) = self.before().game.blind_spot() {
            return Err(Refusal::blind(&cause));
        }
        self.finish_against(Baseline::Edited)
    }

    /// For a change that has to agree with another state than the one that it edits.
    pub(super) fn finish_against(mut self, baseline: Baseline<'a>) -> Outcome {
        self.settle();
        self.refuse_damaged_files()?;
        self.prove(baseline)?;
        self.settle();
        self.refuse_damaged_files()?;
        self.warn_of_new_bases();
        self.renew_digest()?;
        self.into_change()
    }

    /// For whole texts that take the place of what could not be read. There is no earlier meaning
    /// to compare with, and the other files' positions were written for the text that now counts.
    pub(super) fn finish_repair(self) -> Outcome {
        self.into_change()
    }

    fn renew_digest(&mut self) -> Result<(), Refusal> {
        let is_edited = self.files.contains_key(&FileId::Layer(LayerId::Language));
        if is_edited && !self.declared.replaced_layers.contains(LayerId::Language) {
            let layer = self.layer(LayerId::Language)?;
            sign(&layer, self.draft(&layer));
        }
        Ok(())
    }

    fn refuse_damaged_files(&self) -> Result<(), Refusal> {
        for file in self.files.values() {
            let is_replaced = self.declared.replaced_layers.contains(file.before.id);
            if !is_replaced
                && let Some(cause) = file.before.damage().or_else(|| file.after.damage())
            {
                return Err(Refusal::blind(&cause));
            }
        }
        Ok(())
    }

    /// Another base would have to be read from disk, so the proof has not seen it.
    fn warn_of_new_bases(&mut self) {
        for FileChange { before, after, .. } in self.files.values() {
            let base = |layer: &Layer| layer.source.value(INI_SYSTEM, BASED_ON).map(String::from);
            if self.editor.analysis.game.is_open(after) && base(before) != base(after) {
                self.caveats.push(format!(
                    "{} gets another base. What that changes shows only once it is saved.",
                    after.name
                ));
            }
        }
    }

    fn new_leaks(&mut self) -> Vec<Leak> {
        let before = self.before();
        let after = self.after();
        if !self.changed_layers().has_any_of(LayerSet::RULES) || after.game.has_client() {
            return Vec::new();
        }
        let is_new = |leak: &&Leak| {
            !leak.is_harmless
                && before.leaks().of(&leak.section, &leak.key).all(|old| old.is_harmless)
        };
        after.leaks().all.iter().filter(is_new).cloned().collect()
    }

    fn new_crashes(&mut self) -> Vec<String> {
        let before = self.before();
        let after = self.after();
        // Rules that could not be read before have nothing to compare with.
        if !self.changed_layers().has_any_of(LayerSet::RULES_AND_MEDIA) || !before.game.has_rules()
        {
            return Vec::new();
        }
        crashes::new_crashes(before, &after, &self.changed_layers())
    }

    fn into_change(mut self) -> Outcome {
        if self.editor.task.is_cancelled() {
            refuse!("The change was cancelled.");
        }
        let new_leaks = self.new_leaks();
        let new_crashes = self.new_crashes();
        let before = self.before();
        let after = self.after();
        let mut files = Vec::new();
        for mut file in self.files.into_values() {
            if file.before.source == file.after.source {
                continue;
            }
            if file.before.is_read_only {
                return Err(Refusal(file.before.why_read_only()));
            }
            // The very layer that `after` was loaded from, so that its loads can be kept.
            file.after = match after.game.slot(file.after.id) {
                Some(open) if open.file == file.after.file => open.clone(),
                _ => self.edited.rebased(&file.after),
            };
            files.push(file);
        }
        Ok(Change {
            label: self.label,
            files,
            notes: without_repeats(self.notes),
            caveats: without_repeats(self.caveats),
            new_leaks,
            new_crashes,
            select: self.select,
            basis: Basis { game: before.game.clone(), index: self.index_version },
            after,
        })
    }
}
