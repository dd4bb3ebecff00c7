//! One file of an export, and the account of what went from it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::edit::{DiffLine, DiffMark};
use crate::engine::AiKind;
use crate::format::ini::{Document, Entry, LineNumber, Section};
use crate::model::game::Layer;
use crate::model::wording::plural;

/// The cleaned copy of one AI file.
pub struct CleanedFile {
    /// The file that it is a copy of.
    pub source: Arc<Layer>,
    /// The text that was cleaned: the source's own, or what the client makes of it.
    pub(super) original: Arc<Document>,
    /// The cleaned text.
    pub text: Arc<Document>,
    /// What went.
    pub tally: Tally,
    /// Sections that no registry reads. They are kept unless unused things are dropped.
    pub drafts: Vec<String>,
}

impl CleanedFile {
    /// The keys that the cleaned text lacks, each under its section's header. A plain diff would
    /// drown them in the sections that have only moved and the registry lines that have only been
    /// renumbered.
    pub fn dropped_lines(&self) -> Vec<DiffLine> {
        let mut lines = Vec::new();
        for section in self.original.sections() {
            let cleaned = self.text.written_section(section.name());
            let dropped = dropped_entries(section, cleaned);
            if cleaned.is_some() && dropped.is_empty() {
                continue;
            }
            let header_mark = if cleaned.is_some() { DiffMark::Context } else { DiffMark::Removed };
            lines.push(self.original_line(section.header_line(), header_mark));
            for entry in dropped {
                lines.push(self.original_line(entry.line, DiffMark::Removed));
            }
        }
        lines
    }

    fn original_line(&self, line: LineNumber, mark: DiffMark) -> DiffLine {
        DiffLine { mark, number: line as usize, text: self.original.line_text(line) }
    }
}

/// What an entry is recognised by after cleaning.
#[derive(PartialEq, Eq, Hash)]
struct EntryIdentity<'a> {
    /// `None` in a registry that is renumbered.
    key: Option<&'a str>,
    value: &'a str,
}

/// The entries of a section that have no counterpart of their own in the cleaned one.
fn dropped_entries<'a>(original: Section<'a>, cleaned: Option<Section<'a>>) -> Vec<Entry<'a>> {
    let is_renumbered = AiKind::of_id_list(original.name()).is_some();
    let identity = |entry: Entry<'a>| EntryIdentity {
        key: if is_renumbered { None } else { Some(entry.key) },
        value: entry.value,
    };
    let mut unmatched = FxHashMap::<EntryIdentity<'a>, usize>::default();
    if let Some(cleaned) = cleaned {
        for entry in cleaned.written_entries() {
            *unmatched.entry(identity(entry)).or_default() += 1;
        }
    }
    let mut dropped = Vec::new();
    for entry in original.written_entries() {
        match unmatched.get_mut(&identity(entry)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => dropped.push(entry),
        }
    }
    dropped
}

/// How many lines went from a file, by why.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Keys that say what the object would have without them.
    pub defaults: usize,
    /// Keys that the engine reads and never consults.
    pub without_effect: usize,
    /// Keys that are written again, and IDs that are listed again.
    pub duplicates: usize,
    /// Keys with nothing after the equals sign.
    pub without_value: usize,
    /// Digest sections, which would not match the cleaned text.
    pub digest: usize,
    /// The lines of unused objects and drafts.
    pub unused: usize,
    /// Comments, if they were to be stripped.
    pub comments: usize,
}

impl Tally {
    /// "3 keys without effect", for each count above 0.
    pub fn phrases(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        let mut add = |count: usize, noun: &str, rest: &str| {
            if count > 0 {
                phrases.push(plural(count, noun) + rest);
            }
        };
        add(self.defaults, "key", " at the default or inherited value");
        add(self.without_effect, "key", " without effect");
        add(self.duplicates, "duplicate", "");
        add(self.without_value, "key", " without a value");
        add(self.digest, "digest", "");
        add(self.unused, "unused line", "");
        add(self.comments, "comment", "");
        phrases
    }
}
