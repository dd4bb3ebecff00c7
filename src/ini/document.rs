//! A file's bytes with an index of its sections and keys.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry as TableEntry;
use memchr::memchr_iter;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::line::{BOM, Line, decode, lex, visible};

/// Counted from 1, as editors do.
pub type LineNumber = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryState {
    Live,
    /// The same key follows further down in the section.
    Shadowed,
    /// The engine drops a line that has no value.
    Empty,
}

#[derive(Clone, Copy)]
struct Span(u32, u32);

impl Span {
    fn new(offset: usize, range: Range<usize>) -> Self {
        Span((offset + range.start) as u32, (offset + range.end) as u32)
    }

    fn bytes(self, text: &str) -> &[u8] {
        &text.as_bytes()[self.0 as usize..self.1 as usize]
    }

    fn text(self, text: &str) -> &str {
        &text[self.0 as usize..self.1 as usize]
    }
}

struct EntryData {
    key: Span,
    value: Span,
    line: LineNumber,
    section: u32,
    state: EntryState,
}

struct BlockData {
    name_end: u32,
    line: LineNumber,
    section: u32,
    entries: Range<u32>,
}

struct SectionData {
    name: Span,
    blocks: SmallVec<[u32; 2]>,
    first_key_line: Option<LineNumber>,
}

#[derive(Default)]
pub struct Document {
    /// The decoded text, line for line.
    text: String,
    /// The file's bytes, where they differ from `text`.
    raw: Option<Vec<u8>>,
    has_8_bit_lines: bool,
    index: Index,
    line_starts: OnceLock<Vec<u32>>,
}

#[derive(Default)]
struct Index {
    entries: Vec<EntryData>,
    blocks: Vec<BlockData>,
    sections: Vec<SectionData>,
    stray_lines: Vec<LineNumber>,
    section_by_name: HashTable<u32>,
    live_entry_by_key: HashTable<u32>,
}

fn key_hash(section: u32, key: &[u8]) -> u64 {
    FxBuildHasher.hash_one((section, key))
}

impl Index {
    fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let expected = memchr_iter(b'=', bytes).count().min(bytes.len() / 8);
        let mut index = Index {
            entries: Vec::with_capacity(expected),
            live_entry_by_key: HashTable::with_capacity(expected),
            section_by_name: HashTable::with_capacity(expected / 16),
            ..Index::default()
        };
        let mut start = if bytes.starts_with(BOM) { BOM.len() } else { 0 };
        for (end, line) in memchr_iter(b'\n', bytes).chain([bytes.len()]).zip(1..) {
            match lex(&bytes[start..end]) {
                Line::Header { name } => index.add_header(text, Span::new(start, name), line),
                Line::Entry { key, value } if !index.blocks.is_empty() => {
                    index.add_entry(text, Span::new(start, key), Span::new(start, value), line);
                }
                Line::Entry { .. } | Line::Stray => index.stray_lines.push(line),
                Line::Idle => {}
            }
            start = end + 1;
        }
        index
    }

    fn add_header(&mut self, text: &str, name: Span, line: LineNumber) {
        let name_of = |section: &u32| self.sections[*section as usize].name.bytes(text);
        let found = self.section_by_name.entry(
            FxBuildHasher.hash_one(name.bytes(text)),
            |section| name_of(section) == name.bytes(text),
            |section| FxBuildHasher.hash_one(name_of(section)),
        );
        let section = *found.or_insert(self.sections.len() as u32).get();
        if section as usize == self.sections.len() {
            self.sections.push(SectionData { name, blocks: SmallVec::new(), first_key_line: None });
        }
        self.sections[section as usize].blocks.push(self.blocks.len() as u32);
        let next = self.entries.len() as u32;
        self.blocks.push(BlockData { name_end: name.1, line, section, entries: next..next });
    }

    #[inline]
    fn add_entry(&mut self, text: &str, key: Span, value: Span, line: LineNumber) {
        let Some(block) = self.blocks.last_mut() else { return };
        let (section, position) = (block.section, block.entries.end);
        block.entries.end += 1;
        if value.0 == value.1 {
            return self.entries.push(EntryData { key, value, line, section, state: EntryState::Empty });
        }
        self.entries.push(EntryData { key, value, line, section, state: EntryState::Live });
        self.sections[section as usize].first_key_line.get_or_insert(line);
        let identity = |entry: &u32| {
            let entry = &self.entries[*entry as usize];
            (entry.section, entry.key.bytes(text))
        };
        match self.live_entry_by_key.entry(
            key_hash(section, key.bytes(text)),
            |entry| identity(entry) == (section, key.bytes(text)),
            |entry| key_hash(identity(entry).0, identity(entry).1),
        ) {
            TableEntry::Occupied(mut earlier) => {
                self.entries[*earlier.get() as usize].state = EntryState::Shadowed;
                *earlier.get_mut() = position;
            }
            TableEntry::Vacant(vacant) => drop(vacant.insert(position)),
        }
    }
}

