//! Hashes of a file's canonical text: its `[Digest]`, and the ID that lobbies compare.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha1::{Digest, Sha1};

use super::line::encode_8_bit;
use super::{Document, Section};

/// The section that holds a hash of all the others.
pub const DIGEST: &str = "Digest";

/// Sections as the engine writes them out, without comments, padding or dropped lines.
fn canonical_text_of(sections: &[Section<'_>], capacity: usize) -> String {
    let mut text = String::with_capacity(capacity);
    for section in sections {
        if !text.is_empty() {
            text.push_str("\r\n");
        }
        text.extend(["[", section.name(), "]\r\n"]);
        for entry in section.entries() {
            text.extend([entry.key, "=", entry.value, "\r\n"]);
        }
    }
    text
}

fn digest_of(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(Sha1::digest(bytes))
}

impl Document {
    /// The sections that the engine holds, in its order.
    fn engine_sections(&self) -> Vec<Section<'_>> {
        let mut sections: Vec<_> = self.sections().filter(|section| section.exists()).collect();
        sections.sort_by_key(|section| section.first_key_line());
        sections
    }

    /// The canonical text that `[Digest]` is a hash of.
    fn digested_text(&self) -> String {
        let mut sections = self.engine_sections();
        sections.retain(|section| section.name() != DIGEST);
        canonical_text_of(&sections, self.text().len())
    }

    /// What is left of the file when comments, padding and dropped lines are gone.
    pub fn canonical_text(&self, with_digest: bool) -> String {
        if with_digest {
            canonical_text_of(&self.engine_sections(), self.text().len())
        } else {
            self.digested_text()
        }
    }

    /// The number by which a lobby tells whether the players have the same file.
    pub fn lobby_id(&self, with_digest: bool) -> u32 {
        crc32fast::hash(&Sha1::digest(self.canonical_text(with_digest)))
    }

    /// The value that `[Digest]` has to hold.
    pub fn expected_digest(&self) -> String {
        digest_of(self.digested_text().as_bytes())
    }

    /// Whether `[Digest]` fits the text, in UTF-8 or in the file's 8-bit spelling.
    pub fn has_valid_digest(&self) -> bool {
        let written: String = self.entries(DIGEST).map(|entry| entry.value).collect();
        let text = self.digested_text();
        if digest_of(text.as_bytes()) == written {
            return true;
        }
        self.has_8_bit_lines()
            && encode_8_bit(&text).is_some_and(|bytes| digest_of(&bytes) == written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_follow_the_canonical_text() {
        let document = Document::parse("; note\n[General]\n Crate = 10 ;x\n[Empty]\n");
        assert_eq!(document.expected_digest(), "R9fvyw3tpdTqzqCzxEK61zU985k=");
        assert_eq!(document.lobby_id(true), 0x9BB7_6E5B);
        assert_eq!(Document::parse("[A]\nx=1\n[B]\ny=2").lobby_id(true), 0x1421_BD83);
        assert_eq!(Document::parse("").lobby_id(true), 0xB803_6321);
    }
}
