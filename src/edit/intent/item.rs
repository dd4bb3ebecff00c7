//! A section as the items that two people can change without getting in each other's way.

use crate::engine::{AiKind, Engine, Kind};
use crate::format::ini::{Document, LineNumber};

/// What can change independently of everything else in its section.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum SectionItem {
    /// A key. Its content is its value.
    Key(String),
    /// An ID in a registry. Its content is its key, which means nothing.
    Listed(String),
    /// All lines of a script, or all members of a task force. Its content has one on each line.
    Slots(AiKind),
}

/// An item as one document has it.
pub(super) struct WrittenItem {
    pub item: SectionItem,
    pub content: String,
    /// For slots, the line of the first.
    pub line: LineNumber,
}

/// Whether a section's values are IDs and its keys mean nothing.
pub(super) fn lists_ids(section: &str) -> bool {
    AiKind::of_id_list(section).is_some() || Kind::of_registry(section).is_some()
}

/// A section's items in order, with its slots last. `listed_as` is the AI registry that lists it.
pub(super) fn written_items(
    engine: &Engine,
    document: &Document,
    section: &str,
    listed_as: Option<AiKind>,
) -> Vec<WrittenItem> {
    let is_registry = lists_ids(section);
    let mut items = Vec::new();
    let mut slots = Vec::new();
    for entry in document.entries(section) {
        if let Some(kind) = listed_as
            && let Some(slot) = engine.slot(kind, entry.key)
        {
            slots.push((slot, entry));
        } else if is_registry {
            let item = SectionItem::Listed(entry.value.into());
            items.push(WrittenItem { item, content: entry.key.into(), line: entry.line });
        } else {
            let item = SectionItem::Key(entry.key.into());
            items.push(WrittenItem { item, content: entry.value.into(), line: entry.line });
        }
    }
    slots.sort_unstable_by_key(|(slot, _)| *slot);
    if let Some(kind) = listed_as
        && let Some((_, first)) = slots.first()
    {
        let values: Vec<&str> = slots.iter().map(|(_, entry)| entry.value).collect();
        let item = SectionItem::Slots(kind);
        items.push(WrittenItem { item, content: values.join("\n"), line: first.line });
    }
    items
}
