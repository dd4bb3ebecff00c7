//! What the proof has written so far, and how that is told to the user.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::edit::transaction::Edit;
use crate::format::ini::LineNumber;
use crate::model::game::FileId;
use crate::model::wording::{NAMED, first_of, some_of};

/// Some lines of one file, of which only the first are named.
#[derive(Default)]
struct Lines {
    numbers: BTreeSet<LineNumber>,
    first_labels: Vec<String>,
}

impl Lines {
    fn add(&mut self, line: LineNumber, label: impl FnOnce() -> String) {
        if self.numbers.insert(line) && self.first_labels.len() < NAMED {
            self.first_labels.push(label());
        }
    }

    fn text(&self) -> String {
        first_of(&self.first_labels, self.numbers.len())
    }
}

/// What the mends have done to one file.
#[derive(Default)]
struct FileMends {
    /// The IDs that its lines have come to name.
    named: BTreeMap<Arc<str>, Lines>,
    renumbered: Lines,
    /// What the renumbered lines still mean.
    targets: BTreeSet<Arc<str>>,
}

/// The IDs for which a mend has been tried, in each file. None is tried twice, so that one that
/// does not help cannot be asked for for ever.
#[derive(Default)]
pub(super) struct Tried(FxHashSet<(Arc<Path>, Arc<str>)>);

impl Tried {
    /// False if it has been tried before.
    pub(super) fn insert(&mut self, file: &Arc<Path>, id: &Arc<str>) -> bool {
        self.0.insert((file.clone(), id.clone()))
    }

    pub(super) fn contains(&self, file: &Arc<Path>, id: &Arc<str>) -> bool {
        self.0.contains(&(file.clone(), id.clone()))
    }
}

/// The mends that have been made.
#[derive(Default)]
pub(super) struct Mended {
    /// The sections that have been renamed.
    pub sections: Tried,
    /// The types that have been listed.
    pub listings: Tried,
    files: BTreeMap<FileId, FileMends>,
}

impl Mended {
    /// A line has come to name an ID. Only the first few lines' labels are asked for.
    pub(super) fn note_name(
        &mut self,
        file: FileId,
        id: &Arc<str>,
        line: LineNumber,
        label: impl FnOnce() -> String,
    ) {
        let mends = self.files.entry(file).or_default();
        mends.named.entry(id.clone()).or_default().add(line, label);
    }

    /// A line has got another number, in order to go on meaning `target`.
    pub(super) fn note_number(
        &mut self,
        file: FileId,
        target: &Arc<str>,
        line: LineNumber,
        label: impl FnOnce() -> String,
    ) {
        let mends = self.files.entry(file).or_default();
        mends.renumbered.add(line, label);
        mends.targets.insert(target.clone());
    }

    /// Says of each file why it changes.
    pub(super) fn explain(&self, edit: &mut Edit<'_>) {
        for (file, FileMends { named, renumbered, targets }) in &self.files {
            for (id, lines) in named {
                edit.explain(file, format!("Now names {id} in {}.", lines.text()));
            }
            if !targets.is_empty() {
                let lines = renumbered.text();
                let targets = some_of(targets);
                edit.explain(file, format!("Renumbers {lines}, to go on meaning {targets}."));
            }
        }
    }
}
