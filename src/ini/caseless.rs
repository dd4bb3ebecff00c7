//! A map whose keys match in any ASCII letter case, as the engine's IDs do.

use std::sync::Arc;

use hashbrown::HashTable;

#[derive(Clone, Debug)]
pub struct CaselessMap<V>(HashTable<(Arc<str>, V)>);

impl<V> Default for CaselessMap<V> {
    fn default() -> Self {
        CaselessMap(HashTable::new())
    }
}

fn hash(name: &str) -> u64 {
    use std::hash::Hasher;
    let mut hasher = rustc_hash::FxHasher::default();
    for chunk in name.as_bytes().chunks(8) {
        // Setting the case bit of every byte folds letters, and merely blurs the rest.
        hasher.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte | 0x20)));
    }
    hasher.finish()
}

impl<V> CaselessMap<V> {
    pub fn get(&self, name: &str) -> Option<&V> {
        self.0.find(hash(name), |(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The value under `name`; the first one stored stays.
    pub fn get_or_insert(&mut self, name: impl Into<Arc<str>> + AsRef<str>, value: V) -> &mut V {
        let text = name.as_ref();
        let entry = self.0.entry(hash(text), |(key, _)| key.eq_ignore_ascii_case(text), |(key, _)| hash(key));
        &mut entry.or_insert_with(|| (name.into(), value)).into_mut().1
    }
}

impl<K: Into<Arc<str>> + AsRef<str>, V> FromIterator<(K, V)> for CaselessMap<V> {
    fn from_iter<T: IntoIterator<Item = (K, V)>>(pairs: T) -> Self {
        let mut map = CaselessMap::default();
        for (name, value) in pairs {
            map.get_or_insert(name, value);
        }
        map
    }
}
