//! What to call an AI object, so that the user can tell it from the others.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use strum::IntoEnumIterator;

use super::{Ai, Handle};
use crate::engine::AiKind;
use crate::model::wording::plural;

/// A name with fewer letters than this, such as "1152" or "NOD", says nothing.
const FEWEST_LETTERS: usize = 4;

impl Ai {
    /// Whether the name needs the ID beside it, since it is repeated or says nothing.
    pub fn has_vague_name(&self, handle: Handle) -> bool {
        let head = self.head(handle);
        if head.name == head.id {
            return false;
        }
        let letters = head.name.chars().filter(|letter| letter.is_alphabetic()).count();
        let repeated = self.repeated_names.get_or_init(|| self.find_repeated_names());
        letters < FEWEST_LETTERS || repeated.contains(&(handle.kind, head.name.clone()))
    }

    fn find_repeated_names(&self) -> FxHashSet<(AiKind, Arc<str>)> {
        let mut seen = FxHashSet::default();
        let mut repeated = FxHashSet::default();
        for handle in AiKind::iter().flat_map(|kind| self.handles(kind)) {
            let name = &self.head(handle).name;
            if !seen.insert((handle.kind, name)) {
                repeated.insert((handle.kind, name.clone()));
            }
        }
        repeated
    }

    /// The name, with the ID where that is vague.
    pub fn label(&self, handle: impl Into<Handle>) -> String {
        let handle = handle.into();
        let head = self.head(handle);
        if self.has_vague_name(handle) {
            format!("{} ({})", head.name, head.id)
        } else {
            head.name.to_string()
        }
    }

    /// "Raid", or "12 teams"
    pub fn selection_text(&self, handles: &[Handle]) -> String {
        match handles {
            [] => "nothing".into(),
            [only] => self.head(*only).name.to_string(),
            [first, ..] => plural(handles.len(), first.kind.label()),
        }
    }
}
