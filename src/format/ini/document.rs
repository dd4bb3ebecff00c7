//! A file's bytes, its text and its lines.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use memchr::memchr_iter;

use super::index::{EntryData, TextIndex};
use super::line::{BOM, decode, visible};
use super::{Block, Entry, Section};

/// Counted from 1, as editors do.
pub type LineNumber = u32;

/// Decoding an 8-bit character makes it longer.
const ROOM_FOR_DECODING: usize = 64;

/// An INI file, which always gives its bytes back.
#[derive(Default)]
pub struct Document {
    /// Set from the start, unless the document is compressed.
    decoded: OnceLock<DecodedText>,
    compressed: Option<Compressed>,
    index: OnceLock<TextIndex>,
    /// Offsets in the file's bytes, which can differ from those in the text.
    line_starts: OnceLock<Vec<u32>>,
}

/// A file's bytes, and the text that the engine makes of them.
#[derive(Default)]
struct DecodedText {
    /// The decoded text, line for line.
    text: String,
    /// The file's bytes, where they differ from `text`.
    raw: Option<Vec<u8>>,
    has_8_bit_lines: bool,
}

/// A file's bytes as one LZ4 block.
#[derive(PartialEq)]
struct Compressed {
    block: Box<[u8]>,
    /// Of the bytes that it stands for.
    length: usize,
}

impl Compressed {
    fn bytes(&self) -> Vec<u8> {
        lz4_flex::block::decompress(&self.block, self.length).expect("we compressed it ourselves")
    }
}

/// Whether a NUL, or a CR inside a line, makes the engine see other text than the file has.
fn hides_bytes(bytes: &[u8]) -> bool {
    let Some(&last) = bytes.last() else { return false };
    let mut found = last == 0;
    // Every comparison is made for every byte. Without a branch the compiler takes many bytes at
    // once, which is some twenty times as fast.
    for (&byte, &next) in bytes.iter().zip(&bytes[1..]) {
        let is_carriage_return = byte == b'\r';
        let line_goes_on = next != b'\n';
        found |= byte == 0;
        found |= is_carriage_return && line_goes_on;
    }
    found
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BOM).unwrap_or(bytes)
}

/// How many spaces and tabs come first.
fn count_blanks<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

impl DecodedText {
    fn of(bytes: Vec<u8>) -> DecodedText {
        if hides_bytes(&bytes) {
            return DecodedText::line_by_line(bytes);
        }
        match String::from_utf8(bytes) {
            Ok(text) => DecodedText { text, ..DecodedText::default() },
            Err(error) => DecodedText::line_by_line(error.into_bytes()),
        }
    }

    /// For bytes that are not their own text. Each line has an encoding of its own.
    fn line_by_line(bytes: Vec<u8>) -> DecodedText {
        let mut text = String::with_capacity(bytes.len() + ROOM_FOR_DECODING);
        if bytes.starts_with(BOM) {
            text.push('\u{feff}');
        }
        let mut has_8_bit_lines = false;
        let mut line = Vec::new();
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
        // No line break follows the last line.
        text.pop();
        DecodedText { text, raw: Some(bytes), has_8_bit_lines }
    }
}

impl Document {
    /// Finds the sections and keys at once. Offsets are 32 bits wide; callers keep files far below
    /// that.
    pub fn parse(bytes: impl Into<Vec<u8>>) -> Self {
        let document = Document::unindexed(bytes.into());
        document.index();
        document
    }

    /// Its sections and keys are found when they are first asked for.
    pub fn unindexed(bytes: Vec<u8>) -> Document {
        Document { decoded: DecodedText::of(bytes).into(), ..Document::default() }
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
        if let Some(compressed) = &self.compressed
            && self.decoded.get().is_none()
        {
            return Cow::Owned(compressed.bytes());
        }
        Cow::Borrowed(self.bytes())
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        match &self.compressed {
            Some(compressed) => compressed.length,
            None => self.bytes().len(),
        }
    }

    #[inline]
    fn decoded(&self) -> &DecodedText {
        self.decoded.get_or_init(|| match &self.compressed {
            Some(compressed) => DecodedText::of(compressed.bytes()),
            None => DecodedText::default(),
        })
    }

    #[inline]
    pub(super) fn index(&self) -> &TextIndex {
        self.index.get_or_init(|| TextIndex::of(self.text()))
    }

    /// Exactly what the file holds.
    pub fn bytes(&self) -> &[u8] {
        let DecodedText { text, raw, .. } = self.decoded();
        raw.as_deref().unwrap_or(text.as_bytes())
    }

    /// The text as the engine decodes it.
    #[inline]
    pub fn text(&self) -> &str {
        &self.decoded().text
    }

