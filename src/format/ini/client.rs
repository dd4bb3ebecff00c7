//! INI text as the CnCNet client reads and merges it, which is not quite as the engine does.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Document, LineNumber, is_packed, trim_bytes, utf_16_text};

/// What a line that is not blank is to the client.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClientLine<'a> {
    /// Only a bracket at the very start of a line opens a section.
    Header(&'a [u8]),
    /// Such a bracket without a closing one, at which the client gives up.
    UnclosedHeader,
    /// Anything else. Without an equals sign, its value is empty.
    Key {
        /// Without padding.
        key: &'a [u8],
        /// Without padding or comment.
        value: &'a [u8],
    },
}

impl<'a> ClientLine<'a> {
    fn of(raw: &'a [u8]) -> Option<ClientLine<'a>> {
        let text = &raw[..memchr::memchr(b';', raw).unwrap_or(raw.len())];
        if let Some(rest) = text.strip_prefix(b"[") {
            return match memchr::memchr(b']', rest) {
                Some(close) => Some(ClientLine::Header(&rest[..close])),
                None => Some(ClientLine::UnclosedHeader),
            };
        }
        let (key, value) = match memchr::memchr(b'=', text) {
            Some(equals) => (&text[..equals], &text[equals + 1..]),
            None => (text, &[][..]),
        };
        let key = trim_bytes(key);
        if key.is_empty() { None } else { Some(ClientLine::Key { key, value: trim_bytes(value) }) }
    }
}

/// Every line of a document that means something to the client, with its number.
pub fn client_lines(document: &Document) -> impl Iterator<Item = (LineNumber, ClientLine<'_>)> {
    (1..=document.line_count())
        .filter_map(|number| Some((number, ClientLine::of(document.raw_line(number))?)))
}

/// The same text in a form that the engine's reader takes too, if only the client can read it.
pub fn client_text(bytes: &[u8]) -> Option<Vec<u8>> {
    if let Some(text) = utf_16_text(bytes) {
        return Some(text.into_bytes());
    }
    let has_only_carriage_returns = bytes.contains(&b'\r') && !bytes.contains(&b'\n');
    if !has_only_carriage_returns {
        return None;
    }
    Some(bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect())
}

/// A line of one of the merged documents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceLine {
    /// The document's position among them.
    pub source: usize,
    /// The line in it.
    pub line: LineNumber,
}

struct MergedKey<'a> {
    key: &'a [u8],
    value: &'a [u8],
    origin: SourceLine,
}

struct MergedSection<'a> {
    name: &'a [u8],
    /// One for each document that has a key in it.
    headers: SmallVec<[SourceLine; 2]>,
    keys: Vec<MergedKey<'a>>,
}

#[derive(Default)]
struct Merger<'a> {
    sections: Vec<MergedSection<'a>>,
    section_positions: FxHashMap<&'a [u8], usize>,
    /// By the position of the section.
    key_positions: FxHashMap<(usize, &'a [u8]), usize>,
    replaced: FxHashMap<SourceLine, SourceLine>,
}

impl<'a> Merger<'a> {
    fn add(&mut self, source: usize, document: &'a Document) {
        let mut open_section = None;
        for line in 1..=document.line_count() {
            let raw = document.raw_line(line);
            // Most lines of a map are terrain.
            if open_section.is_none() && !raw.starts_with(b"[") {
                continue;
            }
            let Some(read) = ClientLine::of(raw) else { continue };
            let origin = SourceLine { source, line };
            match (read, open_section) {
                (ClientLine::Header(name), _) if str::from_utf8(name).is_ok_and(is_packed) => {
                    open_section = None;
                }
                (ClientLine::Header(name), _) => open_section = Some((self.section(name), origin)),
                (ClientLine::Key { key, value }, Some((section, header))) => {
                    self.put(section, header, MergedKey { key, value, origin });
                }
                (ClientLine::Key { .. }, None) | (ClientLine::UnclosedHeader, _) => {}
            }
        }
    }

