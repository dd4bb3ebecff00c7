//! A file's bytes, its text and its lines.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use memchr::memchr_iter;

use super::index::{EntryData, Index};
use super::line::{BOM, decode, visible};
use super::{Block, Entry, Section};

/// Counted from 1, as editors do.
pub type LineNumber = u32;

/// An INI file, which always gives its bytes back.
#[derive(Default)]
pub struct Document {
    /// Set from the start, unless the document is compressed.
    content: OnceLock<Content>,
    compressed: Option<Compressed>,
    index: OnceLock<Index>,
    line_starts: OnceLock<Vec<u32>>,
}

#[derive(Default)]
struct Content {
    /// The decoded text, line for line.
    text: String,
    /// The file's bytes, where they differ from `text`.
    raw: Option<Vec<u8>>,
    has_8_bit_lines: bool,
}

#[derive(PartialEq)]
struct Compressed {
    block: Box<[u8]>,
    length: usize,
}

impl Compressed {
    fn bytes(&self) -> Vec<u8> {
        lz4_flex::block::decompress(&self.block, self.length).expect("we compressed it ourselves")
    }
}

/// Whether a NUL, or a CR inside a line, makes the engine see other text than the file has.
fn hides_bytes(bytes: &[u8]) -> bool {
    let following = bytes.iter().skip(1);
    let hidden = |found, (&byte, &next): (&u8, &u8)| {
        found || (byte == 0) || (byte == b'\r') && (next != b'\n')
    };
    bytes.iter().zip(following).fold(false, hidden) || bytes.last() == Some(&0)
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BOM).unwrap_or(bytes)
}

impl Content {
    fn of(bytes: Vec<u8>) -> Content {
        if hides_bytes(&bytes) {
            return Content::decoded(bytes);
        }
        match String::from_utf8(bytes) {
            Ok(text) => Content { text, ..Content::default() },
            Err(error) => Content::decoded(error.into_bytes()),
        }
    }

    fn decoded(bytes: Vec<u8>) -> Self {
        let mut text = String::with_capacity(bytes.len() + 64);
        if bytes.starts_with(BOM) {
            text.push('\u{feff}');
        }
        let (mut has_8_bit_lines, mut line) = (false, Vec::new());
        for raw in without_bom(&bytes).split(|&byte| byte == b'\n') {
            line.clear();
            for part in visible(raw).split(|&byte| byte == b'\r') {
                line.extend_from_slice(part);
            }
            let decoded = decode(&line);
            has_8_bit_lines |= decoded.len() != line.len();
            text.push_str(&decoded);
            text.push('\n');
        }
        text.pop();
        Content { text, raw: Some(bytes), has_8_bit_lines }
    }
}

impl Document {
    /// Offsets are 32 bits wide; callers keep files far below that.
    pub fn parse(bytes: impl Into<Vec<u8>>) -> Self {
        let document = Document::unindexed(bytes.into());
        document.index();
        document
    }

    /// Its sections and keys are found when they are first asked for.
    pub fn unindexed(bytes: Vec<u8>) -> Document {
        Document { content: Content::of(bytes).into(), ..Document::default() }
    }

    /// A copy that takes a small part of the memory, for as long as it is only compared, measured
    /// or peeked at. Anything else works too, but unpacks it for good.
    pub fn compressed(&self) -> Document {
        let bytes = self.peek();
        let block = Box::from(&lz4_flex::block::compress(&bytes)[..]);
        let compressed = Compressed { block, length: bytes.len() };
        Document { compressed: Some(compressed), ..Document::default() }
    }

