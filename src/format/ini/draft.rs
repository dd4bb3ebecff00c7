//! Edits to a document, gathered line by line and turned into splices. Lines that no edit names
//! keep their bytes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::code_page::CodePage;
use super::line::{LineSyntax, decode, lex, to_8_bit_if_possible, trim_bytes, visible};
use super::{DIGEST, Document, EntryState, LineNumber, Splice, splice};

/// What a new entry is made from, by replacing its key and its value.
const BLANK_ENTRY: &[u8] = b"_=";
/// What a new header is made from.
const BLANK_HEADER: &[u8] = b"[]";

/// One line of a numbered list.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    /// The key that it has so far, so that its comment can travel with it. A new line has none.
    pub from: Option<usize>,
    /// What the line is to say.
    pub value: String,
}

/// Where new lines go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Anchor {
    /// Under a line of the document.
    Below(LineNumber),
    /// Into a new section under a line. `order` keeps these as they were made.
    NewSection { below: LineNumber, order: usize },
}

/// What becomes of a line of the document.
#[derive(Clone, PartialEq)]
enum LineFate {
    Replaced(Vec<u8>),
    Removed,
}

/// Where the line of a new key is among the added ones.
#[derive(Clone, Copy)]
struct AddedKey {
    anchor: Anchor,
    position: usize,
}

/// The part of a line that is rewritten.
#[derive(Clone, Copy)]
enum LinePart {
    Key,
    Value,
    SectionName,
}

impl LinePart {
    fn range_in(self, line: &str) -> Option<Range<usize>> {
        match (self, lex(visible(line.as_bytes()))) {
            (LinePart::Key, LineSyntax::Entry { key, .. }) => Some(key),
            (LinePart::Value, LineSyntax::Entry { value, .. }) => Some(value),
            (LinePart::SectionName, LineSyntax::Header { name }) => Some(name),
            _ => None,
        }
    }
}

/// By key, the lines of one section that the engine drops or overrides.
type DeadLines = FxHashMap<String, Vec<LineNumber>>;

fn find_dead_lines(document: &Document, section: &str) -> DeadLines {
    let mut by_key = DeadLines::default();
    let Some(section) = document.written_section(section) else { return by_key };
    for entry in section.written_entries() {
        if entry.state != EntryState::Live {
            by_key.entry(entry.key.into()).or_default().push(entry.line);
        }
    }
    by_key
}

fn is_blank(raw: &[u8]) -> bool {
    trim_bytes(raw).is_empty()
}

/// A document with edits that have not been made yet. Line numbers stay those of the document.
#[derive(Clone)]
pub struct Draft {
    document: Arc<Document>,
    /// What the 8-bit lines are meant in, if not in Windows-1252.
    code_page: Option<CodePage>,
    fates: BTreeMap<LineNumber, LineFate>,
    /// A line that was added and removed again leaves a `None`, so that positions hold.
    added: BTreeMap<Anchor, Vec<Option<Vec<u8>>>>,
    /// By section and key.
    added_keys: FxHashMap<(String, String), AddedKey>,
    new_sections: FxHashMap<String, Anchor>,
    /// For sections that are yet to be added, the line that each is to go under.
    wished_places: FxHashMap<String, LineNumber>,
    /// By section, found when they are first needed.
    dead_lines: FxHashMap<String, DeadLines>,
}

impl Draft {
    /// A draft without any edit.
    pub fn new(document: Arc<Document>) -> Self {
        Draft {
            document,
            code_page: None,
            fates: BTreeMap::new(),
            added: BTreeMap::new(),
            added_keys: FxHashMap::default(),
            new_sections: FxHashMap::default(),
            wished_places: FxHashMap::default(),
            dead_lines: FxHashMap::default(),
        }
    }

    /// Where 8-bit lines are meant in another code page, new letters are written as UTF-8, so that
    /// they mean the same to the engine and to the mod's author.
    pub fn with_code_page(self, code_page: Option<CodePage>) -> Self {
        Draft { code_page, ..self }
    }

    /// The text before the edits.
    pub fn document(&self) -> &Arc<Document> {
        &self.document
    }

    /// A line's bytes as edited. A removed line has those of the document.
    fn line(&self, line: LineNumber) -> &[u8] {
        match self.fates.get(&line) {
            Some(LineFate::Replaced(raw)) => raw,
            Some(LineFate::Removed) | None => self.document.raw_line(line),
        }
    }