    /// Where a key, value or section name that this document gave out starts in [`Self::text`].
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text().as_ptr().addr()
    }

    /// Whether any line is in Windows-1252 rather than UTF-8.
    pub fn has_8_bit_lines(&self) -> bool {
        self.decoded().has_8_bit_lines
    }

    /// Whether one line is in Windows-1252 rather than UTF-8.
    pub fn is_8_bit(&self, line: LineNumber) -> bool {
        self.has_8_bit_lines() && str::from_utf8(self.raw_line(line)).is_err()
    }

    /// Whether any line opens a section.
    pub fn has_header(&self) -> bool {
        !self.index().blocks.is_empty()
    }

    /// CRLF, unless the file's first line ends in LF alone.
    pub fn line_ending(&self) -> &'static [u8] {
        let bytes = self.bytes();
        if let Some(end) = memchr::memchr(b'\n', bytes)
            && !bytes[..end].ends_with(b"\r")
        {
            return b"\n";
        }
        b"\r\n"
    }

    /// A section as the engine knows it: one without a key does not exist.
    pub fn section(&self, name: &str) -> Option<Section<'_>> {
        self.written_section(name).filter(|section| section.exists())
    }

    /// A section that has a header, whether or not it has keys.
    pub fn written_section(&self, name: &str) -> Option<Section<'_>> {
        let position = self.index().find_section(self.text(), name)?;
        Some(Section { document: self, position })
    }

    /// Every section that has a header, in the order of their first headers.
    pub fn sections(&self) -> impl ExactSizeIterator<Item = Section<'_>> {
        (0..self.index().sections.len() as u32).map(|position| Section { document: self, position })
    }

    /// Every header with the lines under it, from top to bottom.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        (0..self.index().blocks.len() as u32).map(|position| Block { document: self, position })
    }

    /// Lines that the engine skips although they are not comments.
    pub fn stray_lines(&self) -> &[LineNumber] {
        &self.index().stray_lines
    }

    /// Entries with space on both sides of the key, each with the length of that before it, then of
    /// that after it.
    pub fn padded_entries(&self) -> impl Iterator<Item = (Entry<'_>, usize, usize)> {
        let bytes = self.text().as_bytes();
        self.index().entries.iter().zip(0..).filter_map(move |(entry, position)| {
            let after = count_blanks(bytes[entry.key.end as usize..].iter());
            if after == 0 {
                return None;
            }
            let before = count_blanks(bytes[..entry.key.start as usize].iter().rev());
            if before == 0 {
                return None;
            }
            Some((self.entry(position), before, after))
        })
    }

    /// The line that counts for a key.
    pub fn get(&self, section: &str, key: &str) -> Option<Entry<'_>> {
        self.section(section)?.get(key)
    }

    /// The value that counts for a key.
    pub fn value(&self, section: &str, key: &str) -> Option<&str> {
        self.get(section, key).map(|entry| entry.value)
    }

    /// The live entries of a section, or none if it is missing.
    pub fn entries<'a>(&'a self, section: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.section(section).into_iter().flat_map(Section::entries)
    }

    /// The key and value on a line, whether or not it counts.
    pub fn entry_at(&self, line: LineNumber) -> Option<Entry<'_>> {
        let position = self.index().entries.binary_search_by_key(&line, |entry| entry.line).ok()?;
        Some(self.entry(position as u32))
    }

    /// The section that a line stands in, its header included.
    pub fn section_at(&self, line: LineNumber) -> Option<Section<'_>> {
        let blocks = &self.index().blocks;
        let headers_so_far = blocks.partition_point(|block| block.line <= line);
        let block = blocks[..headers_so_far].last()?;
        Some(Section { document: self, position: block.section })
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
            let mut starts = Vec::new();
            let mut start = bytes.len() - without_bom(bytes).len();
            for end in memchr_iter(b'\n', bytes) {
                starts.push(start as u32);
                start = end + 1;
            }
            if start < bytes.len() {
                starts.push(start as u32);
            }
            starts
        })
    }

    /// Where the line after so many others starts in [`Self::bytes`], or else where those end.
    fn offset_after(&self, lines: LineNumber) -> usize {
        match self.line_starts().get(lines as usize) {
            Some(&start) => start as usize,
            None => self.bytes().len(),
        }
    }

    /// A line break at the very end starts no further line.
    pub fn line_count(&self) -> LineNumber {
        self.line_starts().len() as LineNumber
    }

    /// A line's place in [`Self::bytes`], with its line ending. Past the last line it is empty.
    pub(super) fn line_range(&self, line: LineNumber) -> Range<usize> {
        self.offset_after(line.saturating_sub(1))..self.offset_after(line)
    }

    /// A line's own bytes, without its line ending.
    pub fn raw_line(&self, line: LineNumber) -> &[u8] {
        let raw = &self.bytes()[self.line_range(line)];
        let raw = raw.strip_suffix(b"\n").unwrap_or(raw);
        raw.strip_suffix(b"\r").unwrap_or(raw)
    }

    /// A section's raw lines from its header to its last key, with reopened parts joined.
    pub fn section_lines(&self, name: &str) -> Vec<Vec<u8>> {
        let mut lines = Vec::new();
        let Some(section) = self.written_section(name) else { return lines };
        for block in section.blocks() {
            if lines.is_empty() {
                lines.push(self.raw_line(block.header_line()).to_vec());
            }
            for line in block.header_line() + 1..=block.last_entry_line() {
                lines.push(self.raw_line(line).to_vec());
            }
        }
        lines
    }

    /// A line to be shown, with its comment and without its line ending.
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
