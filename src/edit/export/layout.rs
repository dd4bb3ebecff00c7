//! A file as sections of lines, each with the comments that belong to it, and one consistent way to
//! write them out.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::engine::AiKind;
use crate::format::ini::{
    Block, Document, Entry, LineNumber, Section, comment_of, raw_entry, trim_bytes,
};

/// One comment in the file's own bytes, from its semicolon on.
type CommentBytes = Vec<u8>;

/// A key with its value and its comments.
pub(super) struct CommentedLine<'a> {
    pub entry: Entry<'a>,
    /// In the file's own bytes, unless it has been renumbered.
    pub key: Vec<u8>,
    /// In the file's own bytes.
    value: &'a [u8],
    above: Vec<CommentBytes>,
    pub beside: Option<CommentBytes>,
    /// A name that the export writes in the place of `beside`, even where comments are stripped.
    pub name_comment: Option<CommentBytes>,
}

/// A section with the lines under all of its headers.
pub(super) struct CommentedSection<'a> {
    pub section: Section<'a>,
    /// Its first header in the file's own bytes, with whatever follows the bracket.
    header: &'a [u8],
    above: Vec<CommentBytes>,
    pub lines: Vec<CommentedLine<'a>>,
    below: Vec<CommentBytes>,
}

/// A file whose sections and lines can be moved and removed without losing a comment.
#[derive(Default)]
pub(super) struct CommentedFile<'a> {
    title: Vec<CommentBytes>,
    pub sections: Vec<CommentedSection<'a>>,
    ending: Vec<CommentBytes>,
}

impl<'a> CommentedFile<'a> {
    pub(super) fn of(document: &'a Document) -> CommentedFile<'a> {
        let mut reader = CommentReader {
            document,
            file: CommentedFile::default(),
            positions: FxHashMap::default(),
            next_line: 1,
            current: None,
        };
        for block in document.blocks() {
            reader.read_block(block);
        }
        let end = document.line_count() + 1;
        reader.file.ending = reader.close_section(end);
        reader.file
    }

    /// Removes whole sections. The comments around one may be about others, so they move to the end
    /// of the file.
    pub(super) fn retain_sections(
        &mut self,
        mut keep: impl FnMut(&mut CommentedSection<'a>) -> bool,
    ) {
        let mut orphans = Vec::new();
        self.sections.retain_mut(|section| {
            let is_kept = keep(section);
            if !is_kept {
                orphans.append(&mut section.above);
                orphans.append(&mut section.below);
            }
            is_kept
        });
        prepend(&mut self.ending, orphans);
    }
}

impl<'a> CommentedSection<'a> {
    pub(super) fn name(&self) -> &'a str {
        self.section.name()
    }

    /// Removes lines. Their comments pass to the next line that stays.
    pub(super) fn retain_lines(&mut self, mut keep: impl FnMut(&CommentedLine<'a>) -> bool) {
        let mut orphans = Vec::new();
        self.lines.retain_mut(|line| {
            let is_kept = keep(line);
            orphans.append(&mut line.above);
            if is_kept {
                line.above = std::mem::take(&mut orphans);
            } else if let Some(comment) = line.beside.take() {
                orphans.push(comment);
            }
            is_kept
        });
        prepend(&mut self.below, orphans);
    }
}

fn prepend(comments: &mut Vec<CommentBytes>, mut earlier: Vec<CommentBytes>) {
    earlier.append(comments);
    *comments = earlier;
}

/// Text that the game skips becomes a comment, so that it stays skipped wherever it lands.
fn as_comment(text: &[u8]) -> Option<CommentBytes> {
    match text.first() {
        None => None,
        Some(b';') => Some(text.to_vec()),
        Some(_) => Some([b"; ", text].concat()),
    }
}

/// Goes through a document once, and decides what each comment belongs to.
struct CommentReader<'a> {
    document: &'a Document,
    file: CommentedFile<'a>,
    /// Each section's position in `file`, by its name.
    positions: FxHashMap<&'a str, usize>,
    /// The first line that has not been read.
    next_line: LineNumber,
    /// The position of the section whose header was read last.
    current: Option<usize>,
}

impl<'a> CommentReader<'a> {
    fn text(&self, line: LineNumber) -> &'a [u8] {
        trim_bytes(self.document.raw_line(line))
    }

    fn comments(&self, lines: Range<LineNumber>) -> Vec<CommentBytes> {
        lines.filter_map(|line| as_comment(self.text(line))).collect()
    }

    /// Divides the comments up to `next`, which is a header or the end of the file. It gives the
    /// current section, or the title, their share, and returns those that belong to what follows.
    fn close_section(&mut self, next: LineNumber) -> Vec<CommentBytes> {
        let start = self.next_line;
        let mut blank_lines = (start..next).filter(|&line| self.text(line).is_empty());
        let Some(current) = self.current else {
            // Only the paragraph right above the first header is about that section.
            let split = blank_lines.next_back().unwrap_or(start);
            self.file.title = self.comments(start..split);
            return self.comments(split..next);
        };
        // Comments right under a section's last key are its own, unless they run into a header.
        let is_end_of_file = next > self.document.line_count();
        let split = blank_lines.next().unwrap_or(if is_end_of_file { next } else { start });
        let own = self.comments(start..split);
        self.file.sections[current].below.extend(own);
        self.comments(split..next)
    }