/// Whether a NUL, or a CR inside a line, makes the engine see other text than the file has.
fn hides_bytes(bytes: &[u8]) -> bool {
    let following = bytes.iter().skip(1);
    let hidden = |found, (&byte, &next): (&u8, &u8)| found | (byte == 0) | ((byte == b'\r') & (next != b'\n'));
    bytes.iter().zip(following).fold(false, hidden) || bytes.last() == Some(&0)
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BOM).unwrap_or(bytes)
}

impl Document {
    /// Offsets are 32 bits wide; callers keep files far below that.
    pub fn parse(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let plain = if hides_bytes(&bytes) { Err(bytes) } else { String::from_utf8(bytes).map_err(|e| e.into_bytes()) };
        let mut document = match plain {
            Ok(text) => Document { text, ..Document::default() },
            Err(bytes) => Document::decoded(bytes),
        };
        document.index = Index::of(&document.text);
        document
    }

    fn decoded(bytes: Vec<u8>) -> Self {
        let mut text = String::with_capacity(bytes.len() + 64);
        if bytes.starts_with(BOM) {
            text.push('\u{feff}');
        }
        let (mut has_8_bit_lines, mut line) = (false, Vec::new());
        for raw in without_bom(&bytes).split(|&byte| byte == b'\n') {
            line.clear();
            visible(raw).split(|&byte| byte == b'\r').for_each(|part| line.extend_from_slice(part));
            let decoded = decode(&line);
            has_8_bit_lines |= decoded.len() != line.len();
            text.push_str(&decoded);
            text.push('\n');
        }
        text.pop();
        Document { text, raw: Some(bytes), has_8_bit_lines, ..Document::default() }
    }

    pub fn bytes(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The text as the engine decodes it.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_8_bit_lines(&self) -> bool {
        self.has_8_bit_lines
    }

    pub fn has_header(&self) -> bool {
        !self.index.blocks.is_empty()
    }

    /// CRLF, unless the file's first line ends in LF alone.
    pub fn line_ending(&self) -> &'static [u8] {
        match memchr::memchr(b'\n', self.bytes()) {
            Some(end) if !self.bytes()[..end].ends_with(b"\r") => b"\n",
            _ => b"\r\n",
        }
    }

    /// A section as the engine knows it: one without a key does not exist.
    pub fn section(&self, name: &str) -> Option<Section<'_>> {
        self.written_section(name).filter(|section| section.exists())
    }

    /// A section that has a header, whether or not it has keys.
    pub fn written_section(&self, name: &str) -> Option<Section<'_>> {
        let matches = |section: &u32| self.index.sections[*section as usize].name.bytes(&self.text) == name.as_bytes();
        let &position = self.index.section_by_name.find(FxBuildHasher.hash_one(name.as_bytes()), matches)?;
        Some(Section { document: self, position })
    }

    /// Every section that has a header, in the order of their first headers.
    pub fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        (0..self.index.sections.len() as u32).map(|position| Section { document: self, position })
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        (0..self.index.blocks.len() as u32).map(|position| Block { document: self, position })
    }

    /// Lines that the engine skips although they are not comments.
    pub fn stray_lines(&self) -> &[LineNumber] {
        &self.index.stray_lines
    }

    pub fn get(&self, section: &str, key: &str) -> Option<Entry<'_>> {
        self.section(section)?.get(key)
    }

    pub fn value(&self, section: &str, key: &str) -> Option<&str> {
        self.get(section, key).map(|entry| entry.value)
    }

    /// The live entries of a section, or none if it is missing.
    pub fn entries<'a>(&'a self, section: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.section(section).into_iter().flat_map(Section::entries)
    }

    pub fn entry_at(&self, line: LineNumber) -> Option<Entry<'_>> {
        let position = self.index.entries.binary_search_by_key(&line, |entry| entry.line).ok()?;
        Some(self.entry(position as u32))
    }

    /// The section that a line stands in, its header included.
    pub fn section_at(&self, line: LineNumber) -> Option<Section<'_>> {
        let block = self.index.blocks.partition_point(|block| block.line <= line).checked_sub(1)?;
        Some(Section { document: self, position: self.index.blocks[block].section })
    }

    #[inline]
    fn entry(&self, position: u32) -> Entry<'_> {
        let EntryData { key, value, line, state, .. } = self.index.entries[position as usize];
        Entry { key: key.text(&self.text), value: value.text(&self.text), line, state }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.bytes();
            let first = bytes.len() - without_bom(bytes).len();
            let starts = [first].into_iter().chain(memchr_iter(b'\n', bytes).map(|end| end + 1));
            starts.filter(|&start| start < bytes.len()).map(|start| start as u32).collect()
        })
    }

    pub fn line_count(&self) -> LineNumber {
        self.line_starts().len() as LineNumber
    }

    /// A line's place in [`Self::bytes`], with its line ending. Past the last line it is empty.
    pub(super) fn line_range(&self, line: LineNumber) -> Range<usize> {
        let start = |line: usize| self.line_starts().get(line).map_or(self.bytes().len(), |&start| start as usize);
        start(line.saturating_sub(1) as usize)..start(line as usize)
    }

    /// A line's own bytes, without its line ending.
    pub fn raw_line(&self, line: LineNumber) -> &[u8] {
        let raw = &self.bytes()[self.line_range(line)];
        let raw = raw.strip_suffix(b"\n").unwrap_or(raw);
        raw.strip_suffix(b"\r").unwrap_or(raw)
    }

    pub fn line_text(&self, line: LineNumber) -> String {
        decode(self.raw_line(line)).into_owned()
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Document({} bytes)", self.bytes().len())
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.bytes() == other.bytes()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub line: LineNumber,
    pub state: EntryState,
}

