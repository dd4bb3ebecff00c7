//! Views of a document's sections, blocks and entries.

use super::index::{BlockData, SectionData, Span};
use super::{Document, LineNumber, trim};

/// Whether the engine holds what a line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryState {
    /// It is the line that counts for its key.
    Live,
    /// The same key follows further down in the section.
    Shadowed,
    /// The engine drops a line that has no value.
    Empty,
}

/// One `key=value` line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry<'a> {
    /// Without padding.
    pub key: &'a str,
    /// Without padding or comment.
    pub value: &'a str,
    /// Where it stands in its document.
    pub line: LineNumber,
    /// Whether it counts.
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

    /// The section that its header opens or reopens.
    pub fn section(self) -> Section<'a> {
        Section { document: self.document, position: self.data().section }
    }

    /// Where it begins.
    pub fn header_line(self) -> LineNumber {
        self.data().line
    }

    /// Whatever follows the closing bracket on the header's line.
    pub fn header_tail(self) -> &'a str {
        let after_bracket = &self.document.text()[self.data().name_end as usize + 1..];
        let rest_of_line = after_bracket.split('\n').next().unwrap_or_default();
        trim(rest_of_line)
    }

    /// The section that an engine extension takes `[A]:[B]` to inherit from.
    pub fn parent(self) -> Option<&'a str> {
        self.header_tail().strip_prefix(":[")?.split(']').next()
    }

    /// Its last `key=value` line, or else its header. Comments below belong to whatever follows.
    pub(in crate::format) fn last_entry_line(self) -> LineNumber {
        match self.written_entries().next_back() {
            Some(entry) => entry.line,
            None => self.header_line(),
        }
    }

    /// Every `key=value` line, the shadowed and the empty included.
    pub fn written_entries(self) -> impl DoubleEndedIterator<Item = Entry<'a>> {
        self.data().entries.clone().map(|position| self.document.entry(position))
    }
}

/// All that a document has under headers of one name, in exactly that letter case.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub(super) document: &'a Document,
    pub(super) position: u32,
}

impl<'a> Section<'a> {
    fn data(self) -> &'a SectionData {
        &self.document.index().sections[self.position as usize]
    }

    /// What stands between the brackets, untrimmed.
    pub fn name(self) -> &'a str {
        self.data().name.text(self.document.text())
    }

    /// The engine knows a section only if some key of it has a value.
    pub fn exists(self) -> bool {
        self.data().first_key_line.is_some()
    }

    /// The engine orders sections by this line.
    pub(super) fn first_key_line(self) -> Option<LineNumber> {
        self.data().first_key_line
    }

    /// The header above the section's first key, or else its first header.
    pub fn header_line(self) -> LineNumber {
        let mut headers = self.blocks().map(Block::header_line);
        let header = match self.first_key_line() {
            Some(key_line) => headers.take_while(|&line| line < key_line).last(),
            None => headers.next(),
        };
        header.unwrap_or_default()
    }

    /// One for each of its headers, from top to bottom.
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

    /// The line that counts for a key, in exactly that letter case.
    pub fn get(self, key: &str) -> Option<Entry<'a>> {
        let document = self.document;
        let position = document.index().find_entry(document.text(), self.position, key)?;
        Some(document.entry(position))
    }

    /// How many `key=value` lines it has.
    pub fn length(self) -> usize {
        self.blocks().map(|block| block.data().entries.len()).sum()
    }

    /// The value that counts for a key.
    pub fn value(self, key: &str) -> Option<&'a str> {
        self.get(key).map(|entry| entry.value)
    }

    /// Whether both sections are one block of the same text: a quick proof that nothing in it
    /// changed.
    pub fn has_same_text(self, other: Section<'_>) -> bool {
        let Some(own_text) = self.text_of_only_block() else { return false };
        other.text_of_only_block() == Some(own_text)
    }

    /// From its name to its last value. `None` if it is reopened, or has no entry.
    fn text_of_only_block(self) -> Option<&'a [u8]> {
        let index = self.document.index();
        let [block] = self.data().blocks[..] else { return None };
        let entries = &index.entries[index.blocks[block as usize].entry_range()];
        let span = Span { start: self.data().name.start, end: entries.last()?.value.end };
        Some(span.bytes(self.document.text()))
    }
}
