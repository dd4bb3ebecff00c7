//! One line: its encoding and its parts.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use memchr::memchr;

pub(super) const BOM: &[u8] = b"\xEF\xBB\xBF";

pub(super) enum Line {
    Header {
        name: Range<usize>,
    },
    Entry {
        key: Range<usize>,
        value: Range<usize>,
    },
    /// Blank, or only a comment.
    Idle,
    /// Text that is neither a header nor an entry.
    Stray,
}

pub fn is_space(byte: u8) -> bool {
    byte <= b' '
}

pub fn trim(text: &str) -> &str {
    &text[trimmed(text.as_bytes(), 0..text.len())]
}

pub fn trim_bytes(bytes: &[u8]) -> &[u8] {
    &bytes[trimmed(bytes, 0..bytes.len())]
}

#[inline]
fn trimmed(line: &[u8], Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    while end > start && is_space(line[end - 1]) {
        end -= 1;
    }
    while start < end && is_space(line[start]) {
        start += 1;
    }
    start..end
}

/// Every structural character is ASCII, so raw and decoded lines split alike.
#[inline]
pub(super) fn lex(line: &[u8]) -> Line {
    let Some(start) = line.iter().position(|&byte| !is_space(byte)) else { return Line::Idle };
    if line[start] == b'['
        && let Some(close) = memchr(b']', line)
    {
        return Line::Header { name: start + 1..close };
    }
    match line[start..]
        .iter()
        .position(|&byte| byte == b'=' || byte == b';')
        .map(|offset| start + offset)
    {
        Some(equals) if line[equals] == b'=' && equals > start => {
            let end = line[equals..]
                .iter()
                .position(|&byte| byte == b';')
                .map_or(line.len(), |at| equals + at);
            Line::Entry { key: trimmed(line, start..equals), value: trimmed(line, equals + 1..end) }
        }
        _ if line[start] == b';' => Line::Idle,
        _ => Line::Stray,
    }
}

/// The part of a raw line that the engine sees: a NUL hides the rest.
pub(super) fn visible(raw: &[u8]) -> &[u8] {
    &raw[..memchr(0, raw).unwrap_or(raw.len())]
}

/// A line is UTF-8 if it can be, and Windows-1252 otherwise.
pub fn decode(raw: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(raw) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(raw).0,
    }
}

/// The Windows-1252 spelling of a line, if it has one that [`decode`] reads back.
pub(super) fn encode_8_bit(text: &str) -> Option<Cow<'_, [u8]>> {
    let (bytes, _, unmappable) = WINDOWS_1252.encode(text);
    (!unmappable && decode(&bytes) == text).then_some(bytes)
}

/// What follows a header's bracket, or an entry's value, without the padding.
pub fn comment_of(raw: &[u8]) -> &[u8] {
    match lex(visible(raw)) {
        Line::Header { name } => trim_bytes(&raw[name.end + 1..]),
        Line::Entry { value, .. } => trim_bytes(&raw[value.end..]),
        Line::Idle | Line::Stray => trim_bytes(raw),
    }
}

/// An entry's key and value in the line's own bytes.
pub fn raw_entry(raw: &[u8]) -> Option<(&[u8], &[u8])> {
    if let Line::Entry { key, value } = lex(visible(raw)) {
        Some((&raw[key], &raw[value]))
    } else {
        None
    }
}

/// The text of a file that was saved as UTF-16, in which the engine finds nothing.
pub fn utf_16_text(bytes: &[u8]) -> Option<String> {
    let encoding = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ => return None,
    };
    Some(encoding.decode(bytes).0.into_owned())
}

/// A reworded line, in the encoding that `raw` has.
pub fn encoded_like(raw: &[u8], text: String) -> Vec<u8> {
    let eight_bit =
        std::str::from_utf8(raw).is_err().then(|| encode_8_bit(&text).map(Vec::from)).flatten();
    eight_bit.unwrap_or_else(|| text.into_bytes())
}
