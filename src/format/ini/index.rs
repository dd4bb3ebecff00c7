//! Where a text's sections and keys are, and which line of a repeated key counts.
//!
//! Sections, blocks and entries each lie in one list, and refer to each other by position.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use memchr::memchr_iter;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::line::{BOM, LineSyntax, lex};
use super::{EntryState, LineNumber};

/// A section with up to this many keys is searched in place, which is quicker than a table that is
/// not in the cache.
const FEW_KEYS: usize = 48;
/// So many that the few keys of a section seldom share one.
const HASH_BUCKETS: usize = 512;
/// Bounds the room that is reserved for a text that is all brackets or equals signs.
const SHORTEST_EXPECTED_LINE: usize = 8;

/// A stretch of the text, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    fn in_line(line_start: usize, part: Range<usize>) -> Span {
        Span { start: (line_start + part.start) as u32, end: (line_start + part.end) as u32 }
    }

    fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(super) fn bytes(self, text: &str) -> &[u8] {
        &text.as_bytes()[self.start as usize..self.end as usize]
    }

    pub(super) fn text(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }
}

/// One `key=value` line.
pub(super) struct EntryData {
    pub key: Span,
    pub value: Span,
    pub line: LineNumber,
    pub state: EntryState,
    /// Rules most other keys out without a look at the text.
    key_hash: u16,
}

impl EntryData {
    fn is_live_for(&self, text: &str, key: &[u8], key_hash: u16) -> bool {
        self.key_hash == key_hash && self.state == EntryState::Live && self.key.bytes(text) == key
    }
}

/// One header and the entries under it.
pub(super) struct BlockData {
    /// The offset of the closing bracket.
    pub name_end: u32,
    pub line: LineNumber,
    pub section: u32,
    pub entries: Range<u32>,
}

impl BlockData {
    /// Its part of [`TextIndex::entries`].
    pub(super) fn entry_range(&self) -> Range<usize> {
        self.entries.start as usize..self.entries.end as usize
    }
}

/// All the blocks of one name.
pub(super) struct SectionData {
    pub name: Span,
    pub blocks: SmallVec<[u32; 2]>,
    /// `None` if no line of it has a value.
    pub first_key_line: Option<LineNumber>,
    /// The live entries, if the section is too long to be searched in place or is reopened.
    table: Option<Box<HashTable<u32>>>,
}

/// The structure of one text, which every method has to be given again.
#[derive(Default)]
pub(super) struct TextIndex {
    pub entries: Vec<EntryData>,
    pub blocks: Vec<BlockData>,
    pub sections: Vec<SectionData>,
    pub stray_lines: Vec<LineNumber>,
    section_by_name: HashTable<u32>,
}

fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

/// A guess at how many lines have this sign.
fn expected_lines_with(sign: u8, bytes: &[u8]) -> usize {
    memchr_iter(sign, bytes).count().min(bytes.len() / SHORTEST_EXPECTED_LINE)
}

impl TextIndex {
    pub(super) fn of(text: &str) -> TextIndex {
        let bytes = text.as_bytes();
        let headers = expected_lines_with(b'[', bytes);
        let mut index = TextIndex {
            entries: Vec::with_capacity(expected_lines_with(b'=', bytes)),
            blocks: Vec::with_capacity(headers),
            sections: Vec::with_capacity(headers),
            section_by_name: HashTable::with_capacity(headers),
            stray_lines: Vec::new(),
        };
        let mut start = if bytes.starts_with(BOM) { BOM.len() } else { 0 };
        let line_ends = memchr_iter(b'\n', bytes).chain([bytes.len()]);
        for (end, line) in line_ends.zip(1..) {
            match lex(&bytes[start..end]) {
                LineSyntax::Header { name } => {
                    index.add_header(text, Span::in_line(start, name), line);
                }
                LineSyntax::Entry { key, value } => {
                    let key = Span::in_line(start, key);
                    let value = Span::in_line(start, value);
                    index.add_entry(text, key, value, line);
                }
                LineSyntax::Stray => index.stray_lines.push(line),
                LineSyntax::Idle => {}
            }
            start = end + 1;
        }
        for section in 0..index.sections.len() {
            index.settle_repeats(text, section);
        }
        index
    }

    fn add_header(&mut self, text: &str, name: Span, line: LineNumber) {
        let section = self.find_or_add_section(text, name);
        self.sections[section as usize].blocks.push(self.blocks.len() as u32);
        let next_entry = self.entries.len() as u32;
        let entries = next_entry..next_entry;
        self.blocks.push(BlockData { name_end: name.end, line, section, entries });
    }

