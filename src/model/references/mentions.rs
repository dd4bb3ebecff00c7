//! A summary of a file's references, by which most files are ruled out without being loaded.

use smallvec::SmallVec;

use super::{Reference, Site};
use crate::engine::{Among, ObjectKind, SAFE_ID_LENGTH};
use crate::format::ini::{Document, caseless_hash, value};

/// Stands for an ID or a name in any letter case. Two can share one, which only costs a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u32);

impl Word {
    pub fn of(text: &str) -> Word {
        Word((caseless_hash(value::string(text, SAFE_ID_LENGTH)) >> 16) as u32)
    }
}

/// What a file may refer to. It can be wrong in saying yes, but never in saying no.
#[derive(Debug)]
pub struct Mentions {
    /// Sorted.
    words: Box<[Word]>,
    /// The highest position that it names in each list.
    last_positions: SmallVec<[(ObjectKind, usize); 4]>,
    extended_lists: SmallVec<[ObjectKind; 8]>,
}

impl Mentions {
    pub fn of(document: &Document, references: &[Reference]) -> Mentions {
        let mut words = Vec::with_capacity(references.len());
        let mut last_positions = SmallVec::<[(ObjectKind, usize); 4]>::new();
        let mut extended_lists = SmallVec::new();
        for reference in references {
            if let Some((kind, position)) = reference.position(document) {
                match last_positions.iter_mut().find(|(known, _)| *known == kind) {
                    Some((_, last)) => *last = position.max(*last),
                    None => last_positions.push((kind, position)),
                }
                continue;
            }
            words.push(Word::of(reference.text(document)));
            let can_create = matches!(
                reference.site,
                Site::Listing | Site::RulesKey | Site::TeamKey | Site::Action
            );
            if let Among::One(kind) = reference.among
                && can_create
                && !extended_lists.contains(&kind)
            {
                extended_lists.push(kind);
            }
        }
        words.sort_unstable();
        words.dedup();
        Mentions { words: words.into(), last_positions, extended_lists }
    }

    pub fn has(&self, word: Word) -> bool {
        self.words.binary_search(&word).is_ok()
    }

    pub fn last_position(&self, kind: ObjectKind) -> Option<usize> {
        let (_, last) = self.last_positions.iter().find(|(known, _)| *known == kind)?;
        Some(*last)
    }

    /// Whether the file may add objects to a list.
    pub fn extends(&self, kind: ObjectKind) -> bool {
        self.extended_lists.contains(&kind)
    }
}
