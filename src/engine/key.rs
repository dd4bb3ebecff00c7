//! The keys of the rules and of the art.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::quirks::{Quirks, Restriction};
use super::table::{rows, variant};
use super::{Kind, KnownKey, Release, Releases, Unit, Value, ValueType};

const RULES_KEYS: &str = include_str!("../../assets/schema/rules-keys.tsv");
const RULES_HELP: &str = include_str!("../../assets/schema/rules-help.tsv");
const ART_KEYS: &str = include_str!("../../assets/schema/art-keys.tsv");
const ART_HELP: &str = include_str!("../../assets/schema/art-help.tsv");

/// The files in which a key is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyHome {
    /// Any rules layer.
    Rules,
    /// ART.INI and ARTFS.INI.
    Art,
}

/// The section of the art from which a key is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum ArtSection {
    /// The one that the type's `Image` names, or else its ID.
    Image,
    /// The one of its ID, even if it has an `Image`.
    Id,
    /// The one that an infantry type's `Sequence` names.
    Sequence,
}

/// One key of the rules or the art, as an engine reads it for some kinds of section.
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
    /// `None` for a key of the rules.
    pub art_section: Option<ArtSection>,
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
        self.name == known.name
            && self.home() == known.home
            && self.kinds.overlaps(KindSet::of(known.kinds))
    }

    /// The files in which it is read.
    #[inline]
    pub fn home(&self) -> KeyHome {
        if self.art_section.is_some() { KeyHome::Art } else { KeyHome::Rules }
    }

    /// Whether its value names types, by its type or although that is a mere text.
    pub fn may_name_types(&self) -> bool {
        self.value_type == ValueType::Text || !self.value_type.targets().is_empty()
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
    /// A sequence is of no kind.
    const SEQUENCES: KindSet = KindSet(1 << 63);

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
                "" => KindSet::SEQUENCES,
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

/// An engine's keys of the rules, or those of the art.
#[derive(Default)]
pub(super) struct KeyTable {
    keys: Vec<Key>,
    /// Positions in `keys`. Kinds can have different keys of one spelling.
    by_name: FxHashMap<&'static str, SmallVec<[usize; 2]>>,
}

impl KeyTable {
    pub(super) fn of_rules(release: Release, quirks: &Quirks) -> KeyTable {
        let mut table = KeyTable::default();
        for [name, kinds, type_name, default_text, since, until] in rows(RULES_KEYS) {
            if Releases::from_table(since, until).contains(release) {
                table.add(name, kinds, type_name, default_text);
            }
        }
        table.add_help(RULES_HELP);
        for own in quirks.own_defaults {
            table.update(own.key.name, KindSet::of(&[own.kind]), |key| key.has_own_defaults = true);
        }
        for rule in quirks.key_rules {
            let kinds = KindSet::of(rule.key.kinds);
            table.update(rule.key.name, kinds, |key| key.restriction = Some(rule.restriction));
        }
        table
    }

    pub(super) fn of_art(release: Release) -> KeyTable {
        let mut table = KeyTable::default();
        for [name, kinds, type_name, default_text, section, since, until] in rows(ART_KEYS) {
            if Releases::from_table(since, until).contains(release) {
                table.add(name, kinds, type_name, default_text).art_section =
                    Some(variant(section));
            }
        }
        table.add_help(ART_HELP);
        table
    }

    fn add(
        &mut self,
        name: &'static str,
        kinds: &str,
        type_name: &str,
        default_text: &'static str,
    ) -> &mut Key {
        let value_type = ValueType::from_table(type_name);
        let order = self.keys.len();
        self.by_name.entry(name).or_default().push(order);
        self.keys.push_mut(Key {
            name,
            default: default_value(&value_type, default_text),
            value_type,
            default_text,
            order,
            help: None,
            unit: None,
            has_own_defaults: false,
            restriction: None,
            art_section: None,
            kinds: KindSet::parse(kinds),
        })
    }

    fn add_help(&mut self, table: &'static str) {
        for [name, kinds, unit, help] in rows(table) {
            let unit = if unit.is_empty() { None } else { Some(variant(unit)) };
            self.update(name, KindSet::parse(kinds), |key| {
                key.help = Some(help);
                key.unit = unit;
            });
        }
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
        (ValueType::Ref(_) | ValueType::Lookup(_), "") => Value::Ref(None),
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
        for [name, ..] in rows::<3>(ART_HELP) {
            assert!(
                Release::V0_2_0.engine().art_keys_named(name).any(|key| key.help.is_some()),
                "{name}"
            );
        }
        for [name, ..] in rows::<3>(RULES_HELP) {
            let mut keys = Release::iter().flat_map(|release| release.engine().keys_named(name));
            assert!(keys.any(|key| key.help.is_some()), "{name}");
        }
    }
}