/// One header and the lines under it. A section that is reopened has several.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    document: &'a Document,
    position: u32,
}

impl<'a> Block<'a> {
    fn data(self) -> &'a BlockData {
        &self.document.index.blocks[self.position as usize]
    }

    pub fn section(self) -> Section<'a> {
        Section { document: self.document, position: self.data().section }
    }

    pub fn header_line(self) -> LineNumber {
        self.data().line
    }

    /// Whatever follows the closing bracket on the header's line.
    pub fn header_tail(self) -> &'a str {
        let text = &self.document.text;
        super::trim(text[self.data().name_end as usize + 1..].split('\n').next().unwrap_or_default())
    }

    /// Comments below this line belong to whatever follows the block.
    pub fn last_entry_line(self) -> LineNumber {
        self.written_entries().next_back().map_or(self.header_line(), |entry| entry.line)
    }

    pub fn written_entries(self) -> impl DoubleEndedIterator<Item = Entry<'a>> {
        self.data().entries.clone().map(|position| self.document.entry(position))
    }
}

#[derive(Clone, Copy)]
pub struct Section<'a> {
    document: &'a Document,
    position: u32,
}

impl<'a> Section<'a> {
    fn data(self) -> &'a SectionData {
        &self.document.index.sections[self.position as usize]
    }

    pub fn name(self) -> &'a str {
        self.data().name.text(&self.document.text)
    }

    pub fn exists(self) -> bool {
        self.data().first_key_line.is_some()
    }

    /// The engine orders sections by this line.
    pub(super) fn first_key_line(self) -> Option<LineNumber> {
        self.data().first_key_line
    }

    /// The header above the section's first key, or else its first header.
    pub fn header_line(self) -> LineNumber {
        let headers = || self.blocks().map(Block::header_line);
        let above_key = self.first_key_line().and_then(|key| headers().take_while(|&line| line < key).last());
        above_key.or_else(|| headers().next()).unwrap_or_default()
    }

    pub fn blocks(self) -> impl DoubleEndedIterator<Item = Block<'a>> {
        self.data().blocks.iter().map(move |&position| Block { document: self.document, position })
    }

    /// Every `key=value` line, the shadowed and the empty included.
    pub fn written_entries(self) -> impl DoubleEndedIterator<Item = Entry<'a>> {
        self.blocks().flat_map(Block::written_entries)
    }

    /// The entries that the engine holds, in its order.
    pub fn entries(self) -> impl DoubleEndedIterator<Item = Entry<'a>> {
        self.written_entries().filter(|entry| entry.state == EntryState::Live)
    }

    pub fn get(self, key: &str) -> Option<Entry<'a>> {
        let Document { index, text, .. } = self.document;
        let matches = |entry: &u32| {
            let entry = &index.entries[*entry as usize];
            entry.section == self.position && entry.key.bytes(text) == key.as_bytes()
        };
        let &position = index.live_entry_by_key.find(key_hash(self.position, key.as_bytes()), matches)?;
        Some(self.document.entry(position))
    }

    pub fn value(self, key: &str) -> Option<&'a str> {
        self.get(key).map(|entry| entry.value)
    }

    /// Whether both sections are one block of the same text: a quick proof that nothing in it changed.
    pub fn has_same_text(self, other: Section<'_>) -> bool {
        fn body<'a>(section: Section<'a>) -> Option<&'a [u8]> {
            let Document { index, text, .. } = section.document;
            let [block] = section.data().blocks[..] else { return None };
            let entries = &index.blocks[block as usize].entries;
            let last = index.entries[entries.start as usize..entries.end as usize].last()?;
            Some(Span(section.data().name.0, last.value.1).bytes(text))
        }
        body(self).is_some_and(|text| Some(text) == body(other))
    }
}