    fn is_removed(&self, line: LineNumber) -> bool {
        self.fates.get(&line) == Some(&LineFate::Removed)
    }

    fn dead_lines(&mut self, section: &str, key: &str) -> Vec<LineNumber> {
        let known = self.dead_lines.entry(section.into());
        let by_key = known.or_insert_with(|| find_dead_lines(&self.document, section));
        by_key.get(key).cloned().unwrap_or_default()
    }

    /// Every line that the document has for a key, with the one that counts last.
    fn lines_of(&mut self, section: &str, key: &str) -> Vec<LineNumber> {
        let mut lines = self.dead_lines(section, key);
        if let Some(entry) = self.document.get(section, key) {
            lines.push(entry.line);
        }
        lines
    }

    /// `raw` with one part replaced. An 8-bit line stays 8-bit for as long as its text allows.
    fn rewritten(&self, raw: &[u8], part: LinePart, text: &str) -> Vec<u8> {
        let mut line = decode(raw).into_owned();
        if let Some(code_page) = self.code_page
            && text.chars().any(|letter| !letter.is_ascii() && !line.contains(letter))
            && let Some(range) = part.range_in(&line)
        {
            let rest = &line[range.end..];
            let is_8_bit = line.len() != raw.len();
            let comment = if is_8_bit && rest.trim_start().starts_with(';') {
                code_page.reread(rest)
            } else {
                rest.into()
            };
            return format!("{}{text}{comment}", &line[..range.start]).into_bytes();
        }
        // A line of plain ASCII could be either, and so follows its file.
        let is_8_bit =
            if raw.is_ascii() { self.document.has_8_bit_lines() } else { line.len() != raw.len() };
        if let Some(range) = part.range_in(&line) {
            line.replace_range(range, text);
        }
        if is_8_bit { to_8_bit_if_possible(line) } else { line.into_bytes() }
    }

    /// An entry with the spacing and the comment of `model`.
    fn entry_like(&self, model: &[u8], key: &str, value: &str) -> Vec<u8> {
        let with_key = self.rewritten(model, LinePart::Key, key);
        self.rewritten(&with_key, LinePart::Value, value)
    }

    fn rewrite_line(&mut self, line: LineNumber, part: LinePart, text: &str) {
        let raw = self.rewritten(self.line(line), part, text);
        self.replace_line(line, raw);
    }

    fn added_at(&mut self, anchor: Anchor) -> &mut Vec<Option<Vec<u8>>> {
        self.added.entry(anchor).or_default()
    }

    /// Changes the value on the line that counts, or adds the key at the end of its section.
    pub fn set(&mut self, section: &str, key: &str, value: &str) {
        self.set_below(section, key, value, None);
    }

    /// As [`Self::set`], but a new key goes under the given line.
    pub fn set_below(&mut self, section: &str, key: &str, value: &str, below: Option<LineNumber>) {
        if let Some(line) = self.lines_of(section, key).pop() {
            self.rewrite_line(line, LinePart::Value, value);
            return;
        }
        let raw = self.entry_like(BLANK_ENTRY, key, value);
        let section_and_key = (section.to_owned(), key.to_owned());
        if let Some(&AddedKey { anchor, position }) = self.added_keys.get(&section_and_key) {
            self.added_at(anchor)[position] = Some(raw);
            return;
        }
        let anchor = self.below_or_at_end(below, section);
        let lines = self.added_at(anchor);
        let position = lines.len();
        lines.push(Some(raw));
        self.added_keys.insert(section_and_key, AddedKey { anchor, position });
    }

    /// Adds a line at the end of its section, even if the key is there already.
    pub fn append(&mut self, section: &str, key: &str, value: &str) {
        let anchor = self.end_of(section);
        let raw = self.entry_like(BLANK_ENTRY, key, value);
        self.added_at(anchor).push(Some(raw));
    }

    fn below_or_at_end(&mut self, below: Option<LineNumber>, section: &str) -> Anchor {
        match below {
            Some(line) => Anchor::Below(line),
            None => self.end_of(section),
        }
    }

    /// Where a section's next line goes. One that is missing, or has been removed, is added.
    fn end_of(&mut self, section: &str) -> Anchor {
        if let Some(&anchor) = self.new_sections.get(section) {
            return anchor;
        }
        if let Some(written) = self.document.written_section(section)
            && let Some(last_block) = written.blocks().next_back()
            && !self.is_removed(last_block.header_line())
        {
            return Anchor::Below(last_block.last_entry_line());
        }
        let header = self.rewritten(BLANK_HEADER, LinePart::SectionName, section);
        self.add_section(section, vec![header])
    }

