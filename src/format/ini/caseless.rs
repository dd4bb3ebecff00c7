//! A map whose keys match in any ASCII letter case, as the engine's IDs do.

use std::hash::Hasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// Values by name, in any letter case. They lie in the order in which they were stored, so a walk
/// through a file meets them in order too.
#[derive(Clone, Debug)]
pub struct CaselessMap<V> {
    entries: Vec<NamedValue<V>>,
    /// Positions in `entries`, by the hash of the name.
    positions: HashTable<u32>,
}

#[derive(Clone, Debug)]
struct NamedValue<V> {
    name: Arc<str>,
    value: V,
}

impl<V> Default for CaselessMap<V> {
    fn default() -> Self {
        CaselessMap { entries: Vec::new(), positions: HashTable::new() }
    }
}

/// The same for every letter case of a name.
pub fn caseless_hash(name: &str) -> u64 {
    // Setting the case bit of every byte folds letters, and merely blurs the rest.
    const CASE_BITS: u64 = u64::from_le_bytes([0x20; 8]);
    let mut hasher = FxHasher::default();
    let (words, rest) = name.as_bytes().as_chunks();
    for &word in words {
        hasher.write_u64(u64::from_le_bytes(word) | CASE_BITS);
    }
    let mut last_word = 0;
    for &byte in rest {
        last_word = (last_word << 8) | u64::from(byte);
    }
    hasher.write_u64(last_word | CASE_BITS);
    hasher.finish()
}

/// Most names come in the spelling that is stored.
fn is_same(a: &str, b: &str) -> bool {
    a == b || a.eq_ignore_ascii_case(b)
}

impl<V> CaselessMap<V> {
    /// An empty map with room for so many names.
    pub fn with_capacity(count: usize) -> Self {
        CaselessMap {
            entries: Vec::with_capacity(count),
            positions: HashTable::with_capacity(count),
        }
    }

    /// The value under any spelling of `name`.
    pub fn get(&self, name: &str) -> Option<&V> {
        let is_wanted = |&position: &u32| is_same(&self.entries[position as usize].name, name);
        let position = *self.positions.find(caseless_hash(name), is_wanted)?;
        Some(&self.entries[position as usize].value)
    }

    /// Whether it has any spelling of `name`.
    pub fn contains(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The value under `name`; the first one stored stays.
    pub fn get_or_insert(&mut self, name: impl Into<Arc<str>> + AsRef<str>, value: V) -> &mut V {
        let wanted = name.as_ref();
        let name_at = |position: u32| &*self.entries[position as usize].name;
        let found = self.positions.entry(
            caseless_hash(wanted),
            |&position| is_same(name_at(position), wanted),
            |&position| caseless_hash(name_at(position)),
        );
        let next_position = self.entries.len() as u32;
        let position = *found.or_insert(next_position).get();
        if position == next_position {
            self.entries.push(NamedValue { name: name.into(), value });
        }
        &mut self.entries[position as usize].value
    }
}

impl<K: Into<Arc<str>> + AsRef<str>, V> FromIterator<(K, V)> for CaselessMap<V> {
    fn from_iter<T: IntoIterator<Item = (K, V)>>(pairs: T) -> Self {
        let pairs = pairs.into_iter();
        let (at_least, _) = pairs.size_hint();
        let mut map = CaselessMap::with_capacity(at_least);
        for (name, value) in pairs {
            map.get_or_insert(name, value);
        }
        map
    }
}
