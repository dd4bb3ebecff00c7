//! What a name that finds nothing was meant to be.

use crate::format::ini::value::cut;

/// Longer texts are not compared, or only by their start.
const LONGEST_NAME: usize = 64;

/// The candidate that `text` most likely was meant to be: another letter case, or a slip or two.
pub fn likely_meant<'a>(
    text: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let allowed_slips = match text.len() {
        0..=4 => 0,
        5..=11 => 1,
        12..=LONGEST_NAME => 2,
        _ => return None,
    };
    let own_letters = letters(text);
    let mut best = None;
    let mut slips_to_beat = allowed_slips + 1;
    for candidate in candidates {
        if candidate.len().abs_diff(text.len()) > allowed_slips {
            continue;
        }
        // One slip can drop a letter and bring in another.
        if (letters(candidate) ^ own_letters).count_ones() as usize > 2 * allowed_slips {
            continue;
        }
        let slips = slips(text, candidate);
        if slips < slips_to_beat {
            best = Some(candidate);
            slips_to_beat = slips;
        }
    }
    best
}

/// The edit distance in any letter case.
fn slips(a: &str, b: &str) -> usize {
    // A mod's IDs share most of their text, which is left out of the measuring.
    let is_same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let shared_start = a.bytes().zip(b.bytes()).take_while(is_same).count();
    let start = a.floor_char_boundary(shared_start);
    let a = &a[start..];
    let b = &b[start..];

    let shared_end = a.bytes().rev().zip(b.bytes().rev()).take_while(is_same).count();
    let tail = a.len() - a.ceil_char_boundary(a.len() - shared_end);
    let a = a[..a.len() - tail].to_ascii_lowercase();
    let b = b[..b.len() - tail].to_ascii_lowercase();
    strsim::osa_distance(&a, &b)
}

/// The set of characters in a text, roughly. It rules out most candidates cheaply.
fn letters(text: &str) -> u64 {
    let mut set = 0;
    for byte in text.bytes() {
        set |= 1 << (byte.to_ascii_uppercase() & 63);
    }
    set
}

struct Candidate<'a> {
    name: &'a str,
    /// From 0 to 1.
    likeness: f64,
}

/// " Did you mean A or B?" for an error message, or nothing if no candidate comes close.
pub fn suggestion<'a>(text: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let wanted = cut(text, LONGEST_NAME).to_lowercase();
    let mut candidates = Vec::new();
    for name in names {
        let likeness = strsim::jaro_winkler(&wanted, &cut(name, LONGEST_NAME).to_lowercase());
        candidates.push(Candidate { name, likeness });
    }
    candidates.sort_by(|a, b| b.likeness.total_cmp(&a.likeness).then(a.name.cmp(b.name)));
    candidates.dedup_by_key(|candidate| candidate.name);

    let Some(best) = candidates.first() else { return String::new() };
    let threshold = (best.likeness - 0.05).max(0.7);
    let close = candidates.iter().take(3).filter(|candidate| candidate.likeness >= threshold);
    let close: Vec<&str> = close.map(|candidate| candidate.name).collect();
    if close.is_empty() { String::new() } else { format!(" Did you mean {}?", close.join(" or ")) }
}
