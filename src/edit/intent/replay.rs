//! Making an edit to a text that it was not made for.
//!
//! "Mine" is what the edit wants, and "theirs" is what the text has.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::item::{SectionItem, WrittenItem, lists_ids, written_items};
use super::{Intent, ItemChange, SectionIntent};
use crate::edit::transaction::next_key;
use crate::engine::{AiKind, Engine};
use crate::format::ini::{Document, Draft, LineNumber, Slot, decode};

/// Both sides changed the same thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// The section that it is in.
    pub section: String,
    /// A key, or words for a larger part of the section.
    pub what: String,
    /// What the edit makes of it. `None` is deleted.
    pub mine: Option<String>,
    /// What the other side has made of it. `None` is deleted.
    pub theirs: Option<String>,
}

/// How a [`Conflict`] is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The edit is made.
    Mine,
    /// The text stays as the other side left it.
    Theirs,
}

impl Intent {
    /// Makes the same edit to `target`. Where that has changed the same thing, `decide` is asked.
    pub fn replay(
        &self,
        target: &Arc<Document>,
        decide: &mut dyn FnMut(Conflict) -> Keep,
    ) -> Document {
        let mut replayer = IntentReplayer {
            engine: self.engine,
            target,
            draft: Draft::new(target.clone()),
            decide,
            spared: FxHashSet::default(),
            registry_keys: FxHashMap::default(),
        };
        // Whether an object stays has to be settled before its registry entry goes.
        let (registries, others): (Vec<_>, Vec<_>) =
            self.sections.iter().partition(|section| lists_ids(&section.name));
        for section in others.into_iter().chain(registries) {
            replayer.replay_section(section);
        }
        replayer.draft.finish()
    }
}

/// The keys that a replay hands out in one registry.
struct RegistryKeys {
    /// Above every number that the registry has as a key.
    next: u64,
    given: FxHashSet<String>,
}

impl RegistryKeys {
    /// The wanted key unless it has been given out, and otherwise a new number.
    fn claim(&mut self, wanted: Option<&str>) -> String {
        let key = match wanted {
            Some(key) if !self.given.contains(key) => key.to_owned(),
            _ => self.free_number().to_string(),
        };
        if let Ok(number) = key.parse::<u64>() {
            self.next = self.next.max(number.saturating_add(1));
        }
        self.given.insert(key.clone());
        key
    }

    fn free_number(&self) -> u64 {
        let mut number = self.next;
        while self.given.contains(&number.to_string()) {
            number += 1;
        }
        number
    }
}

/// One section of the target.
struct TheirSection<'a> {
    item_count: usize,
    by_item: FxHashMap<&'a SectionItem, &'a WrittenItem>,
}

impl<'a> TheirSection<'a> {
    fn new(items: &'a [WrittenItem]) -> TheirSection<'a> {
        let by_item = items.iter().map(|written| (&written.item, written)).collect();
        TheirSection { item_count: items.len(), by_item }
    }

    fn content(&self, item: &SectionItem) -> Option<&'a str> {
        Some(&self.by_item.get(item)?.content)
    }

    /// The line below which a new item stands as it did in the edit.
    fn place_for(&self, change: &ItemChange) -> Option<LineNumber> {
        let follower = self.by_item.get(change.followed_by.as_ref()?)?;
        Some(follower.line - 1)
    }

    /// For a section that the edit removed: whether this one holds just what was removed.
    fn is_untouched(&self, intent: &SectionIntent) -> bool {
        self.item_count == intent.changes.len()
            && intent
                .changes
                .iter()
                .all(|change| self.content(&change.item) == change.old.as_deref())
    }
}

/// What a [`Conflict`] is about when one side has removed an object.
const WHOLE_SECTION: &str = "the whole section";

/// One replay in progress.
struct IntentReplayer<'a> {
    engine: &'static Engine,
    target: &'a Document,
    draft: Draft,
    decide: &'a mut dyn FnMut(Conflict) -> Keep,
    /// Objects that we deleted, they changed, and the user kept.
    spared: FxHashSet<&'a str>,
    registry_keys: FxHashMap<&'a str, RegistryKeys>,
}

impl<'a> IntentReplayer<'a> {
    /// A section comes and goes whole where it can, with its comments, and otherwise item by item.
    fn replay_section(&mut self, intent: &'a SectionIntent) {
        let name = intent.name.as_str();
        let their_items = written_items(self.engine, self.target, name, intent.listed_as);
        let theirs = TheirSection::new(&their_items);

        if self.target.written_section(name).is_none()
            && intent.new.exists
            && let Some(lines) = &intent.new.lines
        {
            if !intent.old.exists {
                self.draft.paste_section(name, lines.clone());
                return;
            }
            if let Some(kind) = intent.listed_as {
                self.restore_object(kind, name, lines);
                return;
            }
        }

        if intent.old.exists && !intent.new.exists {
            if their_items.is_empty() {
                return;
            }
            if intent.listed_as.is_some() {
                self.remove_object(intent, &theirs);
                return;
            }
            // The game cannot load a file without a header, so the last one stays.
            if theirs.is_untouched(intent) && self.target.sections().len() > 1 {
                self.draft.remove_section(name);
                return;
            }
        }

        for change in &intent.changes {
            self.replay_item(name, change, &theirs);
        }
    }