    fn section(&mut self, name: &'a [u8]) -> usize {
        let position = *self.section_positions.entry(name).or_insert(self.sections.len());
        if position == self.sections.len() {
            self.sections.push(MergedSection { name, headers: SmallVec::new(), keys: Vec::new() });
        }
        position
    }

    /// A replaced key keeps its place, and a new one goes last.
    fn put(&mut self, position: usize, header: SourceLine, key: MergedKey<'a>) {
        let section = &mut self.sections[position];
        if section.headers.last().is_none_or(|last| last.source != header.source) {
            section.headers.push(header);
        }
        let place = *self.key_positions.entry((position, key.key)).or_insert(section.keys.len());
        match section.keys.get_mut(place) {
            Some(earlier) => {
                self.replaced.insert(earlier.origin, key.origin);
                *earlier = key;
            }
            None => section.keys.push(key),
        }
    }
}

/// Several documents laid over each other key by key, without their packed terrain.
#[derive(Debug)]
pub struct MergedText {
    /// One for each line of the merged document.
    origins: Vec<SourceLine>,
    /// By the line of a merged header.
    headers: FxHashMap<LineNumber, SmallVec<[SourceLine; 2]>>,
    replaced: FxHashMap<SourceLine, SourceLine>,
}

impl MergedText {
    /// The merged document, and where its lines come from. The last of `sources` wins.
    pub fn merge<'a>(sources: impl Iterator<Item = &'a Document>) -> (Document, MergedText) {
        let mut merger = Merger::default();
        for (source, document) in sources.enumerate() {
            merger.add(source, document);
        }
        let mut text = Vec::new();
        let mut origins = Vec::new();
        let mut headers = FxHashMap::default();
        for section in merger.sections {
            let Some(&last_header) = section.headers.last() else { continue };
            for part in [b"[", section.name, b"]\n"] {
                text.extend_from_slice(part);
            }
            origins.push(last_header);
            headers.insert(origins.len() as LineNumber, section.headers);
            for MergedKey { key, value, origin } in section.keys {
                // Written out at the start of a line, an indented header would open a section.
                if key.starts_with(b"[") {
                    continue;
                }
                for part in [key, b"=", value, b"\n"] {
                    text.extend_from_slice(part);
                }
                origins.push(origin);
            }
        }
        (Document::parse(text), MergedText { origins, headers, replaced: merger.replaced })
    }

    /// Where a line of the merged document comes from.
    pub fn origin(&self, line: LineNumber) -> Option<SourceLine> {
        self.origins.get(line.checked_sub(1)? as usize).copied()
    }

    /// The headers that a merged header stands for.
    pub fn headers(&self, line: LineNumber) -> &[SourceLine] {
        self.headers.get(&line).map_or(&[], |headers| headers)
    }

    /// The later line that took a line's place.
    pub fn replacement(&self, line: SourceLine) -> Option<SourceLine> {
        self.replaced.get(&line).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(texts: &[&str]) -> String {
        let documents: Vec<Document> = texts.iter().map(|&text| Document::parse(text)).collect();
        MergedText::merge(documents.iter()).0.text().replace('\n', "|")
    }

    #[test]
    fn a_replaced_key_keeps_its_place_and_an_empty_value_replaces() {
        let texts = ["[A]\nx=1\ny=2\nz=3\n[B]\n", "\u{feff}[A]\nw=4\n x = 5 ; note\ny=\nz\n"];
        assert_eq!(merged(&texts), "[A]|x=5|y=|z=|w=4|");
    }

    #[test]
    fn an_indented_header_opens_no_section() {
        let documents = [Document::parse("[A]\nx=1\n [B]\ny=2\n")];
        let (document, _) = MergedText::merge(documents.iter());
        assert_eq!(document.value("A", "y"), Some("2"));
    }
}