    /// Makes a section, should it be added, follow one that the document has.
    pub fn place_after(&mut self, section: &str, neighbour: &str) {
        if let Some(written) = self.document.written_section(neighbour)
            && let Some(block) = written.blocks().next_back()
        {
            self.wished_places.insert(section.into(), block.last_entry_line());
        }
    }

    /// The line that a new section goes under. A digest closes its file, so it stays below.
    fn place_of(&self, section: &str) -> LineNumber {
        let wished = self.wished_places.get(section).copied().unwrap_or(self.document.line_count());
        let Some(digest) = self.document.written_section(DIGEST).map(|digest| digest.header_line())
        else {
            return wished;
        };
        if wished < digest {
            return wished;
        }
        let is_filled = |&line: &LineNumber| !is_blank(self.document.raw_line(line));
        (1..digest).rfind(is_filled).unwrap_or(wished)
    }

    fn add_section(&mut self, name: &str, lines: Vec<Vec<u8>>) -> Anchor {
        let anchor = Anchor::NewSection { below: self.place_of(name), order: self.added.len() };
        self.added.insert(anchor, lines.into_iter().map(Some).collect());
        self.new_sections.insert(name.into(), anchor);
        anchor
    }

    /// Adds a section from its raw lines, header first, under the given name.
    pub fn paste_section(&mut self, name: &str, mut lines: Vec<Vec<u8>>) {
        let Some(header) = lines.first_mut() else { return };
        *header = self.rewritten(header, LinePart::SectionName, name);
        self.add_section(name, lines);
    }

    /// Removes every line of the key, so that no shadowed one comes back to life.
    pub fn remove(&mut self, section: &str, key: &str) {
        for line in self.lines_of(section, key) {
            self.remove_line(line);
        }
        let section_and_key = (section.to_owned(), key.to_owned());
        if let Some(&AddedKey { anchor, position }) = self.added_keys.get(&section_and_key) {
            self.added_at(anchor)[position] = None;
        }
    }

    /// Removes a line with its line ending. Lines that are added under it stay.
    pub fn remove_line(&mut self, line: LineNumber) {
        self.fates.insert(line, LineFate::Removed);
    }

    /// Gives a line other bytes, before the same line ending.
    pub fn replace_line(&mut self, line: LineNumber, raw: Vec<u8>) {
        self.fates.insert(line, LineFate::Replaced(raw));
    }

    /// Removes headers, keys, the comments among them, and one blank line beside each block.
    pub fn remove_section(&mut self, section: &str) {
        let document = self.document.clone();
        let Some(section) = document.written_section(section) else { return };
        for block in section.blocks() {
            let first = block.header_line();
            let last = block.last_entry_line();
            if self.is_untouched_blank(first - 1) {
                self.remove_line(first - 1);
            } else if self.is_untouched_blank(last + 1) {
                self.remove_line(last + 1);
            }
            for line in first..=last {
                self.remove_line(line);
            }
        }
    }

    fn is_untouched_blank(&self, line: LineNumber) -> bool {
        let exists = (1..=self.document.line_count()).contains(&line);
        exists && is_blank(self.document.raw_line(line)) && !self.fates.contains_key(&line)
    }

    /// Renames every line of the key, the shadowed and the empty included.
    pub fn rename_key(&mut self, section: &str, key: &str, new_key: &str) {
        for line in self.lines_of(section, key) {
            self.rename_key_at(line, new_key);
        }
    }

    /// Renames the key on one line.
    pub fn rename_key_at(&mut self, line: LineNumber, new_key: &str) {
        self.rewrite_line(line, LinePart::Key, new_key);
    }

    /// Renames every header of the section.
    pub fn rename_section(&mut self, section: &str, new_name: &str) {
        let document = self.document.clone();
        let Some(section) = document.written_section(section) else { return };
        for block in section.blocks() {
            self.rewrite_line(block.header_line(), LinePart::SectionName, new_name);
        }
    }

