//! Edits to a document, gathered line by line and turned into splices. Lines that no edit names keep their bytes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::line::{Line, decode, encode_8_bit, lex, trim_bytes, visible};
use super::{Document, EntryState, LineNumber, Splice, splice};

/// One line of a numbered list. `from` is the key it has now, so that its comment can travel with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub from: Option<usize>,
    pub value: String,
}

/// Where new lines go: under a line of the document, or into the n-th new section at its end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Anchor {
    Below(LineNumber),
    NewSection(usize),
}

#[derive(Clone)]
pub struct Draft {
    document: Arc<Document>,
    /// `None` deletes the line.
    replaced: BTreeMap<LineNumber, Option<Vec<u8>>>,
    added: BTreeMap<Anchor, Vec<Option<Vec<u8>>>>,
    added_keys: FxHashMap<(String, String), (Anchor, usize)>,
    new_sections: FxHashMap<String, Anchor>,
    /// Per section, the lines that the engine drops or overrides.
    dead_lines: FxHashMap<String, FxHashMap<String, Vec<LineNumber>>>,
}

impl Draft {
    pub fn new(document: Arc<Document>) -> Self {
        Draft {
            document,
            replaced: BTreeMap::new(),
            added: BTreeMap::new(),
            added_keys: FxHashMap::default(),
            new_sections: FxHashMap::default(),
            dead_lines: FxHashMap::default(),
        }
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.document
    }

    fn line(&self, line: LineNumber) -> &[u8] {
        self.replaced
            .get(&line)
            .and_then(Option::as_deref)
            .unwrap_or_else(|| self.document.raw_line(line))
    }

    fn dead_lines(&mut self, section: &str, key: &str) -> Vec<LineNumber> {
        let by_key = self.dead_lines.entry(section.into()).or_insert_with(|| {
            let mut by_key: FxHashMap<String, Vec<_>> = FxHashMap::default();
            let entries = self
                .document
                .written_section(section)
                .into_iter()
                .flat_map(|found| found.written_entries());
            for entry in entries.filter(|entry| entry.state != EntryState::Live) {
                by_key.entry(entry.key.into()).or_default().push(entry.line);
            }
            by_key
        });
        by_key.get(key).cloned().unwrap_or_default()
    }

    fn lines_of(&mut self, section: &str, key: &str) -> Vec<LineNumber> {
        let mut lines = self.dead_lines(section, key);
        lines.extend(self.document.get(section, key).map(|entry| entry.line));
        lines
    }

    /// `raw` with one part replaced. An 8-bit line stays 8-bit for as long as its text allows.
    fn rewritten(
        &self,
        raw: &[u8],
        part: impl Fn(Line) -> Option<Range<usize>>,
        text: &str,
    ) -> Vec<u8> {
        let mut line = decode(raw).into_owned();
        let is_8_bit =
            if raw.is_ascii() { self.document.has_8_bit_lines() } else { line.len() != raw.len() };
        if let Some(range) = part(lex(visible(line.as_bytes()))) {
            line.replace_range(range, text);
        }
        is_8_bit
            .then(|| encode_8_bit(&line).map(Vec::from))
            .flatten()
            .unwrap_or_else(|| line.into_bytes())
    }

    fn with_value(&self, raw: &[u8], text: &str) -> Vec<u8> {
        self.rewritten(
            raw,
            |line| if let Line::Entry { value, .. } = line { Some(value) } else { None },
            text,
        )
    }

    fn with_key(&self, raw: &[u8], text: &str) -> Vec<u8> {
        self.rewritten(
            raw,
            |line| if let Line::Entry { key, .. } = line { Some(key) } else { None },
            text,
        )
    }

    fn with_name(&self, raw: &[u8], text: &str) -> Vec<u8> {
        self.rewritten(
            raw,
            |line| if let Line::Header { name } = line { Some(name) } else { None },
            text,
        )
    }

    /// Changes the value on the line that counts, or adds the key at the end of its section.
    pub fn set(&mut self, section: &str, key: &str, value: &str) {
        self.set_below(section, key, value, None);
    }

