//! The values in force in which two loads of the rules differ.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Object, Rules, Setting};
use crate::engine::KeyHome;
use crate::engine::{COLORS, Key, Kind, SIDES};
use crate::model::game::LayerSet;

/// One key that has two values.
#[derive(Clone, Debug)]
pub struct Difference {
    /// `None` for `[Sides]` and `[Colors]`.
    pub kind: Option<Kind>,
    /// The section that has the key.
    pub section: Arc<str>,
    /// The key.
    pub key: Arc<str>,
    /// Left and right. `None` where the type does not exist, or its default is not known.
    pub values: [Option<String>; 2],
    /// No line says so: a file resets the key by leaving it out, or it follows another key.
    pub is_implied: bool,
}

fn sorted(mut keys: Vec<&'static Key>) -> Vec<&'static Key> {
    keys.sort_by_key(|key| (key.name, key.order));
    keys.dedup();
    keys
}

/// The keys in which two objects of one kind differ.
pub fn changed_keys(old: &Object, new: &Object) -> Vec<&'static Key> {
    // Most of both logs comes from the same lines, and cannot make a difference.
    let is_same = |(a, b): &(&Setting, &Setting)| a.key == b.key && a.value == b.value;
    let shared = old.log().iter().zip(new.log()).take_while(is_same).count();
    let mut keys = Vec::new();
    for setting in old.log()[shared..].iter().chain(&new.log()[shared..]) {
        keys.push(setting.key);
        for follower in old.engine.quirks.followers {
            if setting.key.is(follower.leader)
                && let Some(key) = old.key(follower.key)
            {
                keys.push(key);
            }
        }
    }
    keys.retain(|key| old.value(key) != new.value(key));
    sorted(keys)
}

/// The keys of the art in which two objects of one kind differ.
pub fn changed_art_keys(old: &Object, new: &Object) -> Vec<&'static Key> {
    let mut keys = Vec::new();
    if std::ptr::eq(old.art_log(), new.art_log()) {
        return keys;
    }
    for setting in old.art_log().iter().chain(new.art_log()) {
        let value_in =
            |object: &Object| Some(object.value(own_key(object, setting.key)?).into_owned());
        if value_in(old) != value_in(new) {
            keys.push(setting.key);
        }
    }
    sorted(keys)
}

/// The same for objects of two releases, each of which has a table of keys of its own.
fn keys_changed_by_name(old: &Object, new: &Object) -> Vec<&'static Key> {
    let mut keys = Vec::new();
    for setting in old.log().iter().chain(new.log()) {
        let value_in =
            |object: &Object| Some(object.value(own_key(object, setting.key)?).into_owned());
        if value_in(old) != value_in(new) {
            keys.push(setting.key);
        }
    }
    sorted(keys)
}

fn own_key(object: &Object, key: &Key) -> Option<&'static Key> {
    match key.home() {
        KeyHome::Rules => object.engine.key(object.kind, key.name),
        KeyHome::Art => object.engine.art_key(object.kind, key.name),
    }
}

fn written_keys(object: &Object) -> Vec<&'static Key> {
    let written = object.log().iter().filter(|setting| setting.is_written());
    sorted(written.map(|setting| setting.key).collect())
}

/// Every value in which two loads differ: the types by kind, then the sides and the colours.
pub fn differences(left: &Rules, right: &Rules) -> Vec<Difference> {
    let mut found = object_differences(left, right);
    found.sort_by_key(|difference| difference.kind);

    let mut sides = Vec::new();
    let mut colors = Vec::new();
    for rules in [left, right] {
        sides.extend(rules.of_kind(Kind::Side).map(|side| &*side.id));
        for layer in rules.game.layers(LayerSet::RULES) {
            colors.extend(layer.document.entries(COLORS).map(|entry| entry.key));
        }
    }
    found.extend(list_differences(SIDES, &sides, [left, right], side_list_text));
    found.extend(list_differences(COLORS, &colors, [left, right], color_text));
    found
}

fn object_differences(left: &Rules, right: &Rules) -> Vec<Difference> {
    let only_right = right.objects().filter(|object| left.find(object.kind, &object.id).is_none());
    let mut found = Vec::new();
    // Objects of several kinds can read one section.
    let mut seen = FxHashSet::default();
    for object in left.objects().chain(only_right) {
        let on_left = left.find(object.kind, &object.id);
        let on_right = right.find(object.kind, &object.id);
        let keys = match (on_left, on_right) {
            (Some(old), Some(new)) if old.engine != new.engine => keys_changed_by_name(old, new),
            (Some(old), Some(new)) => changed_keys(old, new),
            (Some(only), None) | (None, Some(only)) => written_keys(only),
            (None, None) => Vec::new(),
        };
        for key in keys {
            if !seen.insert((object.id.clone(), key.name)) {
                continue;
            }
            let settings =
                [on_left, on_right].into_iter().filter_map(|own| own?.setting(own_key(own?, key)?));
            let latest = settings.max_by_key(|setting| setting.layer());
            found.push(Difference {
                kind: Some(object.kind),
                section: object.id.clone(),
                key: key.name.into(),
                values: [
                    on_left.and_then(|own| left.spelled(own, own_key(own, key)?)),
                    on_right.and_then(|own| right.spelled(own, own_key(own, key)?)),
                ],
                is_implied: !latest.is_some_and(Setting::is_written),
            });
        }
    }
    found
}

/// The differences in a section whose keys are names, which count in any letter case.
fn list_differences(
    section: &str,
    keys: &[&str],
    both: [&Rules; 2],
    value_of: fn(&Rules, &str) -> Option<String>,
) -> Vec<Difference> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    for &key in keys {
        let values = both.map(|rules| value_of(rules, key));
        if values[0] == values[1] || !seen.insert(key.to_ascii_lowercase()) {
            continue;
        }
        found.push(Difference {
            kind: None,
            section: section.into(),
            key: key.into(),
            values,
            is_implied: false,
        });
    }
    found
}

fn side_list_text(rules: &Rules, side: &str) -> Option<String> {
    let side = rules.find(Kind::Side, side)?;
    Some(rules.spelled_side_list(rules.side_list(side.handle)?))
}

fn color_text(rules: &Rules, name: &str) -> Option<String> {
    rules.color_text(name).map(String::from)
}
