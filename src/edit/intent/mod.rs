//! What an edit meant, key by key, so that it can be replayed on a file that changed under it.

mod item;
mod replay;

use item::{SectionItem, WrittenItem, written_items};
pub use replay::{Conflict, Keep};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{AiKind, Engine};
use crate::format::ini::{DIGEST, Document};

/// An object's section is remembered whole, so that it can be put back with its comments. Lists are
/// too long for that.
const MAX_REMEMBERED_ITEMS: usize = 200;

/// The difference between two texts of a file, in terms that hold for a third.
#[derive(Clone, Debug)]
pub struct Intent {
    engine: &'static Engine,
    sections: Vec<SectionIntent>,
}

/// What an edit did to one section.
#[derive(Clone, Debug)]
struct SectionIntent {
    name: String,
    old: SectionState,
    new: SectionState,
    /// The AI registry that lists the section.
    listed_as: Option<AiKind>,
    changes: Vec<ItemChange>,
}

/// A section before an edit, or after it.
#[derive(Clone, Debug)]
struct SectionState {
    exists: bool,
    /// Its own bytes, unless it is empty or too long to remember.
    lines: Option<Vec<Vec<u8>>>,
}

/// What an edit did to one item. A content of `None` means that the item is not there.
#[derive(Clone, Debug)]
struct ItemChange {
    item: SectionItem,
    old: Option<String>,
    new: Option<String>,
    /// The next item that both states have, which tells where this one stands.
    followed_by: Option<SectionItem>,
}

impl Intent {
    /// What turns `old` into `new`. The digest is left out: it follows from the rest.
    pub fn between(engine: &'static Engine, old: &Document, new: &Document) -> Intent {
        let kinds = listed_kinds(old, new);
        let removed =
            old.sections().filter(|section| new.written_section(section.name()).is_none());
        let mut sections = Vec::new();
        for section in new.sections().chain(removed) {
            let name = section.name();
            if name == DIGEST || has_same_text(old, new, name) {
                continue;
            }
            let listed_as = kinds.get(name).copied();
            let old_items = written_items(engine, old, name, listed_as);
            let new_items = written_items(engine, new, name, listed_as);
            let changes = item_changes(&old_items, &new_items);
            if changes.is_empty() {
                continue;
            }
            sections.push(SectionIntent {
                name: name.into(),
                old: SectionState::of(old, name, old_items.len()),
                new: SectionState::of(new, name, new_items.len()),
                listed_as,
                changes,
            });
        }
        Intent { engine, sections }
    }

    /// What undoes the edit.
    pub fn reversed(mut self) -> Intent {
        for section in &mut self.sections {
            std::mem::swap(&mut section.old, &mut section.new);
            for change in &mut section.changes {
                std::mem::swap(&mut change.old, &mut change.new);
            }
        }
        self
    }

    /// The name of each section that differs, with those of its named keys that do.
    pub fn changes(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
        self.sections.iter().map(|section| (section.name.as_str(), section.changed_keys()))
    }
}

impl SectionIntent {
    fn changed_keys(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().filter_map(|change| match &change.item {
            SectionItem::Key(key) => Some(key.as_str()),
            SectionItem::Listed(_) | SectionItem::Slots(_) => None,
        })
    }
}

impl SectionState {
    fn of(document: &Document, name: &str, item_count: usize) -> SectionState {
        let is_remembered = (1..=MAX_REMEMBERED_ITEMS).contains(&item_count);
        let lines = if is_remembered { Some(document.section_lines(name)) } else { None };
        SectionState { exists: document.section(name).is_some(), lines }
    }
}

/// For each ID that an AI registry of either text lists, the kind of that registry.
fn listed_kinds<'a>(old: &'a Document, new: &'a Document) -> FxHashMap<&'a str, AiKind> {
    let mut kinds = FxHashMap::default();
    for kind in AiKind::with_sections() {
        for entry in old.entries(kind.registry()).chain(new.entries(kind.registry())) {
            kinds.insert(entry.value, kind);
        }
    }
    kinds
}

fn has_same_text(old: &Document, new: &Document, section: &str) -> bool {
    match (old.section(section), new.section(section)) {
        (Some(old), Some(new)) => old.has_same_text(new),
        _ => false,
    }
}

fn contents_by_item(items: &[WrittenItem]) -> FxHashMap<&SectionItem, &String> {
    items.iter().map(|written| (&written.item, &written.content)).collect()
}

/// The items that were added or changed, in the new order, and then those that were removed.
fn item_changes(old_items: &[WrittenItem], new_items: &[WrittenItem]) -> Vec<ItemChange> {
    let old_contents = contents_by_item(old_items);
    let new_contents = contents_by_item(new_items);
    let mut changes = Vec::new();
    let mut seen = FxHashSet::default();
    for items in [new_items, old_items] {
        // Backwards, so that it is known what follows each item.
        let mut backwards = Vec::new();
        let mut followed_by = None::<&SectionItem>;
        for WrittenItem { item, .. } in items.iter().rev() {
            let old = old_contents.get(item).copied();
            let new = new_contents.get(item).copied();
            let is_in_both = old.is_some() && new.is_some();
            let is_only_renumbered = is_in_both && matches!(item, SectionItem::Listed(_));
            if old != new && !is_only_renumbered && seen.insert(item) {
                backwards.push(ItemChange {
                    item: item.clone(),
                    old: old.cloned(),
                    new: new.cloned(),
                    followed_by: followed_by.cloned(),
                });
            }
            if is_in_both {
                followed_by = Some(item);
            }
        }
        changes.extend(backwards.into_iter().rev());
    }
    changes
}