    /// As [`Self::set`], but a new key goes under the given line.
    pub fn set_below(&mut self, section: &str, key: &str, value: &str, below: Option<LineNumber>) {
        let identity = (section.to_owned(), key.to_owned());
        if let Some(line) = self.lines_of(section, key).pop() {
            self.replaced.insert(line, Some(self.with_value(self.line(line), value)));
            return;
        }
        let line = self.with_value(&self.with_key(b"_=", key), value);
        if let Some(&(anchor, position)) = self.added_keys.get(&identity) {
            self.added.entry(anchor).or_default()[position] = Some(line);
        } else {
            let anchor = below.map_or_else(|| self.end_of(section), Anchor::Below);
            let lines = self.added.entry(anchor).or_default();
            self.added_keys.insert(identity, (anchor, lines.len()));
            lines.push(Some(line));
        }
    }

    /// Adds a line at the end of its section, even if the key is there already.
    pub fn append(&mut self, section: &str, key: &str, value: &str) {
        let anchor = self.end_of(section);
        let line = self.with_value(&self.with_key(b"_=", key), value);
        self.added.entry(anchor).or_default().push(Some(line));
    }

    fn end_of(&mut self, section: &str) -> Anchor {
        if let Some(&anchor) = self.new_sections.get(section) {
            return anchor;
        }
        match self.document.written_section(section).and_then(|found| found.blocks().next_back()) {
            Some(block) if self.replaced.get(&block.header_line()) != Some(&None) => {
                Anchor::Below(block.last_entry_line())
            }
            _ => self.add_section(section, vec![self.with_name(b"[]", section)]),
        }
    }

    fn add_section(&mut self, name: &str, lines: Vec<Vec<u8>>) -> Anchor {
        let anchor = Anchor::NewSection(self.added.len());
        self.added.insert(anchor, lines.into_iter().map(Some).collect());
        self.new_sections.insert(name.into(), anchor);
        anchor
    }

    /// Adds a section from its raw lines, header first, under the given name.
    pub fn paste_section(&mut self, name: &str, mut lines: Vec<Vec<u8>>) {
        if let Some(header) = lines.first_mut() {
            *header = self.with_name(header, name);
            self.add_section(name, lines);
        }
    }

    /// Removes every line of the key, so that no shadowed one comes back to life.
    pub fn remove(&mut self, section: &str, key: &str) {
        for line in self.lines_of(section, key) {
            self.remove_line(line);
        }
        if let Some(&(anchor, position)) =
            self.added_keys.get(&(section.to_owned(), key.to_owned()))
        {
            self.added.entry(anchor).or_default()[position] = None;
        }
    }

    pub fn remove_line(&mut self, line: LineNumber) {
        self.replaced.insert(line, None);
    }

    pub fn replace_line(&mut self, line: LineNumber, raw: Vec<u8>) {
        self.replaced.insert(line, Some(raw));
    }

    /// Removes headers, keys, the comments among them, and one blank line beside each block.
    pub fn remove_section(&mut self, section: &str) {
        let document = self.document.clone();
        let is_blank = |line| {
            (1..=document.line_count()).contains(&line)
                && trim_bytes(document.raw_line(line)).is_empty()
        };
        for block in document.written_section(section).into_iter().flat_map(|found| found.blocks())
        {
            let first = block.header_line();
            let last = block.last_entry_line();
            let spare = [first - 1, last + 1]
                .into_iter()
                .find(|&line| is_blank(line) && !self.replaced.contains_key(&line));
            for line in (first..=last).chain(spare) {
                self.remove_line(line);
            }
        }
    }

    pub fn rename_key(&mut self, section: &str, key: &str, new_key: &str) {
        for line in self.lines_of(section, key) {
            self.rename_key_at(line, new_key);
        }
    }

    pub fn rename_key_at(&mut self, line: LineNumber, new_key: &str) {
        self.replaced.insert(line, Some(self.with_key(self.line(line), new_key)));
    }

