//! The effective values in which two replays differ.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{COLORS, Object, Rules, SIDES, Source};
use crate::engine::{Key, Kind};
use crate::model::game::{LayerSet, Loc};

#[derive(Clone, Debug)]
pub struct Difference {
    /// `None` for `[Sides]` and `[Colors]`.
    pub kind: Option<Kind>,
    pub section: Arc<str>,
    pub key: Arc<str>,
    /// `None` where the type does not exist, or its default is not known.
    pub values: [Option<String>; 2],
    /// No line says so: a file resets the key by leaving it out, or it follows another key.
    pub is_implied: bool,
}

fn differing_keys(pair: [Option<&Object>; 2]) -> Vec<&'static Key> {
    let settings = pair.into_iter().flatten().flat_map(Object::log);
    let mut keys: Vec<_> = match pair {
        [Some(a), Some(b)] => {
            let shared = a
                .log()
                .iter()
                .zip(b.log())
                .take_while(|(a, b)| a.key == b.key && a.value == b.value)
                .count();
            let later =
                a.log()[shared..].iter().chain(&b.log()[shared..]).map(|setting| setting.key);
            let follower = |key: &Key| {
                Key::find(a.kind, "SortCameoAsBaseDefense").filter(|_| key.name == "IsBaseDefense")
            };
            later
                .flat_map(|key| [Some(key), follower(key)])
                .flatten()
                .filter(|key| a.value(key) != b.value(key))
                .collect()
        }
        _ => settings
            .filter(|setting| matches!(setting.source, Source::Line(_)))
            .map(|setting| setting.key)
            .collect(),
    };
    keys.sort_by_key(|key| (key.name, key.order));
    keys.dedup();
    keys
}

/// The keys in which two objects of one kind differ.
pub fn changed_keys(old: &Object, new: &Object) -> Vec<&'static Key> {
    differing_keys([Some(old), Some(new)])
}

pub fn differences(left: &Rules, right: &Rules) -> Vec<Difference> {
    let both = [left, right];
    let only_right = right.objects().filter(|object| left.find(object.kind, &object.id).is_none());
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for object in left.objects().chain(only_right) {
        let pair = both.map(|rules| rules.find(object.kind, &object.id));
        for key in differing_keys(pair)
            .into_iter()
            .filter(|key| seen.insert((object.id.clone(), key.name)))
        {
            let latest = pair
                .into_iter()
                .filter_map(|object| object?.setting(key))
                .max_by_key(|setting| setting.source.loc().layer);
            found.push(Difference {
                kind: Some(object.kind),
                section: object.id.clone(),
                key: key.name.into(),
                values: [0, 1].map(|side| both[side].spelled(pair[side]?, key)),
                is_implied: !latest
                    .is_some_and(|setting| matches!(setting.source, Source::Line(_))),
            });
        }
    }
    found.sort_by_key(|difference| difference.kind);

    let mut seen = FxHashSet::default();
    let mut add_list_entry = |section: &'static str, key: &str, values: [Option<String>; 2]| {
        if values[0] != values[1] && seen.insert((section, key.to_ascii_lowercase())) {
            found.push(Difference {
                kind: None,
                section: section.into(),
                key: key.into(),
                values,
                is_implied: false,
            });
        }
    };
    for side in both.into_iter().flat_map(|rules| rules.of_kind(Kind::Side)) {
        let list = |rules: &Rules| {
            Some(
                rules.spelled_side_list(rules.side_list(rules.find(Kind::Side, &side.id)?.handle)?),
            )
        };
        add_list_entry(SIDES, &side.id, both.map(list));
    }
    let layers = both.into_iter().flat_map(|rules| rules.game.layers(LayerSet::RULES));
    for entry in layers.flat_map(|layer| layer.document.entries(COLORS)) {
        let text =
            |rules: &Rules, loc: Loc| rules.game.entry(loc).map(|entry| entry.value.to_owned());
        add_list_entry(COLORS, entry.key, both.map(|rules| text(rules, rules.color(entry.key)?)));
    }
    found
}
