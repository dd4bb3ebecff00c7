//! A difference in the words that a player would use.

use std::sync::Arc;

use super::KeyChange;
use crate::engine::{ARMORS, Kind, ValueType, keys, verses_items};
use crate::format::ini::value;
use crate::insight::balance::{Circumstances, Profile, WeaponSlot};
use crate::model::analysis::Analysis;
use crate::model::rules::{Object, Rules};
use crate::model::wording::plural;

/// The keys whose own names a player would not know.
const KEY_WORDS: [(&str, &str); 16] = [
    ("AA", "hits aircraft"),
    ("AG", "hits the ground"),
    ("Burst", "shots in a volley"),
    ("Crusher", "crushes infantry"),
    ("Elite", "elite weapon"),
    ("Explodes", "explodes when destroyed"),
    ("Owner", "available to"),
    ("Prerequisite", "requires"),
    ("Primary", "weapon"),
    ("ProneDamage", "damage to prone infantry"),
    ("ROF", "reload time"),
    ("ROT", "turn rate"),
    ("Secondary", "second weapon"),
    ("Spread", "blast radius"),
    ("Strength", "health"),
    ("Trainable", "gains experience"),
];

/// "veteran ratio" for `VeteranRatio`, and "AI hate delays" for `AIHateDelays`.
fn key_words(key: &str) -> String {
    if let Some((_, words)) = KEY_WORDS.iter().find(|(known, _)| *known == key) {
        return (*words).into();
    }
    let letters: Vec<char> = key.chars().collect();
    let mut words = String::new();
    for (position, &letter) in letters.iter().enumerate() {
        let follows_small = position > 0 && letters[position - 1].is_lowercase();
        let leads_small = letters.get(position + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && position > 0 && (follows_small || leads_small) {
            words.push(' ');
        }
        words.push(if leads_small { letter.to_ascii_lowercase() } else { letter });
    }
    words
}

/// With names in place of IDs, and in seconds or cells where that says more.
fn value_words(rules: &Rules, kind: Option<Kind>, key: &str, text: Option<&str>) -> String {
    let Some(text) = text.filter(|text| !text.is_empty()) else { return "none".into() };
    let Some(key) = kind.and_then(|kind| rules.engine().key(kind, key)) else { return text.into() };
    let targets = key.value_type.targets();
    if !targets.is_empty() {
        let name_of = |id| rules.find_among(targets, id).map_or(id, Object::name);
        return value::items(text).map(name_of).collect::<Vec<_>>().join(", ");
    }
    if key.value_type == ValueType::Bool
        && let Some(is_on) = value::boolean(text)
    {
        return value::yes_no(is_on).into();
    }
    let reading = key.value_type.read(text);
    let converted = key.unit.zip(reading).and_then(|(unit, read)| unit.converted(&read.value));
    converted.unwrap_or_else(|| text.into())
}

/// "cost 800 → 880". A change of `Verses` gives one phrase for all the armors that it reaches.
pub(super) fn phrase(sides: &[Analysis; 2], kind: Option<Kind>, change: &KeyChange) -> String {
    let KeyChange { key, values: [old, new], .. } = change;
    let known = kind.and_then(|kind| sides[1].engine().key(kind, key));
    if known.is_some_and(|known| known.value_type == ValueType::Verses) {
        return verses_phrase(
            old.as_deref().unwrap_or_default(),
            new.as_deref().unwrap_or_default(),
        );
    }
    if known.is_some_and(|known| known.is(keys::techno::TECH_LEVEL)) {
        if new.as_deref() == Some("-1") {
            return "can no longer be built".into();
        }
        if old.as_deref() == Some("-1") {
            return format!("can be built from tech level {}", new.as_deref().unwrap_or_default());
        }
    }
    let mut from = value_words(sides[0].rules(), kind, key, old.as_deref());
    let mut to = value_words(sides[1].rules(), kind, key, new.as_deref());
    // Two types can have one name.
    if from == to {
        from = old.clone().unwrap_or(from);
        to = new.clone().unwrap_or(to);
    }
    format!("{} {from} → {to}", key_words(key))
}

fn verses_phrase(old: &str, new: &str) -> String {
    let mut parts = Vec::new();
    for ((armor, old), new) in ARMORS.iter().zip(verses_items(old)).zip(verses_items(new)) {
        if old != new {
            let armor = if *armor == "none" { "no" } else { armor };
            parts.push(format!("{armor} armor {old} → {new}"));
        }
    }
    format!("damage against {}", parts.join(", "))
}

/// How many shots one type needs for another, with the better of its two ordinary weapons.
fn shots(side: &Analysis, attacker: &Object, target: &Object) -> Option<i32> {
    let rules = side.rules();
    let attacker = rules.find(attacker.kind, &attacker.id)?;
    let target = rules.find(target.kind, &target.id)?;
    let profile = Profile::of(rules, side.scenario.mode, attacker, Circumstances::default());
    let kills = [WeaponSlot::Primary, WeaponSlot::Secondary]
        .map(|slot| profile.attack(slot)?.kill(target).ok());
    Some(kills.into_iter().flatten().min_by(|a, b| a.seconds.total_cmp(&b.seconds))?.shots)
}

/// A unit that can be built and is armed.
pub(super) struct Fighter<'a> {
    unit: &'a Object,
    owners: &'a [Arc<str>],
    cost: i32,
}

