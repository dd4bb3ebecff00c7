//! A map whose keys match in any ASCII letter case, as the engine's IDs do.

use std::hash::Hasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// The entries lie in the order in which they were stored, so a walk through a file meets them in order too.
#[derive(Clone, Debug)]
pub struct CaselessMap<V> {
    entries: Vec<(Arc<str>, V)>,
    positions: HashTable<u32>,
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
    hasher.write_u64(rest.iter().fold(0, |word, &byte| (word << 8) | u64::from(byte)) | CASE_BITS);
    hasher.finish()
}

/// Most names come in the spelling that is stored.
fn is_same(a: &str, b: &str) -> bool {
    a == b || a.eq_ignore_ascii_case(b)
}

impl<V> CaselessMap<V> {
    pub fn with_capacity(count: usize) -> Self {
        CaselessMap {
            entries: Vec::with_capacity(count),
            positions: HashTable::with_capacity(count),
        }
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        let position = self
            .positions
            .find(caseless_hash(name), |&at| is_same(&self.entries[at as usize].0, name))?;
        Some(&self.entries[*position as usize].1)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The value under `name`; the first one stored stays.
    pub fn get_or_insert(&mut self, name: impl Into<Arc<str>> + AsRef<str>, value: V) -> &mut V {
        let text = name.as_ref();
        let key = |at: &u32| &*self.entries[*at as usize].0;
        let found = self.positions.entry(
            caseless_hash(text),
            |at| is_same(key(at), text),
            |at| caseless_hash(key(at)),
        );
        let position = *found.or_insert(self.entries.len() as u32).get() as usize;
        if position == self.entries.len() {
            self.entries.push((name.into(), value));
        }
        &mut self.entries[position].1
    }
}

impl<K: Into<Arc<str>> + AsRef<str>, V> FromIterator<(K, V)> for CaselessMap<V> {
    fn from_iter<T: IntoIterator<Item = (K, V)>>(pairs: T) -> Self {
        let pairs = pairs.into_iter();
        let mut map = CaselessMap::with_capacity(pairs.size_hint().0);
        for (name, value) in pairs {
            map.get_or_insert(name, value);
        }
        map
    }
}
