//! The alphabets in which people save 8-bit lines. The engine reads them all as Windows-1252.

use std::borrow::Cow;

use super::line::decode;
use encoding_rs::{Encoding, WINDOWS_1252};

/// A Windows code page other than the engine's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodePage {
    /// As Windows counts them.
    pub number: u16,
    /// The languages that it is for.
    pub alphabet: &'static str,
    encoding: &'static Encoding,
}

impl CodePage {
    /// Those that a mod can name.
    pub fn all() -> [CodePage; 13] {
        let page = |number, alphabet, encoding| CodePage { number, alphabet, encoding };
        [
            page(1251, "Cyrillic", encoding_rs::WINDOWS_1251),
            page(1250, "Central European", encoding_rs::WINDOWS_1250),
            page(1253, "Greek", encoding_rs::WINDOWS_1253),
            page(1254, "Turkish", encoding_rs::WINDOWS_1254),
            page(1255, "Hebrew", encoding_rs::WINDOWS_1255),
            page(1256, "Arabic", encoding_rs::WINDOWS_1256),
            page(1257, "Baltic", encoding_rs::WINDOWS_1257),
            page(1258, "Vietnamese", encoding_rs::WINDOWS_1258),
            page(874, "Thai", encoding_rs::WINDOWS_874),
            page(932, "Japanese", encoding_rs::SHIFT_JIS),
            page(936, "Simplified Chinese", encoding_rs::GBK),
            page(949, "Korean", encoding_rs::EUC_KR),
            page(950, "Traditional Chinese", encoding_rs::BIG5),
        ]
    }

    /// By its number, as in `1251` or `Windows-1251`.
    pub fn named(name: &str) -> Option<CodePage> {
        let number: u16 =
            name.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().ok()?;
        CodePage::all().into_iter().find(|page| page.number == number)
    }

    /// What the engine has read from a part of an 8-bit line, as its author meant it.
    pub fn reread(self, text: &str) -> String {
        let (bytes, ..) = WINDOWS_1252.encode(text);
        let (text, _) = self.encoding.decode_without_bom_handling(&bytes);
        text.into_owned()
    }

    /// A line in UTF-8. `None` if it has bytes that mean nothing in this code page.
    pub fn converted(self, raw: &[u8]) -> Option<String> {
        let text = self.encoding.decode_without_bom_handling_and_without_replacement(raw)?;
        Some(text.into_owned())
    }
}

/// A line as its author meant it. One that is UTF-8 is that in any code page.
pub fn decode_as_meant(raw: &[u8], code_page: Option<CodePage>) -> Cow<'_, str> {
    match code_page {
        Some(page) if str::from_utf8(raw).is_err() => {
            page.encoding.decode_without_bom_handling(raw).0
        }
        _ => decode(raw),
    }
}

impl std::fmt::Display for CodePage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.alphabet, self.number)
    }
}
