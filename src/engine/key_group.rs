//! How the keys of a unit or a building are grouped for a person.

use std::sync::LazyLock;

use super::table::rows;

/// Keys that a modder thinks of together.
pub struct KeyGroup {
    /// What they are about.
    pub heading: &'static str,
    /// In the order in which they are shown.
    pub keys: Vec<&'static str>,
    /// So many of the first are worth showing even with their defaults.
    pub essential: usize,
}

/// In the order in which they are shown.
pub static KEY_GROUPS: LazyLock<Vec<KeyGroup>> = LazyLock::new(|| {
    let mut groups = Vec::new();
    for [heading, essential, others] in rows(include_str!("../../assets/schema/key-groups.tsv")) {
        let mut keys: Vec<&str> = essential.split_terminator(',').collect();
        let essential = keys.len();
        keys.extend(others.split(','));
        groups.push(KeyGroup { heading, keys, essential });
    }
    groups
});

#[test]
fn every_grouped_key_is_one_of_units_or_buildings() {
    let engine = super::Engine::standard();
    for name in KEY_GROUPS.iter().flat_map(|group| &group.keys) {
        assert!(
            super::Kind::TECHNOS.iter().any(|&kind| engine.key(kind, name).is_some()),
            "{name}"
        );
    }
}