pub(super) fn fighters(rules: &Rules) -> Vec<Fighter<'_>> {
    let mut fighters = Vec::new();
    for unit in rules.of_kinds(&Kind::UNITS) {
        if unit.is_buildable() && unit.reference(keys::techno::PRIMARY).is_some() {
            fighters.push(Fighter {
                unit,
                owners: unit.names(keys::techno::OWNER),
                cost: unit.int(keys::techno::COST),
            });
        }
    }
    fighters
}

/// The few units of other owners that a type is most likely to meet: those of about its cost.
fn usual_opponents<'a>(fighters: &[Fighter<'a>], unit: &Object) -> Vec<&'a Object> {
    const TRIED: usize = 8;
    let owners = unit.names(keys::techno::OWNER);
    let cost = unit.int(keys::techno::COST);
    let mut ranked: Vec<&Fighter<'a>> = fighters.iter().collect();
    ranked.sort_by_cached_key(|other| {
        let is_own = other.owners.iter().any(|owner| owners.contains(owner));
        (is_own, other.unit.kind != unit.kind, other.cost.abs_diff(cost))
    });
    ranked.iter().take(TRIED).map(|fighter| fighter.unit).collect()
}

fn with_article(name: &str) -> String {
    let article = if name.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
    format!("{article} {name}")
}

/// "kills a Tick Tank in 9 shots, was 8", for the first usual opponent against which that differs.
pub(super) fn attack_phrase(
    sides: &[Analysis; 2],
    fighters: &[Fighter<'_>],
    unit: &Object,
) -> Option<String> {
    usual_opponents(fighters, unit).into_iter().find_map(|target| {
        let was = shots(&sides[0], unit, target)?;
        let now = shots(&sides[1], unit, target).filter(|&now| now != was)?;
        Some(format!("kills {} in {}, was {was}", with_article(target.name()), plural(now, "shot")))
    })
}

/// "falls to 9 shots of a Tick Tank, was 8"
pub(super) fn defense_phrase(
    sides: &[Analysis; 2],
    fighters: &[Fighter<'_>],
    unit: &Object,
) -> Option<String> {
    usual_opponents(fighters, unit).into_iter().find_map(|attacker| {
        let was = shots(&sides[0], attacker, unit)?;
        let now = shots(&sides[1], attacker, unit).filter(|&now| now != was)?;
        Some(format!(
            "falls to {} of {}, was {was}",
            plural(now, "shot"),
            with_article(attacker.name())
        ))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_key_becomes_words() {
        let words = ["VeteranRatio", "AIHateDelays", "VeteranROF", "Cost"].map(super::key_words);
        assert_eq!(words, ["veteran ratio", "AI hate delays", "veteran ROF", "cost"]);
    }
}
