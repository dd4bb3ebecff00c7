//! The keys of the rules files.

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::quirks::{Quirks, Restriction};
use super::table::{rows, variant};
use super::{Kind, KnownKey, Release, Releases, Unit, Value, ValueType};

const KEYS: &str = include_str!("../../assets/schema/rules-keys.tsv");
const HELP: &str = include_str!("../../assets/schema/rules-help.tsv");

/// One key of the rules, as an engine reads it for some kinds of section.
#[derive(Debug)]
pub struct Key {
    /// The only spelling that is read.
    pub name: &'static str,
    /// How its text is read.
    pub value_type: ValueType,
    /// What it holds until a file sets it.
    pub default: Value,
    /// The default as our table spells it, which may be empty.
    pub default_text: &'static str,
    /// The engine reads a section's keys in this order.
    pub order: usize,
    /// What it does, in our words.
    pub help: Option<&'static str>,
    /// What the number in its line counts, where we know.
    pub unit: Option<Unit>,
    /// Whether some objects have another default than `default`: see [`Quirks::own_defaults`].
    pub has_own_defaults: bool,
    /// What is special about reading it.
    pub restriction: Option<Restriction>,
    kinds: KindSet,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Key {
    /// Whether sections of this kind read it.
    pub fn applies_to(&self, kind: Kind) -> bool {
        self.kinds.overlaps(KindSet::of(&[kind]))
    }

    /// Whether it is the key that one of our constants stands for.
    pub fn is(&self, known: impl Into<KnownKey>) -> bool {
        let known = known.into();
        self.name == known.name && self.kinds.overlaps(KindSet::of(known.kinds))
    }

    /// A value in INI spelling. `None` if it is not known.
    pub fn spell(&self, value: &Value) -> Option<String> {
        self.value_type.spell(value)
    }
}

/// One bit for each kind.
#[derive(Clone, Copy, Debug)]
struct KindSet(u64);

impl KindSet {
    fn of(kinds: &[Kind]) -> KindSet {
        let mut bits = 0;
        for &kind in kinds {
            bits |= 1 << kind as u64;
        }
        KindSet(bits)
    }

    /// Reads a table's list of kinds and groups of kinds.
    fn parse(list: &str) -> KindSet {
        let mut bits = 0;
        for name in list.split(',') {
            let kinds = match name {
                "*" => KindSet(u64::MAX),
                "Techno" => KindSet::of(&Kind::TECHNOS),
                "Object" => KindSet::of(&Kind::OBJECTS),
                _ => KindSet::of(&[variant(name)]),
            };
            bits |= kinds.0;
        }
        KindSet(bits)
    }

    fn overlaps(self, other: KindSet) -> bool {
        self.0 & other.0 != 0
    }
}

/// An engine's rules keys.
pub(super) struct KeyTable {
    keys: Vec<Key>,
    /// Positions in `keys`. Kinds can have different keys of one spelling.
    by_name: FxHashMap<&'static str, SmallVec<[usize; 2]>>,
}

impl KeyTable {
    pub(super) fn read(release: Release, quirks: &Quirks) -> KeyTable {
        let mut keys = Vec::new();
        for [name, kinds, type_name, default_text, since, until] in rows(KEYS) {
            if !Releases::from_table(since, until).contains(release) {
                continue;
            }
            let value_type = ValueType::from_table(type_name);
            keys.push(Key {
                name,
                default: default_value(&value_type, default_text),
                value_type,
                default_text,
                order: keys.len(),
                help: None,
                unit: None,
                has_own_defaults: false,
                restriction: None,
                kinds: KindSet::parse(kinds),
            });
        }
        let by_name = FxHashMap::with_capacity_and_hasher(keys.len(), FxBuildHasher);
        let mut table = KeyTable { keys, by_name };
        for key in &table.keys {
            table.by_name.entry(key.name).or_default().push(key.order);
        }
        for [name, kinds, unit, help] in rows(HELP) {
            let unit = if unit.is_empty() { None } else { Some(variant(unit)) };
            table.update(name, KindSet::parse(kinds), |key| {
                key.help = Some(help);
                key.unit = unit;
            });
        }
        for own in quirks.own_defaults {
            table.update(own.key.name, KindSet::of(&[own.kind]), |key| key.has_own_defaults = true);
        }
        for rule in quirks.key_rules {
            let kinds = KindSet::of(rule.key.kinds);
            table.update(rule.key.name, kinds, |key| key.restriction = Some(rule.restriction));
        }
        table
    }

    /// Changes the keys of a name that any of `kinds` reads.
    fn update(&mut self, name: &str, kinds: KindSet, change: impl Fn(&mut Key)) {
        for &position in self.by_name.get(name).into_iter().flatten() {
            let key = &mut self.keys[position];
            if key.kinds.overlaps(kinds) {
                change(key);
            }
        }
    }

    pub(super) fn all(&self) -> &[Key] {
        &self.keys
    }

    pub(super) fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Key> + use<'a> {
        self.by_name.get(name).into_iter().flatten().map(|&position| &self.keys[position])
    }
}

/// An empty default is no reference, an empty list or text, or else not known.
fn default_value(value_type: &ValueType, text: &str) -> Value {
    match (value_type, text) {
        (ValueType::Ref(_), "") => Value::Ref(None),
        (ValueType::Int | ValueType::Word(_) | ValueType::ColorScheme, "") => Value::Unknown,
        _ => value_type.read(text).map_or(Value::Unknown, |reading| reading.value),
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn no_kind_has_a_key_twice() {
        for engine in Release::iter().map(Release::engine) {
            for kind in Kind::iter() {
                for key in engine.keys_of(kind) {
                    assert_eq!(engine.key(kind, key.name), Some(key), "{kind:?}");
                }
            }
        }
    }

    #[test]
    fn every_help_row_names_a_key() {
        for [name, ..] in rows::<3>(HELP) {
            let mut keys = Release::iter().flat_map(|release| release.engine().keys_named(name));
            assert!(keys.any(|key| key.help.is_some()), "{name}");
        }
    }
}
