//! The keys of the rules files.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Kind, Value, ValueType, rows};

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    pub value_type: ValueType,
    pub default: Value,
    /// The default as our table spells it.
    pub default_text: &'static str,
    /// The engine reads a section's keys in this order.
    pub order: u16,
    kinds: u64,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

fn bits(kinds: &[Kind]) -> u64 {
    kinds.iter().fold(0, |set, &kind| set | 1 << kind as u64)
}

fn parse_kinds(list: &str) -> u64 {
    use Kind::{Overlay, Particle, ParticleSystem, Projectile, Smudge, Terrain, VoxelAnim};
    let of_name = |name: &str| match name {
        "Techno" => bits(&Kind::TECHNOS),
        "Object" => {
            bits(&Kind::TECHNOS)
                | bits(&[Projectile, Overlay, Particle, ParticleSystem, Smudge, Terrain, VoxelAnim])
        }
        _ => bits(&[name.parse().expect("the key table names only known kinds")]),
    };
    list.split(',').fold(0, |set, name| set | of_name(name))
}

static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let to_key = |([name, kinds, value_type, default_text], order): ([&'static str; 4], u16)| {
        let value_type =
            ValueType::parse(value_type).expect("the key table names only known types");
        let default = match (&value_type, default_text) {
            (ValueType::Ref(_), "") => Value::Ref(None),
            (ValueType::Int | ValueType::Word(_) | ValueType::ColorScheme, "") => Value::Unknown,
            _ => value_type.read(default_text).map_or(Value::Unknown, |reading| reading.value),
        };
        Key { name, value_type, default, default_text, order, kinds: parse_kinds(kinds) }
    };
    rows(include_str!("../../assets/schema/rules-keys.tsv")).zip(0..).map(to_key).collect()
});

static BY_NAME: LazyLock<FxHashMap<&str, SmallVec<[&Key; 2]>>> = LazyLock::new(|| {
    let mut by_name: FxHashMap<_, SmallVec<_>> =
        FxHashMap::with_capacity_and_hasher(KEYS.len(), Default::default());
    for key in KEYS.iter() {
        by_name.entry(key.name).or_default().push(key);
    }
    by_name
});

static HELP: LazyLock<FxHashMap<u16, &str>> = LazyLock::new(|| {
    let of_row = |[name, kinds, help]: [&'static str; 3]| {
        let kinds = if kinds == "*" { u64::MAX } else { parse_kinds(kinds) };
        Key::all_named(name)
            .filter(move |key| key.kinds & kinds != 0)
            .map(move |key| (key.order, help))
    };
    rows(include_str!("../../assets/schema/rules-help.tsv")).flat_map(of_row).collect()
});

impl Key {
    pub fn find(kind: Kind, name: &str) -> Option<&'static Key> {
        Key::all_named(name).find(|key| key.applies_to(kind))
    }

    /// The keys of this spelling, whichever kind reads them.
    pub fn all_named(name: &str) -> impl Iterator<Item = &'static Key> + use<> {
        BY_NAME.get(name).into_iter().flatten().copied()
    }

    pub(super) fn all() -> &'static [Key] {
        &KEYS
    }

    pub fn of(kind: Kind) -> impl Iterator<Item = &'static Key> {
        KEYS.iter().filter(move |key| key.applies_to(kind))
    }

    pub fn applies_to(&self, kind: Kind) -> bool {
        self.kinds & bits(&[kind]) != 0
    }

    pub fn help(&self) -> Option<&'static str> {
        HELP.get(&self.order).copied()
    }

    pub fn spell(&self, value: &Value) -> Option<String> {
        self.value_type.spell(value)
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn no_kind_has_a_key_twice() {
        for kind in Kind::iter() {
            assert!(Key::of(kind).all(|key| Key::find(kind, key.name) == Some(key)), "{kind:?}");
        }
    }

    #[test]
    fn every_help_row_names_a_key() {
        for [name, ..] in rows::<3>(include_str!("../../assets/schema/rules-help.tsv")) {
            assert!(Key::all_named(name).any(|key| key.help().is_some()), "{name}");
        }
    }
}
