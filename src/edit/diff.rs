//! Texts compared and merged line by line.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::format::ini::{Document, decode};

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
    let merge = similar::TextMerge::from_lines(base.bytes(), ours.bytes(), theirs.bytes());
    let mut bytes = Vec::new();
    (!merge.is_conflicted() && merge.to_writer(&mut bytes).is_ok()).then(|| Document::parse(bytes))
}
