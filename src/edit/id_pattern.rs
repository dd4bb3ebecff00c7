//! How a mod spells the IDs of its AI objects, so that new ones look like them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::engine::AiKind;
use crate::model::ai::Ai;
use crate::model::game::LayerId;

/// Fewer IDs than this show no pattern.
const FEWEST_EXAMPLES: usize = 2;
/// The editors of the original game wrote an address as an ID.
const ADDRESS_DIGITS: usize = 8;
/// An address that ends in this many decimal digits is taken for a counter.
const LONG_COUNTER: usize = 5;
/// One digit is more often part of a word than a counter.
const SHORT_COUNTER: usize = 2;
const SEPARATORS: [char; 2] = ['_', '-'];

/// An ID around a number, as `GDI_TEAM_017` or `0832C3F0-G`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Counter {
    before: String,
    number: u64,
    width: usize,
    is_hexadecimal: bool,
    after: String,
}

impl Counter {
    pub(super) fn of(id: &str) -> Option<Counter> {
        let end = id.rfind(|letter: char| letter.is_ascii_digit())? + 1;
        let start = id[..end].trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
        let word = id.split(SEPARATORS).next()?;
        let is_address =
            word.len() == ADDRESS_DIGITS && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_address && (end < ADDRESS_DIGITS || end - start < LONG_COUNTER) {
            Counter::around(id, 0..ADDRESS_DIGITS, true)
        } else if end - start >= SHORT_COUNTER {
            Counter::around(id, start..end, false)
        } else {
            None
        }
    }

    fn around(id: &str, digits: Range<usize>, is_hexadecimal: bool) -> Option<Counter> {
        let radix = if is_hexadecimal { 16 } else { 10 };
        Some(Counter {
            before: id[..digits.start].into(),
            number: u32::from_str_radix(&id[digits.clone()], radix).ok()?.into(),
            width: digits.len(),
            is_hexadecimal,
            after: id[digits.end..].into(),
        })
    }

    /// The first word of its ID, which is empty for an address.
    fn family(&self) -> &str {
        self.before.split(SEPARATORS).next().unwrap_or_default()
    }

    /// Moves on to the next number, and gives its ID.
    pub(super) fn advance(&mut self) -> String {
        self.number += 1;
        let Counter { before, number, width, after, .. } = &*self;
        if self.is_hexadecimal {
            format!("{before}{number:0width$X}{after}")
        } else {
            format!("{before}{number:0width$}{after}")
        }
    }
}

/// Of those that begin with the same word. The very last may be a stray from another faction.
fn last_of_largest_family(counters: Vec<Counter>) -> Option<Counter> {
    let mut sizes = FxHashMap::<String, usize>::default();
    for counter in &counters {
        *sizes.entry(counter.family().into()).or_default() += 1;
    }
    counters.into_iter().max_by_key(|counter| sizes[counter.family()])
}

/// What the IDs of one kind have in common.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum IdPattern {
    /// They are numbered, and this is the last.
    Counted(Counter),
    /// They are words between these two, either of which may be empty.
    Named { prefix: String, suffix: String },
}

impl IdPattern {
    /// `None` if there are too few IDs to tell.
    pub(super) fn of(ids: &[&str]) -> Option<IdPattern> {
        if ids.len() < FEWEST_EXAMPLES {
            return None;
        }
        let counted: Vec<Counter> = ids.iter().filter_map(|id| Counter::of(id)).collect();
        if counted.len() * 2 > ids.len() {
            return last_of_largest_family(counted).map(IdPattern::Counted);
        }

        let is_usual = |count: usize| count * 4 >= ids.len() * 3;
        let model = ids[ids.len() / 2];
        let mut prefix = "";
        let mut suffix = "";
        for (position, _) in model.match_indices(SEPARATORS) {
            let start = &model[..=position];
            let end = &model[position..];
            if is_usual(ids.iter().filter(|id| id.starts_with(start)).count()) {
                prefix = start;
            } else if suffix.is_empty()
                && is_usual(ids.iter().filter(|id| id.ends_with(end)).count())
            {
                suffix = end;
            }
        }
        Some(IdPattern::Named { prefix: prefix.into(), suffix: suffix.into() })
    }
}

/// Which objects a new one is to look like.
#[derive(Clone, Copy)]
pub(super) struct Company {
    /// The file that it goes to.
    pub layer: LayerId,
    /// Counted from 1, as in an AI trigger.
    pub side: Option<i32>,
}

impl Company {
    /// A map's objects follow the map's, and others those of their side if it has enough.
    pub(super) fn pattern(self, ai: &Ai, kind: AiKind) -> Option<IdPattern> {
        let mut all = Vec::new();
        let mut of_side = Vec::new();
        for handle in ai.handles(kind) {
            let head = ai.head(handle);
            if !head.is_defined() || head.created.layer.is_map() != self.layer.is_map() {
                continue;
            }
            all.push(&*head.id);
            if self.side.is_some() && ai.sole_side(handle) == self.side {
                of_side.push(&*head.id);
            }
        }
        IdPattern::of(&of_side).or_else(|| IdPattern::of(&all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_goes_on_in_the_spelling_of_its_id() {
        let next = |id| Counter::of(id).map(|mut counter| counter.advance());
        assert_eq!(next("0832C3F9-G").as_deref(), Some("0832C3FA-G"));
        assert_eq!(next("E0000009-G").as_deref(), Some("E0000010-G"));
        assert_eq!(next("GDI_TEAM_EASY_099").as_deref(), Some("GDI_TEAM_EASY_100"));
        assert_eq!(next("RAID2"), None);
    }

    #[test]
    fn the_usual_first_word_is_counted_on() {
        let pattern = IdPattern::of(&["NOD_TEAM_01", "NOD_RAID_07", "CAB_TEAM_14"]);
        assert_eq!(pattern, Counter::of("NOD_RAID_07").map(IdPattern::Counted));
    }

    #[test]
    fn named_ids_lend_what_most_of_them_share() {
        let named = |prefix: &str, suffix: &str| {
            Some(IdPattern::Named { prefix: prefix.into(), suffix: suffix.into() })
        };
        assert_eq!(IdPattern::of(&["T_M_HOME", "T_M_WALL", "T_C_RAID"]), named("T_", ""));
        assert_eq!(IdPattern::of(&["HOME_GUARD-TF", "RAID-TF"]), named("", "-TF"));
        assert_eq!(IdPattern::of(&["RAID"]), None);
    }
}
