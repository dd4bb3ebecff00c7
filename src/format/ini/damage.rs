//! Signs that a file's text is not what its author wrote.

use memchr::{memchr, memchr_iter, memmem};

use super::line::{BOM, is_space};
use super::{Document, LineNumber, utf_16_text};

/// Why a file cannot be read in full. The text follows the file's name in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Damage {
    #[strum(to_string = "is saved as UTF-16")]
    Utf16,
    #[strum(to_string = "ends its lines with CR alone")]
    CarriageReturns,
    #[strum(to_string = "has NUL bytes on line {line}, as from a crash or from added UTF-16 text")]
    NulBytes { line: LineNumber },
    #[strum(to_string = "has a git conflict marker on line {line}")]
    ConflictMarker { line: LineNumber },
}

fn line_at(bytes: &[u8], offset: usize) -> LineNumber {
    memchr_iter(b'\n', &bytes[..offset]).count() as LineNumber + 1
}

/// Git writes exactly seven signs. A longer row is somebody's decoration.
fn first_marker(bytes: &[u8], marker: &[u8; 7]) -> Option<usize> {
    memmem::find_iter(bytes, marker).find(|&start| {
        let starts_line = start == 0 || bytes[start - 1] == b'\n' || &bytes[..start] == BOM;
        let rest = bytes[start + marker.len()..].split(|&byte| byte == b'\n').next();
        let rest = rest.unwrap_or_default();
        let is_framed = rest.iter().any(|byte| matches!(byte, b'<' | b'>'));
        starts_line && rest.first().is_none_or(|&next| is_space(next)) && !is_framed
    })
}

fn has_lone_carriage_return(bytes: &[u8]) -> bool {
    memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1).is_some_and(|&next| next != b'\n'))
}

impl Document {
    pub fn damage(&self) -> Option<Damage> {
        let bytes = self.bytes();
        if !self.sections().any(|section| section.exists()) {
            if utf_16_text(bytes).is_some() {
                return Some(Damage::Utf16);
            }
            if has_lone_carriage_return(bytes) {
                return Some(Damage::CarriageReturns);
            }
        }
        // Some programs end a text with one NUL, which hides nothing.
        if let Some(offset) = memchr(0, bytes.strip_suffix(b"\0").unwrap_or(bytes)) {
            return Some(Damage::NulBytes { line: line_at(bytes, offset) });
        }
        let marker = first_marker(bytes, b"<<<<<<<").or_else(|| first_marker(bytes, b">>>>>>>"))?;
        Some(Damage::ConflictMarker { line: line_at(bytes, marker) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn damage(text: &[u8]) -> Option<Damage> {
        Document::parse(text).damage()
    }

    #[test]
    fn damage_is_named_with_its_line() {
        let conflict = b"[A]\r\n<<<<<<< HEAD\r\nx=1\r\n=======\r\nx=2\r\n>>>>>>> other\r\n";
        assert_eq!(damage(conflict), Some(Damage::ConflictMarker { line: 2 }));
        assert_eq!(damage(b"[A]\nx=1\n[\0B\0]\0"), Some(Damage::NulBytes { line: 3 }));
        assert_eq!(damage(b"\xFF\xFE[\0A\0]\0"), Some(Damage::Utf16));
    }

    #[test]
    fn decoration_and_mixed_code_pages_are_no_damage() {
        let text =
            b"[A]\n=======\n<<<<<<<<<<\n>>>>>>> Tanks <<<<<<<\n;<<<<<<< x\nx=\xE9\ny=\xC3\xA9\0";
        assert_eq!(damage(text), None);
    }
}
