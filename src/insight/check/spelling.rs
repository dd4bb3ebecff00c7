//! What a text was meant to be, as far as several groups of checks need to know.

/// Such names are two of a series: BurstDelay4 is no slip for BurstDelay3.
pub(super) fn differ_only_in_digits(a: &str, b: &str) -> bool {
    a.replace(char::is_numeric, "") == b.replace(char::is_numeric, "")
}

/// A kind of character that comes with text pasted from elsewhere.
pub(super) struct OddCharacter {
    /// To follow "has".
    pub description: &'static str,
    /// What to type instead, which may be nothing.
    plain: &'static str,
}

impl OddCharacter {
    fn of(character: char) -> Option<OddCharacter> {
        let (description, plain) = match character {
            '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}' => ("a no-break space", " "),
            '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' | '\u{201e}' => ("curly quotes", ""),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a long dash instead of a minus", "-"),
            '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{feff}'
            | '\u{ad}' => ("an invisible character", ""),
            _ => return None,
        };
        Some(OddCharacter { description, plain })
    }

    pub(super) fn first_in(text: &str) -> Option<OddCharacter> {
        if text.is_ascii() {
            return None;
        }
        text.chars().find_map(OddCharacter::of)
    }
}

/// A text as it would be if it had been typed.
pub(super) fn without_odd_characters(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match OddCharacter::of(character) {
            Some(odd) => plain += odd.plain,
            None => plain.push(character),
        }
    }
    plain
}