    pub fn rename_section(&mut self, section: &str, new_name: &str) {
        let document = self.document.clone();
        for block in document.written_section(section).into_iter().flat_map(|found| found.blocks())
        {
            let line = block.header_line();
            self.replaced.insert(line, Some(self.with_name(self.line(line), new_name)));
        }
    }

    /// Makes the keys `0..limit` of a section hold `slots`. Gaps in the numbering stay unless lines come or go.
    pub fn set_slots(&mut self, section: &str, limit: usize, slots: &[Slot]) {
        let document = self.document.clone();
        let line_of = |key: usize| document.get(section, &key.to_string());
        let old_keys: Vec<usize> = (0..limit).filter(|&key| line_of(key).is_some()).collect();
        let keys = if old_keys.len() == slots.len() {
            old_keys.clone()
        } else {
            (0..slots.len()).collect()
        };
        let places: Vec<_> = old_keys.iter().filter_map(|&key| Some(line_of(key)?.line)).collect();
        if keys != old_keys {
            let dead: Vec<_> = old_keys
                .iter()
                .flat_map(|key| self.dead_lines(section, &key.to_string()))
                .collect();
            for line in dead {
                self.remove_line(line);
            }
        }
        for (position, (slot, key)) in slots.iter().zip(keys).enumerate() {
            let raw = slot
                .from
                .and_then(line_of)
                .map_or(&b"_="[..], |entry| document.raw_line(entry.line));
            let raw = self.with_value(&self.with_key(raw, &key.to_string()), &slot.value);
            if let Some(&line) = places.get(position) {
                self.replace_line(line, raw);
            } else {
                let anchor = places
                    .iter()
                    .max()
                    .map_or_else(|| self.end_of(section), |&line| Anchor::Below(line));
                self.added.entry(anchor).or_default().push(Some(raw));
            }
        }
        for &line in places.iter().skip(slots.len()) {
            self.remove_line(line);
        }
    }

    pub fn splices(&self) -> Vec<Splice> {
        let (document, bytes) = (&self.document, self.document.bytes());
        let last = document.line_count();
        let ending = document.line_ending();
        let mut changed: BTreeMap<LineNumber, Vec<&[u8]>> =
            self.replaced.keys().map(|&line| (line, vec![])).collect();
        for (anchor, lines) in &self.added {
            let below = changed
                .entry(if let Anchor::Below(line) = *anchor { line } else { last })
                .or_default();
            if matches!(anchor, Anchor::NewSection(_)) {
                let last_kept =
                    || (1..=last).rev().find(|line| self.replaced.get(line) != Some(&None));
                let above =
                    below.last().copied().or_else(|| last_kept().map(|line| self.line(line)));
                below.extend(
                    above.is_some_and(|line| !trim_bytes(line).is_empty()).then_some(&b""[..]),
                );
            }
            below.extend(lines.iter().flatten().map(Vec::as_slice));
        }
        let to_splice = |(line, below): (LineNumber, Vec<&[u8]>)| {
            let range =
                if line == 0 { bytes.len()..bytes.len() } else { document.line_range(line) };
            let removed = &bytes[range.clone()];
            let own_ending =
                if line == 0 { ending } else { &removed[document.raw_line(line).len()..] };
            let is_kept = line != 0 && self.replaced.get(&line) != Some(&None);
            let lines: Vec<&[u8]> =
                is_kept.then(|| self.line(line)).into_iter().chain(below).collect();
            let mut inserted =
                lines.join(if own_ending.ends_with(b"\n") { own_ending } else { ending });
            if !lines.is_empty() {
                inserted.extend_from_slice(own_ending);
            }
            (inserted != removed).then(|| Splice {
                start: range.start,
                removed: removed.to_vec(),
                inserted,
            })
        };
        changed.into_iter().filter_map(to_splice).collect()
    }

    pub fn finish(&self) -> Document {
        Document::parse(splice(self.document.bytes(), &self.splices()))
    }
}
