//! Signs that a file's text is not what its author wrote.

use memchr::{memchr, memchr_iter, memmem};

use super::line::{BOM, is_space};
use super::{Document, LineNumber, utf_16_text};

/// Why a file cannot be read in full. The text follows the file's name in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Damage {
    /// Two bytes to a letter, among which the engine finds no header.
    #[strum(to_string = "is saved as UTF-16")]
    Utf16,
    /// To the engine the file is one line.
    #[strum(to_string = "ends its lines with CR alone")]
    CarriageReturns,
    /// Each hides the rest of its line.
    #[strum(to_string = "has NUL bytes on line {line}, as from a crash or from added UTF-16 text")]
    NulBytes {
        /// The line of the first.
        line: LineNumber,
    },
    /// A merge was left unfinished, so the file has both sides.
    #[strum(to_string = "has a git conflict marker on line {line}")]
    ConflictMarker {
        /// The line of the first.
        line: LineNumber,
    },
}

fn line_at(bytes: &[u8], offset: usize) -> LineNumber {
    memchr_iter(b'\n', &bytes[..offset]).count() as LineNumber + 1
}

/// The offset of the first conflict marker that is made of these signs.
fn first_marker(bytes: &[u8], marker: &[u8; 7]) -> Option<usize> {
    for start in memmem::find_iter(bytes, marker) {
        let before = &bytes[..start];
        let starts_line = before.is_empty() || before.ends_with(b"\n") || before == BOM;
        if starts_line && !is_decoration(&bytes[start + marker.len()..]) {
            return Some(start);
        }
    }
    None
}

/// Git writes exactly seven signs. A longer row, or a second one, is somebody's decoration.
fn is_decoration(after_signs: &[u8]) -> bool {
    let line_end = memchr(b'\n', after_signs).unwrap_or(after_signs.len());
    let rest_of_line = &after_signs[..line_end];
    let goes_on = rest_of_line.first().is_some_and(|&next| !is_space(next));
    goes_on || rest_of_line.iter().any(|byte| matches!(byte, b'<' | b'>'))
}

fn has_lone_carriage_return(bytes: &[u8]) -> bool {
    memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1).is_some_and(|&next| next != b'\n'))
}

impl Document {
    /// The first sign that the engine would read something else than was meant.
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
