//! Views of a document's sections, blocks and entries.

use super::index::{BlockData, SectionData, Span};
use super::{Document, LineNumber};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryState {
    Live,
    /// The same key follows further down in the section.
    Shadowed,
    /// The engine drops a line that has no value.
    Empty,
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
    pub(super) document: &'a Document,
    pub(super) position: u32,
}

impl<'a> Block<'a> {
    fn data(self) -> &'a BlockData {
        &self.document.index().blocks[self.position as usize]
    }

    pub fn section(self) -> Section<'a> {
        Section { document: self.document, position: self.data().section }
    }

    pub fn header_line(self) -> LineNumber {
        self.data().line
    }

    /// Whatever follows the closing bracket on the header's line.
    pub fn header_tail(self) -> &'a str {
        let text = self.document.text();
        super::trim(
            text[self.data().name_end as usize + 1..].split('\n').next().unwrap_or_default(),
        )
    }

    /// The section that an engine extension takes `[A]:[B]` to inherit from.
    pub fn parent(self) -> Option<&'a str> {
        self.header_tail().strip_prefix(":[")?.split(']').next()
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
    pub(super) document: &'a Document,
    pub(super) position: u32,
}

impl<'a> Section<'a> {
    fn data(self) -> &'a SectionData {
        &self.document.index().sections[self.position as usize]
    }

    pub fn name(self) -> &'a str {
        self.data().name.text(self.document.text())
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
        let above_key =
            self.first_key_line().and_then(|key| headers().take_while(|&line| line < key).last());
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
        let position =
            self.document.index().find_entry(self.document.text(), self.position, key)?;
        Some(self.document.entry(position))
    }

    /// How many `key=value` lines it has.
    pub fn length(self) -> usize {
        self.blocks().map(|block| block.data().entries.len()).sum()
    }

    pub fn value(self, key: &str) -> Option<&'a str> {
        self.get(key).map(|entry| entry.value)
    }

    /// Whether both sections are one block of the same text: a quick proof that nothing in it changed.
    pub fn has_same_text(self, other: Section<'_>) -> bool {
        fn body<'a>(section: Section<'a>) -> Option<&'a [u8]> {
            let index = section.document.index();
            let text = section.document.text();
            let [block] = section.data().blocks[..] else { return None };
            let entries = &index.blocks[block as usize].entries;
            let last = index.entries[entries.start as usize..entries.end as usize].last()?;
            Some(Span(section.data().name.0, last.value.1).bytes(text))
        }
        body(self).is_some_and(|text| Some(text) == body(other))
    }
}
