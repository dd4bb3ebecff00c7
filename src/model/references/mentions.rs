//! A summary of a file's references, by which most files are ruled out without being loaded.

use smallvec::SmallVec;

use super::{Reference, Site};
use crate::engine::{Among, ObjectKind};
use crate::format::ini::{Document, caseless_hash, value};

/// Stands for an ID or a name in any letter case. Two can share one, which only costs a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u32);

impl Word {
    /// No engine cuts an ID shorter than this, so an ID and its cut form share a word.
    const COUNTED_BYTES: usize = 23;

    /// The word of an ID or a name.
    pub fn of(text: &str) -> Word {
        Word((caseless_hash(value::string(text, Word::COUNTED_BYTES)) >> 16) as u32)
    }
}

/// What a file may refer to. It can be wrong in saying yes, but never in saying no.
#[derive(Debug)]
pub struct Mentions {
    /// Sorted.
    words: Box<[Word]>,
    last_positions: SmallVec<[LastPosition; 4]>,
    extended_lists: SmallVec<[ObjectKind; 8]>,
    names_ai: bool,
}

/// The highest position that a file names in one list.
#[derive(Debug)]
struct LastPosition {
    kind: ObjectKind,
    position: usize,
}

impl Mentions {
    /// Sums up the references of a document.
    pub fn of(document: &Document, references: &[Reference]) -> Mentions {
        let mut words = Vec::with_capacity(references.len());
        let mut last_positions = SmallVec::<[LastPosition; 4]>::new();
        let mut extended_lists = SmallVec::new();
        let mut names_ai = false;
        for reference in references {
            names_ai |=
                matches!(reference.among, Among::One(ObjectKind::Ai(kind)) if kind.is_editable());
            if let Some((kind, position)) = reference.position(document) {
                names_ai |= matches!(kind, ObjectKind::Ai(_));
                match last_positions.iter_mut().find(|last| last.kind == kind) {
                    Some(last) => last.position = position.max(last.position),
                    None => last_positions.push(LastPosition { kind, position }),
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
        Mentions { words: words.into(), last_positions, extended_lists, names_ai }
    }

    /// False only if no reference has this ID or name.
    pub fn has(&self, word: Word) -> bool {
        self.words.binary_search(&word).is_ok()
    }

    /// All for which [`Self::has`] holds.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        self.words.iter().copied()
    }

    /// The highest position that it names in a list.
    pub fn last_position(&self, kind: ObjectKind) -> Option<usize> {
        let last = self.last_positions.iter().find(|last| last.kind == kind)?;
        Some(last.position)
    }

    /// False only if the AI files make no difference to what any of its lines means.
    pub fn names_ai(&self) -> bool {
        self.names_ai
    }

    /// Whether the file may add objects to a list.
    pub fn extends(&self, kind: ObjectKind) -> bool {
        self.extended_lists.contains(&kind)
    }
}

#[test]
fn a_word_counts_no_more_of_an_id_than_the_engine_does() {
    assert!(Word::COUNTED_BYTES <= crate::engine::Engine::standard().limits.safe_id_length);
}
