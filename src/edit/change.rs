//! A labelled edit over any number of files.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::format::ini::Splice;
use crate::model::analysis::{Analysis, Target};
use crate::model::game::{FileId, Game, IndexVersion, Layer, LayerSet};
use crate::model::rules::Leak;

/// What a change does to one file.
#[derive(Clone)]
pub struct FileChange {
    /// The file as it was.
    pub before: Arc<Layer>,
    /// The file as it will be.
    pub after: Arc<Layer>,
    /// Each list of splices applies to the result of the one before.
    pub stages: Vec<Vec<Splice>>,
    /// Why the proof changed it, beyond what was asked.
    pub reasons: Vec<String>,
}

/// What a change or an export was proved with. Once that has changed, the proof says nothing.
#[derive(Clone)]
pub struct Basis {
    /// The open game.
    pub game: Game,
    /// `None` if no file of the index could matter.
    pub index: Option<IndexVersion>,
}

/// An edit that has passed the proof, and is the only way in which text is written.
#[derive(Clone)]
pub struct Change {
    /// What the undo menu calls it.
    pub label: String,
    /// The files whose bytes change.
    pub files: Vec<FileChange>,
    /// What else the user may like to know.
    pub notes: Vec<String>,
    /// What the user has to agree to before it is made.
    pub caveats: Vec<String>,
    /// Keys that leak after the change and did not before.
    pub new_leaks: Vec<Leak>,
    /// The ways in which the game crashes after the change and did not before, in a sentence each.
    pub new_crashes: Vec<String>,
    /// What the window should show afterwards.
    pub select: Option<Target>,
    /// What it was proved with.
    pub basis: Basis,
    /// The open game as it will be.
    pub after: Arc<Analysis>,
}

impl Change {
    /// Whether it changes maps other than the open one.
    pub fn reaches_other_maps(&self) -> bool {
        self.files.iter().any(|file| !self.basis.game.is_open(&file.after))
    }

    /// Whether it does more than the user can have expected, and so is shown before it is made.
    pub fn needs_consent(&self) -> bool {
        // An AI object that is defined in several files is expected to change in all of them.
        let is_all_ai = self.files.iter().all(|file| LayerSet::AI.contains(file.after.id));
        let spills = self.files.len() > 1 && !is_all_ai;
        spills
            || self.reaches_other_maps()
            || !self.caveats.is_empty()
            || !self.new_leaks.is_empty()
            || !self.new_crashes.is_empty()
    }

    /// The notes, then each file's reasons under its name.
    pub fn all_notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        for file in &self.files {
            for reason in &file.reasons {
                notes.push(format!("{}: {reason}", file.after.name));
            }
        }
        notes
    }

    /// Whether it adds, alters or removes a single line.
    pub fn is_one_line(&self) -> bool {
        let splices: Vec<_> =
            self.files.iter().flat_map(|file| file.stages.iter().flatten()).take(2).collect();
        matches!(splices[..], [only] if only.is_about_one_line())
    }

    /// Both changes as one, where `next` was made to the result of this.
    pub(super) fn followed_by(mut self, next: Change) -> Change {
        let positions: BTreeMap<FileId, usize> =
            self.files.iter().enumerate().map(|(at, file)| (file.after.file.clone(), at)).collect();
        for file in next.files {
            match positions.get(&file.after.file) {
                Some(&position) => {
                    let earlier = &mut self.files[position];
                    earlier.after = file.after;
                    earlier.stages.extend(file.stages);
                    earlier.reasons.extend(file.reasons);
                }
                None => self.files.push(file),
            }
        }
        self.notes.extend(next.notes);
        self.caveats.extend(next.caveats);
        self.new_crashes.extend(next.new_crashes);
        self.new_leaks
            .retain(|leak| next.after.leaks().of(&leak.section, &leak.key).next().is_some());
        self.basis.index = self.basis.index.or(next.basis.index);
        Change { select: next.select.or(self.select), after: next.after, ..self }
    }
}
