//! How a change alters the engine's lists. A file that names none of that cannot be harmed by it.

use std::collections::{BTreeMap, BTreeSet};

use strum::IntoEnumIterator;

use super::fates::{DeclaredFate, Fate, Fates};
use super::trial::{Trial, can_differ};
use crate::engine::MediaKind;
use crate::engine::{AiKind, Kind, ObjectKind};
use crate::model::analysis::{Analysis, Referent};
use crate::model::game::{Layer, LayerSet, MapFiles};
use crate::model::references::Word;
use crate::sync::both;

/// How the lists of objects differ between the old loads and the new.
#[derive(Default)]
pub(super) struct Shift {
    /// The IDs and names of the objects that come, go, or are read from other files.
    words: BTreeSet<Word>,
    /// For each list that changes, the first position that can mean something else.
    first_moved: BTreeMap<ObjectKind, usize>,
    /// Whether any of that is about the rules' types, or about sounds, music or movies.
    pub has_types: bool,
    /// Whether any is about AI objects or map triggers.
    pub has_ai: bool,
}

impl Shift {
    pub(super) fn of(trials: &[Trial]) -> Shift {
        let mut shift = Shift::default();
        for trial in trials {
            for DeclaredFate { object, fate, .. } in trial.fates.all() {
                shift.add_word(object.kind, &object.id);
                if let Fate::Renamed(new_id) = fate {
                    shift.add_word(object.kind, new_id);
                }
            }
            shift.add(trial);
        }
        shift
    }

    /// The same for the game without a map. Loading it takes most of a change's time, so two
    /// threads share the scenarios.
    pub(super) fn of_whole_game(trials: &[Trial]) -> Shift {
        let (first, second) = trials.split_at(trials.len() / 2);
        let (mut shift, other) = both(|| Shift::of(first), || Shift::of(second));
        shift.words.extend(other.words);
        for (kind, position) in other.first_moved {
            shift.add_move(kind, position);
        }
        shift.has_types |= other.has_types;
        shift.has_ai |= other.has_ai;
        shift
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.has_types && !self.has_ai
    }

    /// Whether any list changes that is read from the same files as this one.
    pub(super) fn touches_stack_of(&self, kind: ObjectKind) -> bool {
        match kind {
            ObjectKind::Type(_) | ObjectKind::Media(_) => self.has_types,
            ObjectKind::Ai(_) | ObjectKind::MapTrigger => self.has_ai,
        }
    }

    pub(super) fn has_word(&self, word: Word) -> bool {
        self.words.contains(&word)
    }

    pub(super) fn first_moved(&self, kind: ObjectKind) -> Option<usize> {
        self.first_moved.get(&kind).copied()
    }

    /// Whether a file may name an object that comes, goes or changes.
    pub(super) fn is_mentioned_by(&self, files: &MapFiles) -> bool {
        self.words.iter().any(|&word| files.may_mention(word))
    }

    /// Whether a file names a position at or after one that moves.
    pub(super) fn is_counted_by(&self, files: &MapFiles) -> bool {
        self.first_moved.iter().any(|(&kind, &first)| files.last_position(kind) >= Some(first))
    }

    /// Either of those, for one layer.
    pub(super) fn is_noticed_by(&self, layer: &Layer) -> bool {
        let mentions = layer.mentions();
        self.words.iter().any(|&word| mentions.has(word))
            || self
                .first_moved
                .iter()
                .any(|(&kind, &first)| mentions.last_position(kind) >= Some(first))
    }

    pub(super) fn moved_lists(&self) -> impl Iterator<Item = ObjectKind> {
        self.first_moved.keys().copied()
    }

    fn add(&mut self, trial: &Trial) {
        let new = &trial.new;
        for old in &trial.olds {
            let mut kinds = Vec::new();
            if can_differ(old, new, LayerSet::RULES_AND_MEDIA) {
                kinds.extend(Kind::iter().map(ObjectKind::Type));
            }
            if !old.game.shares(&new.game, LayerSet::MEDIA) {
                kinds.extend(MediaKind::iter().map(ObjectKind::Media));
            }
            if can_differ(old, new, LayerSet::AI) {
                kinds.extend(AiKind::iter().map(ObjectKind::Ai));
                kinds.push(ObjectKind::MapTrigger);
            }
            for kind in kinds {
                self.add_list(kind, old, new, &trial.fates);
            }
        }
    }

    fn add_list(&mut self, kind: ObjectKind, old: &Analysis, new: &Analysis, fates: &Fates) {
        for position in 0..old.count(kind).max(new.count(kind)) {
            let was = old.at(kind, position);
            let now = new.at(kind, position);
            if let (Some(was), Some(now)) = (was, now)
                && fates.id_after(kind, was.id()) == &**now.id()
            {
                self.add_differences(was, now);
                // A map's teams put the scripts that they name ahead of those that are only listed.
                if was.is_created_by_mention() != now.is_created_by_mention()
                    && matches!(kind, ObjectKind::Ai(_))
                {
                    self.add_move(kind, position);
                }
                continue;
            }
            self.add_move(kind, position);
            if let Some(was) = was {
                match new.find(kind, fates.id_after(kind, was.id())) {
                    Some(moved) => self.add_differences(was, moved),
                    None => self.add_object(was),
                }
            }
            if let Some(now) = now
                && old.find(kind, now.id()).is_none()
            {
                self.add_object(now);
            }
        }
    }

    fn add_differences(&mut self, was: Referent<'_>, now: Referent<'_>) {
        let is_same = was.read_in() == now.read_in()
            && was.findable_name() == now.findable_name()
            && was.id() == now.id();
        if !is_same {
            self.add_object(was);
            self.add_object(now);
        }
    }

    fn add_object(&mut self, object: Referent<'_>) {
        self.add_word(object.kind(), object.id());
        if let Some(name) = object.findable_name() {
            self.add_word(object.kind(), name);
        }
    }

    fn add_word(&mut self, kind: ObjectKind, text: &str) {
        self.words.insert(Word::of(text));
        self.add_kind(kind);
    }

    fn add_move(&mut self, kind: ObjectKind, position: usize) {
        let first = self.first_moved.entry(kind).or_insert(position);
        *first = position.min(*first);
        self.add_kind(kind);
    }

    fn add_kind(&mut self, kind: ObjectKind) {
        match kind {
            ObjectKind::Type(_) | ObjectKind::Media(_) => self.has_types = true,
            ObjectKind::Ai(_) | ObjectKind::MapTrigger => self.has_ai = true,
        }
    }
}