    fn read_block(&mut self, block: Block<'a>) {
        let above_header = self.close_section(block.header_line());
        let mut pending = Vec::new();
        let position = self.open_section(block, above_header, &mut pending);
        self.next_line = block.header_line() + 1;
        for entry in block.written_entries() {
            pending.extend(self.comments(self.next_line..entry.line));
            let raw = self.document.raw_line(entry.line);
            let (key, value) = raw_entry(raw).unwrap_or_default();
            self.file.sections[position].lines.push(CommentedLine {
                entry,
                key: key.to_vec(),
                value,
                above: std::mem::take(&mut pending),
                beside: as_comment(comment_of(raw)),
                name_comment: None,
            });
            self.next_line = entry.line + 1;
        }
        self.file.sections[position].below.extend(pending);
        self.current = Some(position);
    }

    /// The position of a block's section. A repeated header is not written again, so the comments
    /// around it go to `pending`, for the next line.
    fn open_section(
        &mut self,
        block: Block<'a>,
        above: Vec<CommentBytes>,
        pending: &mut Vec<CommentBytes>,
    ) -> usize {
        let section = block.section();
        let header = self.text(block.header_line());
        if let Some(&position) = self.positions.get(section.name()) {
            pending.append(&mut self.file.sections[position].below);
            pending.extend(above);
            if let Some(comment) = as_comment(comment_of(header)) {
                pending.push(comment);
            }
            return position;
        }
        let position = self.file.sections.len();
        self.positions.insert(section.name(), position);
        let new = CommentedSection { section, header, above, lines: Vec::new(), below: Vec::new() };
        self.file.sections.push(new);
        position
    }
}

/// Writes a [`CommentedFile`] as paragraphs with one blank line between them.
pub(super) struct ParagraphWriter {
    line_ending: &'static [u8],
    strips_comments: bool,
    /// The text so far.
    pub bytes: Vec<u8>,
    /// How many comments have been left out.
    pub stripped_comments: usize,
    /// Whether the next line begins a paragraph.
    is_between_paragraphs: bool,
}

impl ParagraphWriter {
    pub(super) fn new(line_ending: &'static [u8], strips_comments: bool) -> ParagraphWriter {
        ParagraphWriter {
            line_ending,
            strips_comments,
            bytes: Vec::new(),
            stripped_comments: 0,
            is_between_paragraphs: false,
        }
    }

    pub(super) fn write_file(&mut self, file: &CommentedFile<'_>) {
        self.write_comments(&file.title);
        self.end_paragraph();
        for section in &file.sections {
            self.write_comments(&section.above);
            self.write_header(section.header);
            for line in &section.lines {
                self.write_entry(line);
            }
            self.write_comments(&section.below);
            self.end_paragraph();
        }
        // The game does not start with an expansion file that has no header.
        if file.sections.is_empty() {
            self.write_line(&[b"[", AiKind::Team.registry().as_bytes(), b"]"]);
            self.end_paragraph();
        }
        self.write_comments(&file.ending);
    }

    fn write_comments(&mut self, comments: &[CommentBytes]) {
        if self.strips_comments {
            self.stripped_comments += comments.len();
            return;
        }
        for comment in comments {
            self.write_line(&[comment]);
        }
    }

    /// Other text than a comment after the bracket may mean something to an extension, and stays.
    fn write_header(&mut self, header: &[u8]) {
        let tail = comment_of(header);
        if self.strips_comments && tail.starts_with(b";") {
            self.stripped_comments += 1;
            self.write_line(&[trim_bytes(&header[..header.len() - tail.len()])]);
        } else {
            self.write_line(&[header]);
        }
    }

    fn write_entry(&mut self, line: &CommentedLine<'_>) {
        self.write_comments(&line.above);
        let comment = if line.name_comment.is_some() {
            line.name_comment.as_ref()
        } else if self.strips_comments && line.beside.is_some() {
            self.stripped_comments += 1;
            None
        } else {
            line.beside.as_ref()
        };
        match comment {
            Some(comment) => self.write_line(&[&line.key, b"=", line.value, b" ", comment]),
            None => self.write_line(&[&line.key, b"=", line.value]),
        }
    }

    fn write_line(&mut self, pieces: &[&[u8]]) {
        if self.is_between_paragraphs {
            self.bytes.extend_from_slice(self.line_ending);
            self.is_between_paragraphs = false;
        }
        for piece in pieces {
            self.bytes.extend_from_slice(piece);
        }
        self.bytes.extend_from_slice(self.line_ending);
    }

    /// The blank line is written only once another paragraph follows.
    fn end_paragraph(&mut self) {
        self.is_between_paragraphs = !self.bytes.is_empty();
    }
}
