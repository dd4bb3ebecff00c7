//! Texts compared and merged line by line.

use std::time::Duration;

use similar::{ChangeTag, TextDiff, TextMerge};

use crate::format::ini::Document;
use crate::format::ini::{CodePage, decode_as_meant};

/// The unchanged lines that are shown on each side of a change.
const CONTEXT_LINES: usize = 2;
/// A huge rewrite gets a coarser diff rather than a long wait.
const TIME_LIMIT: Duration = Duration::from_millis(250);

/// What became of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiffMark {
    /// Both texts have it.
    Context,
    /// Only the old text has it.
    Removed,
    /// Only the new text has it.
    Added,
    /// Unchanged lines are left out here. Such a row has neither a number nor a text.
    Gap,
}

/// One row of a comparison.
#[derive(Clone, Debug)]
pub struct DiffLine {
    /// What became of it.
    pub mark: DiffMark,
    /// Counted from 1 in the new text, or in the old one if it was removed.
    pub number: usize,
    /// Without its line ending.
    pub text: String,
}

/// The changed lines, with a few unchanged ones around them.
pub fn diff(old: &[u8], new: &[u8], code_page: Option<CodePage>) -> Vec<DiffLine> {
    let diff = TextDiff::configure().timeout(TIME_LIMIT).diff_lines(old, new);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(CONTEXT_LINES) {
        if !lines.is_empty() {
            lines.push(DiffLine { mark: DiffMark::Gap, number: 0, text: String::new() });
        }
        for change in group.iter().flat_map(|operation| diff.iter_changes(operation)) {
            let mark = match change.tag() {
                ChangeTag::Equal => DiffMark::Context,
                ChangeTag::Delete => DiffMark::Removed,
                ChangeTag::Insert => DiffMark::Added,
            };
            let index = change.new_index().or(change.old_index()).unwrap_or_default();
            let text =
                decode_as_meant(change.value(), code_page).trim_end_matches(['\r', '\n']).into();
            lines.push(DiffLine { mark, number: index + 1, text });
        }
    }
    lines
}

/// Both sets of changes to `base`, unless they touch the same lines.
pub fn merge_lines(base: &Document, ours: &Document, theirs: &Document) -> Option<Document> {
    let merge = TextMerge::from_lines(base.bytes(), ours.bytes(), theirs.bytes());
    if merge.is_conflicted() {
        return None;
    }
    let mut bytes = Vec::new();
    merge.to_writer(&mut bytes).ok()?;
    Some(Document::parse(bytes))
}