    fn find_or_add_section(&mut self, text: &str, name: Span) -> u32 {
        let wanted = name.bytes(text);
        let name_at = |section: u32| self.sections[section as usize].name.bytes(text);
        let found = self.section_by_name.entry(
            hash(wanted),
            |&section| name_at(section) == wanted,
            |&section| hash(name_at(section)),
        );
        let next_section = self.sections.len() as u32;
        let section = *found.or_insert(next_section).get();
        if section == next_section {
            let blocks = SmallVec::new();
            self.sections.push(SectionData { name, blocks, first_key_line: None, table: None });
        }
        section
    }

    #[inline]
    fn add_entry(&mut self, text: &str, key: Span, value: Span, line: LineNumber) {
        let Some(block) = self.blocks.last_mut() else {
            // The engine skips whatever stands above the first header.
            self.stray_lines.push(line);
            return;
        };
        block.entries.end += 1;
        let state = if value.is_empty() { EntryState::Empty } else { EntryState::Live };
        if state == EntryState::Live {
            self.sections[block.section as usize].first_key_line.get_or_insert(line);
        }
        let key_hash = hash(key.bytes(text)) as u16;
        self.entries.push(EntryData { key, value, line, state, key_hash });
    }

    /// Of several lines with one key, the last counts.
    fn settle_repeats(&mut self, text: &str, section: usize) {
        if let [only_block] = self.sections[section].blocks[..] {
            let range = self.blocks[only_block as usize].entry_range();
            if range.len() <= FEW_KEYS {
                shadow_in_place(&mut self.entries[range], text);
                return;
            }
        }
        let table = self.shadow_with_table(text, section);
        self.sections[section].table = Some(Box::new(table));
    }

    /// Marks the lines that a later one overrides, and gives a table of the others.
    fn shadow_with_table(&mut self, text: &str, section: usize) -> HashTable<u32> {
        let blocks = self.sections[section].blocks.iter();
        let ranges = blocks.map(|&block| self.blocks[block as usize].entries.clone());
        let count = ranges.clone().map(|range| range.len()).sum();
        let mut table = HashTable::with_capacity(count);
        for position in ranges.flatten().rev() {
            if self.entries[position as usize].state != EntryState::Live {
                continue;
            }
            let key_at = |entry: u32| self.entries[entry as usize].key.bytes(text);
            let key = key_at(position);
            let found =
                table.entry(hash(key), |&other| key_at(other) == key, |&other| hash(key_at(other)));
            let winner = *found.or_insert(position).get();
            if winner != position {
                self.entries[position as usize].state = EntryState::Shadowed;
            }
        }
        table
    }

    pub(super) fn find_section(&self, text: &str, name: &str) -> Option<u32> {
        let name = name.as_bytes();
        let is_wanted = |&section: &u32| self.sections[section as usize].name.bytes(text) == name;
        self.section_by_name.find(hash(name), is_wanted).copied()
    }

    /// The entry that counts for a key.
    pub(super) fn find_entry(&self, text: &str, section: u32, key: &str) -> Option<u32> {
        let section = &self.sections[section as usize];
        let key = key.as_bytes();
        let key_hash = hash(key);
        let is_wanted =
            |&entry: &u32| self.entries[entry as usize].is_live_for(text, key, key_hash as u16);
        if let Some(table) = &section.table {
            return table.find(key_hash, is_wanted).copied();
        }
        let only_block = &self.blocks[section.blocks[0] as usize];
        only_block.entries.clone().find(is_wanted)
    }
}

/// Marks the lines of a short block that a later one overrides.
fn shadow_in_place(entries: &mut [EntryData], text: &str) {
    // A hash that has not been seen rules a repeat out without any search.
    let mut is_seen = [false; HASH_BUCKETS];
    for position in (0..entries.len()).rev() {
        let EntryData { key, state, key_hash, .. } = entries[position];
        let bucket = usize::from(key_hash) % HASH_BUCKETS;
        let may_repeat = is_seen[bucket] && state == EntryState::Live;
        is_seen[bucket] = true;
        if !may_repeat {
            continue;
        }
        let later = &entries[position + 1..];
        if later.iter().any(|entry| entry.is_live_for(text, key.bytes(text), key_hash)) {
            entries[position].state = EntryState::Shadowed;
        }
    }
}
