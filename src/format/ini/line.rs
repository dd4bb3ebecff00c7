//! One line: its encoding and its parts.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use memchr::memchr;

/// The mark that some editors put at the start of a UTF-8 file.
pub(super) const BOM: &[u8] = b"\xEF\xBB\xBF";

/// What a line is, and where in it the parts are.
pub(super) enum LineSyntax {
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

/// To the engine, every control character is space too.
pub fn is_space(byte: u8) -> bool {
    byte <= b' '
}

/// A text without what [`is_space`] at either end.
pub fn trim(text: &str) -> &str {
    &text[trimmed(text.as_bytes(), 0..text.len())]
}

/// As [`trim`], in any encoding.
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

/// Splits a line. Every structural character is ASCII, so raw and decoded lines split alike.
#[inline]
pub(super) fn lex(line: &[u8]) -> LineSyntax {
    let Some(start) = line.iter().position(|&byte| !is_space(byte)) else {
        return LineSyntax::Idle;
    };
    if line[start] == b';' {
        return LineSyntax::Idle;
    }
    if line[start] == b'['
        && let Some(close) = memchr(b']', line)
    {
        return LineSyntax::Header { name: start + 1..close };
    }
    let Some(key_length) = line[start..].iter().position(|&byte| byte == b'=' || byte == b';')
    else {
        return LineSyntax::Stray;
    };
    let equals = start + key_length;
    if key_length == 0 || line[equals] != b'=' {
        return LineSyntax::Stray;
    }
    let end = match line[equals..].iter().position(|&byte| byte == b';') {
        Some(comment) => equals + comment,
        None => line.len(),
    };
    LineSyntax::Entry { key: trimmed(line, start..equals), value: trimmed(line, equals + 1..end) }
}

/// The part of a raw line that the engine sees: a NUL hides the rest.
pub(super) fn visible(raw: &[u8]) -> &[u8] {
    &raw[..memchr(0, raw).unwrap_or(raw.len())]
}

/// A line is UTF-8 if it can be, and Windows-1252 otherwise.
pub fn decode(raw: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(raw) {
        return Cow::Borrowed(text);
    }
    let (text, _) = WINDOWS_1252.decode_without_bom_handling(raw);
    text
}

/// The Windows-1252 spelling of a line, if it has one that [`decode`] reads back.
pub(super) fn encode_8_bit(text: &str) -> Option<Cow<'_, [u8]>> {
    let (bytes, _, is_unmappable) = WINDOWS_1252.encode(text);
    if is_unmappable || decode(&bytes) != text {
        return None;
    }
    Some(bytes)
}

/// A line in Windows-1252, or in UTF-8 if that cannot spell it.
pub(super) fn to_8_bit_if_possible(text: String) -> Vec<u8> {
    match encode_8_bit(&text) {
        Some(bytes) => bytes.into_owned(),
        None => text.into_bytes(),
    }
}

/// What follows a header's bracket, or an entry's value, without the padding.
pub fn comment_of(raw: &[u8]) -> &[u8] {
    match lex(visible(raw)) {
        LineSyntax::Header { name } => trim_bytes(&raw[name.end + 1..]),
        LineSyntax::Entry { value, .. } => trim_bytes(&raw[value.end..]),
        LineSyntax::Idle | LineSyntax::Stray => trim_bytes(raw),
    }
}

/// An entry's key and value in the line's own bytes.
pub fn raw_entry(raw: &[u8]) -> Option<(&[u8], &[u8])> {
    let LineSyntax::Entry { key, value } = lex(visible(raw)) else { return None };
    Some((&raw[key], &raw[value]))
}

/// The text of a file that was saved as UTF-16, in which the engine finds nothing.
pub fn utf_16_text(bytes: &[u8]) -> Option<String> {
    // Either a byte order mark, or two letters with a NUL each.
    let encoding = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ => return None,
    };
    let (text, ..) = encoding.decode(bytes);
    Some(text.into_owned())
}

/// A reworded line, in the encoding that `raw` has.
pub fn encoded_like(raw: &[u8], text: String) -> Vec<u8> {
    let is_utf_8 = str::from_utf8(raw).is_ok();
    if is_utf_8 { text.into_bytes() } else { to_8_bit_if_possible(text) }
}
