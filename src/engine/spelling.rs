//! What a name that finds nothing was meant to be.

use crate::format::ini::value::cut;

/// The candidate that `text` most likely was meant to be: another letter case, or a slip of a key or two.
pub fn likely_meant<'a>(
    text: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let allowed = match text.len() {
        0..=4 => 0,
        5..=11 => 1,
        12..=64 => 2,
        _ => return None,
    };
    let own_letters = letters(text);
    let close =
        candidates.into_iter().filter(|candidate| candidate.len().abs_diff(text.len()) <= allowed);
    let close = close.filter(|candidate| {
        (letters(candidate) ^ own_letters).count_ones() as usize <= 2 * allowed
    });
    let scored = close.map(|candidate| (slips(text, candidate), candidate));
    scored
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, found)| found)
}

/// The edit distance in any letter case. A mod's IDs share most of their text, which is left out of the measuring.
fn slips(a: &str, b: &str) -> usize {
    let is_same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let start = a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(is_same).count());
    let (a, b) = (&a[start..], &b[start..]);
    let tail = a.len()
        - a.ceil_char_boundary(
            a.len() - a.bytes().rev().zip(b.bytes().rev()).take_while(is_same).count(),
        );
    let [a, b] = [a, b].map(|text| text[..text.len() - tail].to_ascii_lowercase());
    strsim::osa_distance(&a, &b)
}

/// The set of characters in a text, roughly. It rules out most candidates before any distance is measured.
fn letters(text: &str) -> u64 {
    text.bytes().fold(0, |set, byte| set | 1 << (byte.to_ascii_uppercase() & 63))
}

/// " Did you mean A, B or C?" for an error message, or nothing if no candidate comes close.
pub fn suggestion<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let lower = cut(text, 64).to_lowercase();
    let score = |candidate: &str| strsim::jaro_winkler(&lower, &cut(candidate, 64).to_lowercase());
    let mut scored: Vec<_> =
        candidates.into_iter().map(|candidate| (score(candidate), candidate)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup_by_key(|(_, candidate)| *candidate);
    let threshold = scored.first().map_or(0.0, |(best, _)| (best - 0.05).max(0.7));
    let names: Vec<_> = scored
        .iter()
        .take_while(|(score, _)| *score >= threshold)
        .take(3)
        .map(|(_, name)| *name)
        .collect();
    if names.is_empty() { String::new() } else { format!(" Did you mean {}?", names.join(" or ")) }
}
