//! The name of one side in the place of another's, within IDs and names.

use crate::format::ini::value;

/// Authors shorten a side to this many letters, as in `CAB_TEAM_01`.
const SHORT_LETTERS: usize = 3;

/// `text` with every word that stands for `from` turned into the same for `to`. `None` if it has none.
pub(super) fn with_other_side(text: &str, from: &str, to: &str) -> Option<String> {
    let mut result = String::new();
    for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let is_capitals = word == word.to_uppercase();
        let other = if word.eq_ignore_ascii_case(from) {
            to
        } else if is_capitals && word.eq_ignore_ascii_case(value::cut(from, SHORT_LETTERS)) {
            value::cut(to, SHORT_LETTERS)
        } else {
            result += piece;
            continue;
        };
        // A side that is itself spelled in capitals says nothing about the text's style.
        let is_shouted = is_capitals && (word != from || text == text.to_uppercase());
        result += &if is_shouted { other.to_uppercase() } else { other.to_owned() };
        result += &piece[word.len()..];
    }
    if result == text { None } else { Some(result) }
}

#[cfg(test)]
mod tests {
    use super::with_other_side;

    #[test]
    fn a_side_is_swapped_in_the_style_of_its_text() {
        let swapped = |text, from| with_other_side(text, from, "Scrin");
        assert_eq!(swapped("H_GDI base attack", "GDI").as_deref(), Some("H_Scrin base attack"));
        assert_eq!(swapped("GDI_TEAM_01", "GDI").as_deref(), Some("SCRIN_TEAM_01"));
        assert_eq!(swapped("CAB_TEAM_01", "Cabal").as_deref(), Some("SCR_TEAM_01"));
        assert_eq!(swapped("Cable cutters", "Cabal"), None);
    }
}
