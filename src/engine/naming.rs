//! Which keys name types, and which IDs the engine names itself.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use strum::EnumString;

use super::{AiKind, Key, Kind, ObjectKind, rows};

/// The lists in which a name or a position is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    One(ObjectKind),
    /// Infantry, vehicles and aircraft.
    Units,
    /// Units and buildings.
    Technos,
    /// Whatever reads the section of that name.
    Sections,
}

impl Among {
    pub const fn types(kind: Kind) -> Among {
        Among::One(ObjectKind::Type(kind))
    }

    pub const fn ai(kind: AiKind) -> Among {
        Among::One(ObjectKind::Ai(kind))
    }
}

/// The files in which a key is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum KeyHome {
    Rules,
    Art,
}

/// A key whose value names one or more types.
#[derive(Clone, Copy, Debug)]
pub struct NamingKey {
    pub among: Among,
    pub is_list: bool,
}

type NamingKeys = FxHashMap<&'static str, NamingKey>;

fn from_table(home: KeyHome) -> NamingKeys {
    let mut keys = NamingKeys::default();
    for [name, own_home, kind] in rows(include_str!("../../assets/schema/naming-keys.tsv")) {
        let among = match kind {
            "Techno" => Among::Technos,
            _ => Among::types(kind.parse().expect("the table names only known kinds")),
        };
        if own_home.parse() == Ok(home) {
            keys.insert(name, NamingKey { among, is_list: false });
        }
    }
    keys
}

fn of_rules_key(key: &Key) -> Option<NamingKey> {
    let among = match key.value_type.targets() {
        [] => return None,
        [only] => Among::types(*only),
        _ => Among::Units,
    };
    Some(NamingKey { among, is_list: key.value_type.is_list_of_names() })
}

static RULES_KEYS: LazyLock<NamingKeys> = LazyLock::new(|| {
    let mut keys = from_table(KeyHome::Rules);
    for key in Key::all() {
        if let Some(naming) = of_rules_key(key) {
            keys.entry(key.name).or_insert(naming).is_list |= naming.is_list;
        }
    }
    keys
});

static ART_KEYS: LazyLock<NamingKeys> = LazyLock::new(|| from_table(KeyHome::Art));

impl NamingKey {
    /// A key's spelling alone says what it names, whichever section it stands in.
    pub fn find(home: KeyHome, name: &str) -> Option<NamingKey> {
        match home {
            KeyHome::Rules => RULES_KEYS.get(name).copied(),
            KeyHome::Art => ART_KEYS.get(name).copied(),
        }
    }
}

/// The feature for which the engine looks a type up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Feature {
    Always,
    DropPods,
    RandomMaps,
}

/// A type that the engine looks up by its ID.
#[derive(Debug)]
pub struct EngineId {
    pub kind: Kind,
    pub id: &'static str,
    pub feature: Feature,
    /// "to deliver reinforcements"
    pub purpose: &'static str,
}

pub fn engine_ids() -> &'static [EngineId] {
    static IDS: LazyLock<Vec<EngineId>> = LazyLock::new(|| {
        let table = include_str!("../../assets/schema/engine-ids.tsv");
        let mut all = Vec::new();
        for [kind, feature, purpose, ids] in rows(table) {
            let kind = kind.parse().expect("the table names only known kinds");
            let feature = feature.parse().expect("the table names only known features");
            for id in ids.split(',') {
                all.push(EngineId { kind, id, feature, purpose });
            }
        }
        all
    });
    &IDS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_of_one_spelling_name_the_same_kind() {
        for key in Key::all() {
            if let Some(naming) = of_rules_key(key) {
                assert_eq!(RULES_KEYS[key.name].among, naming.among, "{}", key.name);
            }
        }
    }
}
