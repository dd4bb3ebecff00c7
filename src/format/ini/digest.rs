//! Hashes of a file's canonical text: its `[Digest]`, and the ID that lobbies compare.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha1::{Digest, Sha1};

use super::line::encode_8_bit;
use super::{Document, Section};

pub const DIGEST: &str = "Digest";

impl Document {
    /// The sections that the engine holds, in its order.
    pub fn engine_sections(&self) -> Vec<Section<'_>> {
        let mut sections: Vec<_> = self.sections().filter(|section| section.exists()).collect();
        sections.sort_by_key(|section| section.first_key_line());
        sections
    }

    /// What is left of the file when comments, padding and dropped lines are gone.
    pub fn canonical_text(&self, with_digest: bool) -> String {
        let mut text = String::with_capacity(self.text().len());
        for section in self
            .engine_sections()
            .into_iter()
            .filter(|section| with_digest || section.name() != DIGEST)
        {
            text.extend([if text.is_empty() { "[" } else { "\r\n[" }, section.name(), "]\r\n"]);
            text.extend(section.entries().flat_map(|entry| [entry.key, "=", entry.value, "\r\n"]));
        }
        text
    }

    pub fn lobby_id(&self, with_digest: bool) -> u32 {
        crc32fast::hash(&Sha1::digest(self.canonical_text(with_digest)))
    }

    /// The value that `[Digest]` has to hold.
    pub fn expected_digest(&self) -> String {
        BASE64_STANDARD.encode(Sha1::digest(self.canonical_text(false)))
    }

    pub fn has_valid_digest(&self) -> bool {
        let written: String = self.entries(DIGEST).map(|entry| entry.value).collect();
        let matches_8_bit_form = || {
            let text = self.canonical_text(false);
            encode_8_bit(&text)
                .is_some_and(|bytes| BASE64_STANDARD.encode(Sha1::digest(bytes)) == written)
        };
        written == self.expected_digest() || self.has_8_bit_lines() && matches_8_bit_form()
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
