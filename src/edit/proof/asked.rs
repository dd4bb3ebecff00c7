//! What a change means to alter. Any other difference is a side effect.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Fates;
use crate::engine::{AiKind, Kind};
use crate::format::ini::{CaselessMap, Document, Section};
use crate::model::game::{Game, LayerList};

/// What an edit says of itself, beyond the keys that it writes.
#[derive(Clone, Default)]
pub(in crate::edit) struct Declared {
    pub fates: Arc<Fates>,
    /// Keys that are written only so that their values stay.
    pub companions: BTreeSet<&'static str>,
    /// The layers that get a whole new text, which is not to be touched.
    pub replaced_layers: LayerList,
    /// Whether it means to change no value at all, whatever it writes.
    pub keeps_all_values: bool,
}

impl Declared {
    /// The keys whose lines differ in the files that the modder edits.
    pub(super) fn asked_keys(&self, before: &Game, after: &Game) -> Keys {
        let mut keys = Keys::default();
        if self.keeps_all_values {
            return keys;
        }
        for new in after.slots() {
            if let Some(old) = before.slot(new.id) {
                keys.add_differences(&old.source, &new.source);
            }
        }
        keys
    }

    /// The other keys that differ once the client has followed `BasedOn` and `BaseSection`.
    pub(super) fn inherited_keys(&self, before: &Game, after: &Game, asked: &Keys) -> Keys {
        let mut keys = Keys::default();
        if self.keeps_all_values {
            return keys;
        }
        for new in after.slots().filter(|layer| layer.is_assembled()) {
            if let Some(old) = before.slot(new.id) {
                keys.add_differences(&old.document, &new.document);
            }
        }
        for (section, own) in &mut keys.by_section {
            own.retain(|key| !asked.has(section, key) && !self.companions.contains(key.as_str()));
        }
        keys.by_section.retain(|_, own| !own.is_empty());
        keys
    }
}

/// Keys by section.
#[derive(Default)]
pub(in crate::edit) struct Keys {
    by_section: BTreeMap<String, BTreeSet<String>>,
    /// The IDs that are new to a registry. Their whole sections come to count.
    listed: CaselessMap<()>,
}

impl Keys {
    /// Whether the change alters a key, or brings its whole section into play.
    pub(crate) fn has(&self, section: &str, key: &str) -> bool {
        self.of(section).is_some_and(|keys| keys.contains(key)) || self.listed.contains(section)
    }

    /// The keys of a section whose lines differ.
    pub(crate) fn of(&self, section: &str) -> Option<&BTreeSet<String>> {
        self.by_section.get(section)
    }

    pub(crate) fn sections(&self) -> impl ExactSizeIterator<Item = &str> {
        self.by_section.keys().map(String::as_str)
    }

    fn add_differences(&mut self, old: &Arc<Document>, new: &Arc<Document>) {
        if Arc::ptr_eq(old, new) {
            return;
        }
        for section in new.sections() {
            let was = old.written_section(section.name());
            if !was.is_some_and(|was| was.has_same_text(section)) {
                self.add_lacking(section, was);
                self.add_listed(section, was);
                if let Some(was) = was {
                    self.add_lacking(was, Some(section));
                }
            }
        }
        for section in old.sections() {
            if new.written_section(section.name()).is_none() {
                self.add_lacking(section, None);
            }
        }
    }

    /// The keys of `section` to which `other` gives another value, or none.
    fn add_lacking(&mut self, section: Section<'_>, other: Option<Section<'_>>) {
        for entry in section.entries() {
            if other.and_then(|other| other.value(entry.key)) != Some(entry.value) {
                self.by_section.entry(section.name().into()).or_default().insert(entry.key.into());
            }
        }
    }

    fn add_listed(&mut self, section: Section<'_>, was: Option<Section<'_>>) {
        let name = section.name();
        if AiKind::of_id_list(name).is_none() && Kind::of_registry(name).is_none() {
            return;
        }
        let old_entries = was.into_iter().flat_map(Section::entries);
        let old_ids: BTreeSet<&str> = old_entries.map(|entry| entry.value).collect();
        for entry in section.entries().filter(|entry| !old_ids.contains(entry.value)) {
            self.listed.get_or_insert(entry.value, ());
        }
    }
}
