//! A map without its packed terrain, which is five sixths of its bytes and names nothing.
//!
//! Each packed line gives way to a placeholder that reads as a blank line, so line numbers hold.
//! The first and last line of a run stay, so no edit ever stands next to a placeholder.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem};

use super::line::{LineSyntax, lex};

const PLACEHOLDER: &[u8] = b"\x1e\n";
const LINE_END_AND_PLACEHOLDER: &[u8] = b"\n\x1e\n";

/// Edits make a text a little longer than it was.
const ROOM_FOR_EDITS: usize = 256;

/// Whether a section holds compressed data rather than keys.
pub fn is_packed(section: &str) -> bool {
    section.starts_with("IsoMapPack")
        || matches!(section, "PreviewPack" | "OverlayPack" | "OverlayDataPack")
}

/// Whether a text has placeholders where its terrain was.
pub fn is_abridged(bytes: &[u8]) -> bool {
    memmem::find(bytes, LINE_END_AND_PLACEHOLDER).is_some()
}

/// Consecutive lines that are left out.
struct Run {
    bytes: Range<usize>,
    lines: usize,
}

/// What is left out of a text, in order.
fn runs(whole: &[u8]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut is_in_packed_section = false;
    let mut follows_packed_line = false;
    // A line is left out only once the next one has proved to be packed too.
    let mut candidate: Option<Range<usize>> = None;
    let mut start = 0;
    for end in memchr_iter(b'\n', whole) {
        let line = start..end + 1;
        start = line.end;
        let is_packed_line = is_in_packed_section && whole[line.start].is_ascii_digit();
        if is_packed_line {
            if let Some(left_out) = candidate.take() {
                leave_out(&mut runs, left_out);
            }
            if follows_packed_line {
                candidate = Some(line);
            }
        } else {
            if let Some(name) = header_name(&whole[line]) {
                is_in_packed_section = str::from_utf8(name).is_ok_and(is_packed);
            }
            candidate = None;
        }
        follows_packed_line = is_packed_line;
    }
    runs
}

/// Adds a line to the run that ends just above it, or starts another.
#[inline]
fn leave_out(runs: &mut Vec<Run>, line: Range<usize>) {
    if let Some(run) = runs.last_mut()
        && run.bytes.end == line.start
    {
        run.bytes.end = line.end;
        run.lines += 1;
    } else {
        runs.push(Run { bytes: line, lines: 1 });
    }
}

fn header_name(line: &[u8]) -> Option<&[u8]> {
    // Most lines begin with a key, and need no closer look.
    if line[0].is_ascii_alphanumeric() {
        return None;
    }
    match lex(line) {
        LineSyntax::Header { name } => Some(&line[name]),
        LineSyntax::Entry { .. } | LineSyntax::Idle | LineSyntax::Stray => None,
    }
}

/// The text with placeholders for its terrain. One with NUL bytes stays whole, so that the damage
/// can be seen.
pub fn abridge(whole: &[u8]) -> Vec<u8> {
    if memchr(0, whole).is_some() {
        return whole.to_vec();
    }
    let runs = runs(whole);
    let left_out: usize = runs.iter().map(|run| run.bytes.len()).sum();
    let placeholders: usize = runs.iter().map(|run| run.lines).sum();
    let mut short = Vec::with_capacity(whole.len() - left_out + placeholders * PLACEHOLDER.len());
    let mut copied = 0;
    for run in runs {
        short.extend_from_slice(&whole[copied..run.bytes.start]);
        for _ in 0..run.lines {
            short.extend_from_slice(PLACEHOLDER);
        }
        copied = run.bytes.end;
    }
    short.extend_from_slice(&whole[copied..]);
    short
}

/// An abridged text, edited or not, with the packed lines of `whole` back in their places.
/// `None` if its placeholders do not stand for those lines.
pub fn unabridge(short: &[u8], whole: &[u8]) -> Option<Vec<u8>> {
    let mut restored = Vec::with_capacity(whole.len() + ROOM_FOR_EDITS);
    let mut rest = short;
    for run in runs(whole) {
        let start = memmem::find(rest, LINE_END_AND_PLACEHOLDER)? + 1;
        restored.extend_from_slice(&rest[..start]);
        rest = &rest[start..];
        for _ in 0..run.lines {
            rest = rest.strip_prefix(PLACEHOLDER)?;
        }
        if rest.starts_with(PLACEHOLDER) {
            return None;
        }
        restored.extend_from_slice(&whole[run.bytes]);
    }
    if is_abridged(rest) {
        return None;
    }
    restored.extend_from_slice(rest);
    Some(restored)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::ini::Document;

    const MAP: &[u8] =
        b"[IsoMapPack5]\r\n1=a\r\n2=b\r\n3=c\r\n4=d\r\n\r\n [Units]\r\n0=x\r\n1=y\r\n\
        2=z\r\n[OverlayPack]\n1=e\n2=f\n3=g\n4=h";

    #[test]
    fn other_lines_keep_their_numbers() {
        let short = Document::parse(abridge(MAP));
        assert_eq!(short.get("Units", "1").map(|entry| entry.line), Some(9));
        assert_eq!(short.entries("IsoMapPack5").count(), 2);
    }

    #[test]
    fn an_edit_gets_its_terrain_back() {
        let edit = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace("1=y", "1=Y\r\n7=new");
        let restored = unabridge(edit(&abridge(MAP)).as_bytes(), MAP);
        assert_eq!(restored, Some(edit(MAP).into_bytes()));
    }

    #[test]
    fn other_terrain_is_not_put_in() {
        let longer = String::from_utf8_lossy(MAP).replace("4=d", "4=d\r\n5=d");
        assert_eq!(unabridge(&abridge(MAP), longer.as_bytes()), None);
        assert_eq!(unabridge(&abridge(longer.as_bytes()), MAP), None);
    }
}