    /// Its bytes, leaving a compressed document as it is.
    pub fn peek(&self) -> Cow<'_, [u8]> {
        match &self.compressed {
            Some(compressed) if self.content.get().is_none() => Cow::Owned(compressed.bytes()),
            _ => Cow::Borrowed(self.bytes()),
        }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.compressed.as_ref().map_or_else(|| self.bytes().len(), |known| known.length)
    }

    #[inline]
    fn content(&self) -> &Content {
        self.content.get_or_init(|| {
            Content::of(self.compressed.as_ref().map(Compressed::bytes).unwrap_or_default())
        })
    }

    #[inline]
    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self.text()))
    }

    pub fn bytes(&self) -> &[u8] {
        let Content { text, raw, .. } = self.content();
        raw.as_deref().unwrap_or(text.as_bytes())
    }

    /// The text as the engine decodes it.
    #[inline]
    pub fn text(&self) -> &str {
        &self.content().text
    }

    /// Where a key, value or section name that this document gave out starts in [`Self::text`].
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text().as_ptr().addr()
    }

    pub fn has_8_bit_lines(&self) -> bool {
        self.content().has_8_bit_lines
    }

    pub fn has_header(&self) -> bool {
        !self.index().blocks.is_empty()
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
        Some(Section { document: self, position: self.index().find_section(self.text(), name)? })
    }

    /// Every section that has a header, in the order of their first headers.
    pub fn sections(&self) -> impl ExactSizeIterator<Item = Section<'_>> {
        (0..self.index().sections.len() as u32).map(|position| Section { document: self, position })
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        (0..self.index().blocks.len() as u32).map(|position| Block { document: self, position })
    }

    /// Lines that the engine skips although they are not comments.
    pub fn stray_lines(&self) -> &[LineNumber] {
        &self.index().stray_lines
    }

    /// Entries with space both before and after the key, each with the lengths of the two.
    pub fn padded_entries(&self) -> impl Iterator<Item = (Entry<'_>, usize, usize)> {
        let bytes = self.text().as_bytes();
        let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
        self.index().entries.iter().zip(0..).filter_map(move |(EntryData { key, .. }, position)| {
            let after = Some(bytes[key.1 as usize..].iter().take_while(is_blank).count())
                .filter(|&count| count > 0)?;
            let before = bytes[..key.0 as usize].iter().rev().take_while(is_blank).count();
            (before > 0).then(|| (self.entry(position), before, after))
        })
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
        let position = self.index().entries.binary_search_by_key(&line, |entry| entry.line).ok()?;
        Some(self.entry(position as u32))
    }

    /// The section that a line stands in, its header included.
    pub fn section_at(&self, line: LineNumber) -> Option<Section<'_>> {
        let block =
            self.index().blocks.partition_point(|block| block.line <= line).checked_sub(1)?;
        Some(Section { document: self, position: self.index().blocks[block].section })
    }

    #[inline]
    pub(super) fn entry(&self, position: u32) -> Entry<'_> {
        let EntryData { key, value, line, state, .. } = self.index().entries[position as usize];
        let text = self.text();
        Entry { key: key.text(text), value: value.text(text), line, state }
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
        let start = |line: usize| {
            self.line_starts().get(line).map_or(self.bytes().len(), |&start| start as usize)
        };
        start(line.saturating_sub(1) as usize)..start(line as usize)
    }

    /// A line's own bytes, without its line ending.
    pub fn raw_line(&self, line: LineNumber) -> &[u8] {
        let raw = &self.bytes()[self.line_range(line)];
        let raw = raw.strip_suffix(b"\n").unwrap_or(raw);
        raw.strip_suffix(b"\r").unwrap_or(raw)
    }

    /// A section's raw lines from its header to its last key, with reopened parts joined.
    pub fn section_lines(&self, name: &str) -> Vec<Vec<u8>> {
        let blocks =
            self.written_section(name).into_iter().flat_map(|section| section.blocks()).enumerate();
        let lines = blocks.flat_map(|(index, block)| {
            block.header_line() + u32::from(index > 0)..=block.last_entry_line()
        });
        lines.map(|line| self.raw_line(line).to_vec()).collect()
    }

    pub fn line_text(&self, line: LineNumber) -> String {
        decode(self.raw_line(line)).into_owned()
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Document({} bytes)", self.size())
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        if std::ptr::eq(self, other) {
            return true;
        }
        match (&self.compressed, &other.compressed) {
            // The same bytes always compress alike.
            (Some(own), Some(other)) => own == other,
            _ => self.size() == other.size() && self.peek() == other.peek(),
        }
    }
}
