//! Where a text's sections and keys are, and which line of a repeated key counts.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use memchr::memchr_iter;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::line::{BOM, Line, lex};
use super::{EntryState, LineNumber};

/// A section with up to this many keys is searched in place, which is quicker than a table that is not in the cache.
const FEW_KEYS: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct Span(pub u32, pub u32);

impl Span {
    fn new(offset: usize, range: Range<usize>) -> Self {
        Span((offset + range.start) as u32, (offset + range.end) as u32)
    }

    pub fn bytes(self, text: &str) -> &[u8] {
        &text.as_bytes()[self.0 as usize..self.1 as usize]
    }

    pub fn text(self, text: &str) -> &str {
        &text[self.0 as usize..self.1 as usize]
    }
}

pub(super) struct EntryData {
    pub key: Span,
    pub value: Span,
    pub line: LineNumber,
    pub state: EntryState,
    key_hash: u16,
}

pub(super) struct BlockData {
    pub name_end: u32,
    pub line: LineNumber,
    pub section: u32,
    pub entries: Range<u32>,
}

pub(super) struct SectionData {
    pub name: Span,
    pub blocks: SmallVec<[u32; 2]>,
    pub first_key_line: Option<LineNumber>,
    /// The live entries, if the section is too long to be searched in place.
    table: Option<Box<HashTable<u32>>>,
}

#[derive(Default)]
pub(super) struct Index {
    pub entries: Vec<EntryData>,
    pub blocks: Vec<BlockData>,
    pub sections: Vec<SectionData>,
    pub stray_lines: Vec<LineNumber>,
    section_by_name: HashTable<u32>,
}

fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Index {
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let expected = |mark| memchr_iter(mark, bytes).count().min(bytes.len() / 8);
        let headers = expected(b'[');
        let mut index = Index {
            entries: Vec::with_capacity(expected(b'=')),
            blocks: Vec::with_capacity(headers),
            sections: Vec::with_capacity(headers),
            section_by_name: HashTable::with_capacity(headers),
            stray_lines: Vec::new(),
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
        for section in 0..index.sections.len() {
            index.settle_repeats(text, section);
        }
        index
    }

    fn add_header(&mut self, text: &str, name: Span, line: LineNumber) {
        let name_of = |section: &u32| self.sections[*section as usize].name.bytes(text);
        let is_same = |section: &u32| name_of(section) == name.bytes(text);
        let found = self
            .section_by_name
            .entry(hash(name.bytes(text)), is_same, |section| hash(name_of(section)));
        let section = *found.or_insert(self.sections.len() as u32).get();
        if section as usize == self.sections.len() {
            self.sections.push(SectionData {
                name,
                blocks: SmallVec::new(),
                first_key_line: None,
                table: None,
            });
        }
        self.sections[section as usize].blocks.push(self.blocks.len() as u32);
        let next = self.entries.len() as u32;
        self.blocks.push(BlockData { name_end: name.1, line, section, entries: next..next });
    }

    #[inline]
    fn add_entry(&mut self, text: &str, key: Span, value: Span, line: LineNumber) {
        let Some(block) = self.blocks.last_mut() else { return };
        block.entries.end += 1;
        let state = if value.0 == value.1 { EntryState::Empty } else { EntryState::Live };
        if state == EntryState::Live {
            self.sections[block.section as usize].first_key_line.get_or_insert(line);
        }
        self.entries.push(EntryData {
            key,
            value,
            line,
            state,
            key_hash: hash(key.bytes(text)) as u16,
        });
    }

    /// Of several lines with one key, the last counts.
    fn settle_repeats(&mut self, text: &str, section: usize) {
        let ranges = self.sections[section]
            .blocks
            .iter()
            .map(|&block| self.blocks[block as usize].entries.clone());
        let count: usize = ranges.clone().map(|range| range.len()).sum();
        if count <= FEW_KEYS && ranges.len() == 1 {
            let range = ranges.clone().next().unwrap_or_default();
            return shadow_in_place(
                &mut self.entries[range.start as usize..range.end as usize],
                text,
            );
        }
        let mut table = HashTable::<u32>::with_capacity(count);
        for position in ranges.flatten().rev() {
            let key_of = |entry: &u32| self.entries[*entry as usize].key.bytes(text);
            if self.entries[position as usize].state == EntryState::Live {
                let key = key_of(&position);
                let found = table.entry(
                    hash(key),
                    |other| key_of(other) == key,
                    |other| hash(key_of(other)),
                );
                if *found.or_insert(position).get() != position {
                    self.entries[position as usize].state = EntryState::Shadowed;
                }
            }
        }
        self.sections[section].table = Some(Box::new(table));
    }

    pub fn find_section(&self, text: &str, name: &str) -> Option<u32> {
        let is_same =
            |section: &u32| self.sections[*section as usize].name.bytes(text) == name.as_bytes();
        self.section_by_name.find(hash(name.as_bytes()), is_same).copied()
    }

    /// The entry that counts for a key.
    pub fn find_entry(&self, text: &str, section: u32, key: &str) -> Option<u32> {
        let section = &self.sections[section as usize];
        let key_hash = hash(key.as_bytes());
        let is_wanted = |entry: &u32| {
            self.entries[*entry as usize].is_live_for(text, key.as_bytes(), key_hash as u16)
        };
        match &section.table {
            Some(table) => table.find(key_hash, is_wanted).copied(),
            None => self.blocks[section.blocks[0] as usize].entries.clone().find(is_wanted),
        }
    }
}

impl EntryData {
    fn is_live_for(&self, text: &str, key: &[u8], key_hash: u16) -> bool {
        self.key_hash == key_hash && self.state == EntryState::Live && self.key.bytes(text) == key
    }
}

fn shadow_in_place(entries: &mut [EntryData], text: &str) {
    // A hash that has not been seen rules a repeat out without any search.
    let mut seen = [false; 512];
    for position in (0..entries.len()).rev() {
        let EntryData { key, state, key_hash, .. } = entries[position];
        let may_repeat = std::mem::replace(&mut seen[usize::from(key_hash) % 512], true)
            && state == EntryState::Live;
        if may_repeat
            && entries[position + 1..]
                .iter()
                .any(|later| later.is_live_for(text, key.bytes(text), key_hash))
        {
            entries[position].state = EntryState::Shadowed;
        }
    }
}