    /// Makes the keys `0..limit` of a section hold `slots`. Gaps in the numbering stay unless lines
    /// come or go.
    pub fn set_slots(&mut self, section: &str, limit: usize, slots: &[Slot]) {
        let mut old_keys = Vec::new();
        let mut old_lines = Vec::new();
        for key in 0..limit {
            if let Some(entry) = self.document.get(section, &key.to_string()) {
                old_keys.push(key);
                old_lines.push(entry.line);
            }
        }
        let is_renumbered = old_keys.len() != slots.len();
        if is_renumbered {
            // A shadowed line would come back to life once its number is free.
            for key in &old_keys {
                for line in self.dead_lines(section, &key.to_string()) {
                    self.remove_line(line);
                }
            }
        }

        let last_old_line = old_lines.iter().copied().max();
        for (position, slot) in slots.iter().enumerate() {
            let key = if is_renumbered { position } else { old_keys[position] };
            let raw = self.slot_line(section, key, slot);
            if let Some(&line) = old_lines.get(position) {
                self.replace_line(line, raw);
            } else {
                let anchor = self.below_or_at_end(last_old_line, section);
                self.added_at(anchor).push(Some(raw));
            }
        }
        for &line in old_lines.iter().skip(slots.len()) {
            self.remove_line(line);
        }
    }

    fn slot_line(&self, section: &str, key: usize, slot: &Slot) -> Vec<u8> {
        let mut model = BLANK_ENTRY;
        if let Some(old_key) = slot.from
            && let Some(entry) = self.document.get(section, &old_key.to_string())
        {
            model = self.document.raw_line(entry.line);
        }
        self.entry_like(model, &key.to_string(), &slot.value)
    }

    /// The edits as replacements of bytes, in order: one for each line that changes or gets others
    /// under it.
    pub fn splices(&self) -> Vec<Splice> {
        let file_ending = self.document.line_ending();
        let mut splices = Vec::new();
        for (line, below) in self.touched_lines() {
            let splice = self.splice_at(line, below, file_ending);
            if splice.inserted != splice.removed {
                splices.push(splice);
            }
        }
        splices
    }

    /// Each line that an edit touches, with the new lines that go under it.
    fn touched_lines(&self) -> BTreeMap<LineNumber, Vec<&[u8]>> {
        let mut touched = BTreeMap::new();
        for &line in self.fates.keys() {
            touched.insert(line, Vec::new());
        }
        for (&anchor, lines) in &self.added {
            let below = match anchor {
                Anchor::Below(line) => touched.entry(line).or_default(),
                Anchor::NewSection { below: line, .. } => {
                    let below = touched.entry(line).or_default();
                    self.set_section_apart(line, below);
                    below
                }
            };
            below.extend(lines.iter().flatten().map(Vec::as_slice));
        }
        touched
    }

    /// Puts a blank line above a new section, unless there is one or the section comes first.
    fn set_section_apart(&self, line: LineNumber, lines_below: &mut Vec<&[u8]>) {
        let above = lines_below.last().copied().or_else(|| self.last_kept_line(line));
        if above.is_some_and(|raw| !is_blank(raw)) {
            lines_below.push(b"");
        }
    }

    fn last_kept_line(&self, up_to: LineNumber) -> Option<&[u8]> {
        let line = (1..=up_to).rfind(|&line| !self.is_removed(line))?;
        Some(self.line(line))
    }

    /// Puts a line as edited, and those that go under it, in the place of the document's line.
    fn splice_at<'a>(
        &'a self,
        line: LineNumber,
        mut lines: Vec<&'a [u8]>,
        file_ending: &[u8],
    ) -> Splice {
        let bytes = self.document.bytes();
        // A document without lines has only line 0 to add under.
        if line == 0 {
            let inserted = join_lines(&lines, file_ending, file_ending);
            return Splice { start: bytes.len(), removed: Vec::new(), inserted };
        }
        if !self.is_removed(line) {
            lines.insert(0, self.line(line));
        }
        let range = self.document.line_range(line);
        let removed = &bytes[range.clone()];
        // The last line of a file may have no ending, and the new last line then has none either.
        let own_ending = &removed[self.document.raw_line(line).len()..];
        let separator = if own_ending.ends_with(b"\n") { own_ending } else { file_ending };
        let inserted = join_lines(&lines, separator, own_ending);
        Splice { start: range.start, removed: removed.to_vec(), inserted }
    }

    /// The document with the edits made.
    pub fn finish(&self) -> Document {
        Document::parse(splice(self.document.bytes(), &self.splices()))
    }
}

fn join_lines(lines: &[&[u8]], separator: &[u8], last_ending: &[u8]) -> Vec<u8> {
    let mut joined = lines.join(separator);
    if !lines.is_empty() {
        joined.extend_from_slice(last_ending);
    }
    joined
}
