//! A file as sections of lines, each with the comments that belong to it, and one consistent way to write them out.

use rustc_hash::FxHashMap;

use crate::format::ini::{Document, Entry, Section, comment_of, raw_entry, trim_bytes};

type Comments = Vec<Vec<u8>>;

pub(super) struct Line<'a> {
    pub entry: Entry<'a>,
    /// The key and the value in the file's own bytes.
    pub key: Vec<u8>,
    value: &'a [u8],
    above: Comments,
    pub beside: Option<Vec<u8>>,
}

pub(super) struct Part<'a> {
    pub section: Section<'a>,
    header: &'a [u8],
    above: Comments,
    pub lines: Vec<Line<'a>>,
    below: Comments,
}

pub(super) struct Layout<'a> {
    title: Comments,
    pub parts: Vec<Part<'a>>,
    ending: Comments,
}

/// Text that the game skips becomes a comment, so that it stays skipped wherever it lands.
fn as_comment(text: &[u8]) -> Option<Vec<u8>> {
    (!text.is_empty())
        .then(|| if text.starts_with(b";") { text.to_vec() } else { [b"; ", text].concat() })
}

impl<'a> Layout<'a> {
    pub fn of(document: &'a Document) -> Layout<'a> {
        let text = |line| trim_bytes(document.raw_line(line));
        let comments = |lines: std::ops::Range<u32>| -> Comments {
            lines.filter_map(|line| as_comment(text(line))).collect()
        };
        let mut layout = Layout { title: Vec::new(), parts: Vec::new(), ending: Vec::new() };
        let mut positions = FxHashMap::default();
        let mut next_line = 1;
        let mut previous = None::<usize>;
        // Comments right under a section's last key are its own if a blank line follows them.
        let close =
            |layout: &mut Layout, previous: Option<usize>, from: u32, to: u32, is_last: bool| {
                let blank = (from..to).find(|&line| text(line).is_empty()).unwrap_or(if is_last {
                    to
                } else {
                    from
                });
                let split = match previous {
                    Some(_) => blank,
                    None => (from..to).rfind(|&line| text(line).is_empty()).unwrap_or(from),
                };
                previous
                    .map_or(&mut layout.title, |part| &mut layout.parts[part].below)
                    .extend(comments(from..split));
                comments(split..to)
            };
        for block in document.blocks() {
            let (section, header) = (block.section(), block.header_line());
            let mut above = close(&mut layout, previous, next_line, header, false);
            let position = *positions.entry(section.name()).or_insert(layout.parts.len());
            match layout.parts.get_mut(position) {
                Some(part) => {
                    above = [
                        std::mem::take(&mut part.below),
                        above,
                        Vec::from_iter(as_comment(comment_of(text(header)))),
                    ]
                    .concat();
                }
                None => layout.parts.push(Part {
                    section,
                    header: text(header),
                    above: std::mem::take(&mut above),
                    lines: Vec::new(),
                    below: Vec::new(),
                }),
            }
            next_line = header + 1;
            for entry in block.written_entries() {
                let raw = document.raw_line(entry.line);
                let (key, value) = raw_entry(raw).unwrap_or_default();
                above.extend(comments(next_line..entry.line));
                let line = Line {
                    entry,
                    key: key.to_vec(),
                    value,
                    above: std::mem::take(&mut above),
                    beside: as_comment(comment_of(raw)),
                };
                layout.parts[position].lines.push(line);
                next_line = entry.line + 1;
            }
            layout.parts[position].below.extend(above);
            previous = Some(position);
        }
        layout.ending = close(&mut layout, previous, next_line, document.line_count() + 1, true);
        layout
    }

    /// The count of comments that were left out comes with the text.
    pub fn write(
        &self,
        line_ending: &[u8],
        strip_comments: bool,
        keep_beside: impl Fn(&Line) -> bool,
    ) -> (Vec<u8>, usize) {
        let mut paragraphs = Vec::<Vec<Vec<u8>>>::new();
        let mut stripped = 0;
        let mut kept = |comments: &[Vec<u8>]| {
            stripped += if strip_comments { comments.len() } else { 0 };
            if strip_comments { Vec::new() } else { comments.to_vec() }
        };
        paragraphs.push(kept(&self.title));
        for part in &self.parts {
            let mut lines = kept(&part.above);
            let tail = comment_of(part.header);
            let is_comment = tail.starts_with(b";") && kept(&[tail.to_vec()]).is_empty();
            lines.push(
                if is_comment {
                    trim_bytes(&part.header[..part.header.len() - tail.len()])
                } else {
                    part.header
                }
                .to_vec(),
            );
            for line in &part.lines {
                lines.extend(kept(&line.above));
                let beside = if keep_beside(line) {
                    line.beside.clone()
                } else {
                    kept(line.beside.as_slice()).pop()
                };
                lines.push(
                    [
                        &line.key[..],
                        b"=",
                        line.value,
                        if beside.is_some() { b" " } else { b"" },
                        &beside.unwrap_or_default(),
                    ]
                    .concat(),
                );
            }
            lines.extend(kept(&part.below));
            paragraphs.push(lines);
        }
        // The game does not start with an expansion file that has no header.
        if self.parts.is_empty() {
            paragraphs.push(vec![b"[TeamTypes]".to_vec()]);
        }
        paragraphs.push(kept(&self.ending));
        let paragraphs = paragraphs
            .iter()
            .filter(|lines| !lines.is_empty())
            .map(|lines| [&lines.join(line_ending)[..], line_ending].concat());
        (paragraphs.collect::<Vec<_>>().join(line_ending), stripped)
    }

    /// Removes whole sections. The comments around one may be about others, so they move to the end of the file.
    pub fn retain_parts(&mut self, mut keep: impl FnMut(&mut Part<'a>) -> bool) {
        let removed: Vec<_> = self.parts.extract_if(.., |part| !keep(part)).collect();
        self.ending
            .splice(0..0, removed.into_iter().flat_map(|part| [part.above, part.below]).flatten());
    }
}

impl<'a> Part<'a> {
    /// Removes lines. Their comments pass to the next line that stays.
    pub fn retain_lines(&mut self, mut keep: impl FnMut(&Line<'a>) -> bool) {
        let mut orphans = Comments::new();
        self.lines.retain_mut(|line| {
            let is_kept = keep(line);
            orphans.append(&mut line.above);
            if is_kept {
                std::mem::swap(&mut line.above, &mut orphans);
            } else {
                orphans.extend(line.beside.take());
            }
            is_kept
        });
        self.below.splice(0..0, orphans);
    }
}
