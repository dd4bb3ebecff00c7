//! A labelled edit over any number of files, and its diff.

use std::sync::Arc;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::analysis::{Analysis, Target};
use crate::game::Layer;
use crate::ini::{Document, Splice, decode};
use crate::rules::Leak;

#[derive(Clone)]
pub struct FileChange {
    pub before: Arc<Layer>,
    pub after: Arc<Layer>,
    /// Each list of splices applies to the result of the one before.
    pub stages: Vec<Vec<Splice>>,
}

#[derive(Clone)]
pub struct Change {
    pub label: String,
    pub files: Vec<FileChange>,
    /// What else the user may like to know.
    pub notes: Vec<String>,
    /// What the user has to agree to before it is made.
    pub caveats: Vec<String>,
    /// Keys that leak after the change and did not before.
    pub new_leaks: Vec<Leak>,
    pub select: Option<Target>,
    /// Whether it reaches maps other than the open one.
    pub reaches_other_maps: bool,
    pub after: Arc<Analysis>,
}

impl Change {
    /// Whether it does more than the user can have expected, and so should be shown before it is made.
    pub fn needs_consent(&self) -> bool {
        let spills =
            self.files.len() > 1 && self.files.iter().any(|file| !crate::game::LayerSet::AI.contains(file.after.id));
        spills || self.reaches_other_maps || !self.caveats.is_empty() || !self.new_leaks.is_empty()
    }

    pub fn is_one_line(&self) -> bool {
        let splices: Vec<_> = self.files.iter().flat_map(|file| file.stages.iter().flatten()).take(2).collect();
        matches!(splices[..], [only] if only.is_about_one_line())
    }

    pub(super) fn followed_by(mut self, next: Change) -> Change {
        for file in next.files {
            match self.files.iter_mut().find(|earlier| earlier.after.file == file.after.file) {
                Some(earlier) => {
                    earlier.after = file.after;
                    earlier.stages.extend(file.stages);
                }
                None => self.files.push(file),
            }
        }
        self.notes.extend(next.notes);
        self.caveats.extend(next.caveats);
        self.new_leaks.retain(|leak| next.after.leaks().of(&leak.section, &leak.key).next().is_some());
        self.reaches_other_maps |= next.reaches_other_maps;
        Change { select: next.select.or(self.select), after: next.after, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiffMark {
    Context,
    Removed,
    Added,
    /// Unchanged lines are left out here.
    Gap,
}

#[derive(Clone, Debug)]
pub struct DiffLine {
    pub mark: DiffMark,
    pub number: usize,
    pub text: String,
}

/// The changed lines with two lines of context. A huge rewrite gets a coarser diff rather than a long wait.
pub fn diff(old: &[u8], new: &[u8]) -> Vec<DiffLine> {
    let diff = TextDiff::configure().timeout(Duration::from_millis(250)).diff_lines(old, new);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(2) {
        if !lines.is_empty() {
            lines.push(DiffLine { mark: DiffMark::Gap, number: 0, text: String::new() });
        }
        lines.extend(group.iter().flat_map(|op| diff.iter_changes(op)).map(|change| DiffLine {
            mark: match change.tag() {
                ChangeTag::Equal => DiffMark::Context,
                ChangeTag::Delete => DiffMark::Removed,
                ChangeTag::Insert => DiffMark::Added,
            },
            number: change.new_index().or(change.old_index()).unwrap_or_default() + 1,
            text: decode(change.value()).trim_end_matches(['\r', '\n']).into(),
        }));
    }
    lines
}

/// Both sets of changes to `base`, unless they touch the same lines.
pub fn merge_lines(base: &Document, ours: &Document, theirs: &Document) -> Option<Document> {
    let (merge, mut bytes) = (similar::TextMerge::from_lines(base.bytes(), ours.bytes(), theirs.bytes()), Vec::new());
    (!merge.is_conflicted() && merge.to_writer(&mut bytes).is_ok()).then(|| Document::parse(bytes))
}
