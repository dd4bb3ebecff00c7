//! Which keys name types, and which IDs the engine names itself.

use rustc_hash::FxHashMap;
use strum::EnumString;

use super::key::KeyTable;
use super::table::{rows, variant};
use super::{AiKind, Key, Kind, ObjectKind};
use super::{KeyHome, MediaKind, ValueType};

/// The lists in which a name or a position is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    /// The list of one kind.
    One(ObjectKind),
    /// Infantry, vehicles and aircraft.
    Units,
    /// Units and buildings.
    Technos,
    /// Whatever reads the section of that name.
    Sections,
}

impl Among {
    /// The types of one kind.
    pub const fn types(kind: Kind) -> Among {
        Among::One(ObjectKind::Type(kind))
    }

    /// The sounds, the music tracks or the movies.
    pub const fn media(kind: MediaKind) -> Among {
        Among::One(ObjectKind::Media(kind))
    }

    /// The AI objects of one kind.
    pub const fn ai(kind: AiKind) -> Among {
        Among::One(ObjectKind::Ai(kind))
    }
}

/// A key whose value names one or more types or sounds.
#[derive(Clone, Copy, Debug)]
pub struct NamingKey {
    /// Where the names are looked up.
    pub among: Among,
    /// Whether commas separate several.
    pub is_list: bool,
}

impl NamingKey {
    fn of(key: &Key) -> Option<NamingKey> {
        if key.value_type.names_sounds() {
            let among = Among::media(MediaKind::Sound);
            return Some(NamingKey { among, is_list: key.value_type == ValueType::Sounds });
        }
        let among = match key.value_type.targets() {
            [] => return None,
            [only] => Among::types(*only),
            _ => Among::Units,
        };
        Some(NamingKey { among, is_list: key.value_type.is_list_of_names() })
    }
}

/// An engine's naming keys, by their spelling.
#[derive(Default)]
pub(super) struct NamingKeys {
    rules: FxHashMap<&'static str, NamingKey>,
    art: FxHashMap<&'static str, NamingKey>,
}

impl NamingKeys {
    /// Those of the key tables, and the few whose type does not tell that they name one.
    pub(super) fn read(rules_keys: &KeyTable, art_keys: &KeyTable) -> NamingKeys {
        let mut all = NamingKeys::default();
        for [name, kind] in rows(include_str!("../../assets/schema/naming-keys.tsv")) {
            let among = if kind == "Techno" { Among::Technos } else { Among::types(variant(kind)) };
            all.rules.insert(name, NamingKey { among, is_list: false });
        }
        for key in rules_keys.all().iter().chain(art_keys.all()) {
            let keys = match key.home() {
                KeyHome::Rules => &mut all.rules,
                KeyHome::Art => &mut all.art,
            };
            if let Some(naming) = NamingKey::of(key) {
                keys.entry(key.name).or_insert(naming).is_list |= naming.is_list;
            }
        }
        all
    }

    pub(super) fn find(&self, home: KeyHome, name: &str) -> Option<NamingKey> {
        match home {
            KeyHome::Rules => self.rules.get(name).copied(),
            KeyHome::Art => self.art.get(name).copied(),
        }
    }
}

/// The feature for which the engine looks a type up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Feature {
    /// Any game.
    Always,
    /// The drop pod superweapon.
    DropPods,
    /// The generator of random maps.
    RandomMaps,
}

/// A type that the engine looks up by its ID.
#[derive(Debug)]
pub struct NeededType {
    /// The list in which it is looked up.
    pub kind: Kind,
    /// The ID that is built into the engine.
    pub id: &'static str,
    /// Rules without this feature do not need it.
    pub feature: Feature,
    /// "to deliver reinforcements"
    pub purpose: &'static str,
}

pub(super) fn needed_types() -> Vec<NeededType> {
    let mut all = Vec::new();
    for [kind, feature, purpose, ids] in rows(include_str!("../../assets/schema/engine-ids.tsv")) {
        let kind = variant(kind);
        let feature = variant(feature);
        for id in ids.split(',') {
            all.push(NeededType { kind, id, feature, purpose });
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::quirks::Quirks;

    #[test]
    fn keys_of_one_spelling_name_the_same_kind() {
        let keys = KeyTable::of_rules(crate::engine::Release::default(), &Quirks::STANDARD);
        let naming_keys = NamingKeys::read(&keys, &KeyTable::default());
        for key in keys.all() {
            if let Some(naming) = NamingKey::of(key) {
                assert_eq!(naming_keys.rules[key.name].among, naming.among, "{}", key.name);
            }
        }
    }
}