    /// For an AI object that we changed and they deleted.
    fn restore_object(&mut self, kind: AiKind, id: &str, lines: &[Vec<u8>]) {
        let conflict = Conflict {
            section: id.into(),
            what: WHOLE_SECTION.into(),
            mine: Some(as_text(lines)),
            theirs: None,
        };
        if (self.decide)(conflict) == Keep::Theirs {
            return;
        }
        self.draft.paste_section(id, lines.to_vec());
        if self.target.entries(kind.registry()).all(|entry| entry.value != id) {
            let key = self.claim_key(kind.registry(), None);
            self.draft.set_below(kind.registry(), &key, id, None);
        }
    }

    /// For an AI object that we deleted and they still have.
    fn remove_object(&mut self, intent: &'a SectionIntent, theirs: &TheirSection<'_>) {
        let id = intent.name.as_str();
        if !theirs.is_untouched(intent) {
            let conflict = Conflict {
                section: id.into(),
                what: WHOLE_SECTION.into(),
                mine: None,
                theirs: Some(as_text(&self.target.section_lines(id))),
            };
            if (self.decide)(conflict) == Keep::Theirs {
                self.spared.insert(id);
                return;
            }
        }
        self.draft.remove_section(id);
    }

    fn replay_item(&mut self, section: &'a str, change: &ItemChange, theirs: &TheirSection<'_>) {
        let mine = change.new.as_deref();
        let their_content = theirs.content(&change.item);
        let below = theirs.place_for(change);
        match &change.item {
            SectionItem::Listed(id) => match (mine, their_content) {
                (Some(my_key), None) => {
                    let key = self.claim_key(section, Some(my_key));
                    self.draft.set_below(section, &key, id, below);
                }
                (None, Some(their_key)) if !self.spared.contains(id.as_str()) => {
                    self.draft.remove(section, their_key);
                }
                _ => {}
            },
            SectionItem::Key(key) => {
                if !self.is_to_be_made(section, key, change, their_content) {
                    return;
                }
                match mine {
                    Some(text) => self.draft.set_below(section, key, text, below),
                    None => self.draft.remove(section, key),
                }
            }
            SectionItem::Slots(kind) => {
                if self.is_to_be_made(section, slots_phrase(*kind), change, their_content) {
                    self.set_slots(section, *kind, mine.unwrap_or_default());
                }
            }
        }
    }

    /// False for a change that they have made too, or one that loses a conflict with theirs.
    fn is_to_be_made(
        &mut self,
        section: &str,
        what: &str,
        change: &ItemChange,
        theirs: Option<&str>,
    ) -> bool {
        if theirs == change.new.as_deref() {
            return false;
        }
        if theirs == change.old.as_deref() {
            return true;
        }
        let conflict = Conflict {
            section: section.into(),
            what: what.into(),
            mine: change.new.clone(),
            theirs: theirs.map(String::from),
        };
        (self.decide)(conflict) == Keep::Mine
    }

    /// Each line keeps the comment of the one that says the same.
    fn set_slots(&mut self, section: &str, kind: AiKind, content: &str) {
        let mut slots = Vec::new();
        for text in content.lines() {
            let same = self.target.entries(section).find(|entry| entry.value == text);
            let from = same.and_then(|entry| entry.key.parse().ok());
            slots.push(Slot { from, value: text.into() });
        }
        self.draft.set_slots(section, self.engine.slot_count(kind), &slots);
    }

    /// A key to list an ID under: the one that the edit gave it, unless that is taken.
    fn claim_key(&mut self, registry: &'a str, own_key: Option<&str>) -> String {
        let wanted = own_key.filter(|key| self.target.get(registry, key).is_none());
        let keys = self.registry_keys.entry(registry).or_insert_with(|| RegistryKeys {
            next: next_key(self.target, registry),
            given: FxHashSet::default(),
        });
        keys.claim(wanted)
    }
}

/// What a [`Conflict`] calls the slots of an object.
fn slots_phrase(kind: AiKind) -> &'static str {
    match kind {
        AiKind::TaskForce => "its members",
        AiKind::Script | AiKind::Team | AiKind::AiTrigger | AiKind::Tag => "its lines",
    }
}

fn as_text(lines: &[Vec<u8>]) -> String {
    let decoded: Vec<_> = lines.iter().map(|line| decode(line)).collect();
    decoded.join("\n")
}
