//! What patch notes say of a comparison, by side and unit.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use strum::IntoEnumIterator;

use super::phrases::{Fighter, attack_phrase, defense_phrase, fighters, phrase};
use super::{Comparison, Delta, KeyChange, Subject, What};
use crate::engine::{AiKind, Kind, ObjectKind, keys};
use crate::insight::balance::WeaponSlot;
use crate::model::rules::{Object, Rules};
use crate::model::wording::some_of;

/// A value that follows from no line of its own in this many sections is told once for all.
const SWEEPING: usize = 12;

/// The headings, in their order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Side { position: usize, name: String },
    SeveralSides,
    Unbuildable,
    Sweeping,
    OtherRules,
    Ai,
}

impl Group {
    fn of_unit(rules: &Rules, unit: &Object) -> Group {
        let owners = unit.names(keys::techno::OWNER).iter().filter_map(|id| rules.country(id));
        let sides: BTreeSet<usize> =
            owners.filter_map(|owner| Some(rules.side_of(owner)?.position)).collect();
        let first = sides.first().and_then(|&position| rules.at(Kind::Side, position));
        match first {
            Some(_) if sides.len() > 1 => Group::SeveralSides,
            Some(side) => Group::Side { position: side.position, name: side.id.to_string() },
            None => Group::Unbuildable,
        }
    }

    pub(super) fn heading(&self) -> &str {
        match self {
            Group::Side { name, .. } => name,
            Group::SeveralSides => "Several sides",
            Group::Unbuildable => "Units and buildings of no side",
            Group::Sweeping => "Across the board",
            Group::OtherRules => "Other rules",
            Group::Ai => "Computer players",
        }
    }
}

/// One line under a heading.
pub(super) struct Item {
    pub name: String,
    /// For telling it from another of the same name.
    pub id: String,
    pub phrases: Vec<String>,
}

struct NoteWriter<'a> {
    comparison: &'a Comparison,
    changes: FxHashMap<(Kind, &'a str), Vec<&'a KeyChange>>,
    /// The sections whose changes stand under a unit.
    told: FxHashSet<(Kind, &'a str)>,
    /// Those of the right side.
    fighters: Vec<Fighter<'a>>,
    groups: Notes,
}

/// The lines of a comparison, under their headings.
pub(super) type Notes = BTreeMap<Group, Vec<Item>>;

pub(super) fn notes_of(comparison: &Comparison) -> Notes {
    NoteWriter::groups(comparison)
}

impl<'a> NoteWriter<'a> {
    fn groups(comparison: &'a Comparison) -> Notes {
        let changes = FxHashMap::default();
        let mut writer = NoteWriter {
            comparison,
            changes,
            told: FxHashSet::default(),
            fighters: fighters(comparison.sides[1].rules()),
            groups: BTreeMap::new(),
        };
        writer.sort_changes();
        writer.add_new_and_removed_units();
        let [left, right] = &comparison.sides;
        for unit in right.rules().of_kinds(&Kind::TECHNOS) {
            if let Some(was) = left.rules().find(unit.kind, &unit.id) {
                writer.add_unit(was, unit);
            }
        }
        writer.add_other_changes();
        writer.add_other_types();
        writer.add_ai_summary();
        writer.groups
    }

    /// Tells the sweeping changes, and keeps the others for their sections.
    fn sort_changes(&mut self) {
        let comparison = self.comparison;
        let mut alike = BTreeMap::<_, Vec<&Subject>>::new();
        for Delta { subject, what } in &comparison.deltas {
            if let (Some(_), What::Changed(change)) = (subject.type_kind(), what)
                && change.is_implied
            {
                alike.entry((&change.key, &change.values)).or_default().push(subject);
            }
        }
        for Delta { subject, what } in &comparison.deltas {
            let (Some(kind), What::Changed(change)) = (subject.type_kind(), what) else { continue };
            let own = self.changes.entry((kind, &*subject.id)).or_default();
            let others = alike.get(&(&change.key, &change.values));
            match others.filter(|all| change.is_implied && all.len() >= SWEEPING) {
                None => own.push(change),
                Some(all) if all[0] == subject => {
                    let names = some_of(all.iter().map(|subject| &subject.name));
                    self.add(
                        Group::Sweeping,
                        &names,
                        &names,
                        vec![phrase(&comparison.sides, Some(kind), change)],
                    );
                }
                Some(_) => {}
            }
        }
    }

    fn add(&mut self, group: Group, name: &str, id: &str, phrases: Vec<String>) {
        self.groups.entry(group).or_default().push(Item {
            name: name.into(),
            id: id.into(),
            phrases,
        });
    }

    fn add_new_and_removed_units(&mut self) {
        let [left, right] = &self.comparison.sides;
        for Delta { subject, what } in &self.comparison.deltas {
            let rules = match what {
                What::Added => right.rules(),
                What::Removed => left.rules(),
                What::Changed(_) => continue,
            };
            let Some(kind) = subject.type_kind().filter(|kind| Kind::TECHNOS.contains(kind)) else {
                continue;
            };
            let Some(unit) = rules.find(kind, &subject.id) else { continue };
            let text = match what {
                What::Added if unit.is_buildable() => {
                    format!("new, costs {}", unit.int(keys::techno::COST))
                }
                What::Added => "new".into(),
                What::Removed | What::Changed(_) => "removed".into(),
            };
            self.add(Group::of_unit(rules, unit), unit.name(), &unit.id, vec![text]);
        }
    }

    /// The changes of one section, which then count as told.
    fn phrases_of(&mut self, object: &'a Object) -> Vec<String> {
        let section = (object.kind, &*object.id);
        let Some(changes) = self.changes.get(&section) else { return Vec::new() };
        self.told.insert(section);
        let sides = &self.comparison.sides;
        changes.iter().map(|change| phrase(sides, Some(object.kind), change)).collect()
    }

    fn add_unit(&mut self, was: &Object, unit: &'a Object) {
        let sides = &self.comparison.sides;
        let rules = sides[1].rules();
        let mut phrases = self.phrases_of(unit);
        let own_changes = self.changes.get(&(unit.kind, &*unit.id)).cloned().unwrap_or_default();
        let has_changed = |key: &str| own_changes.iter().any(|change| &*change.key == key);
        let is_tougher_or_weaker =
            has_changed(keys::techno::STRENGTH.name()) || has_changed(keys::object::ARMOR.name());

        let mut hits_otherwise = false;
        let mut seen = Vec::new();
        for slot in WeaponSlot::iter() {
            let Some(weapon) = rules.follow(unit, slot.key()) else { continue };
            if seen.contains(&weapon.handle) {
                continue;
            }
            seen.push(weapon.handle);
            let of_weapon = self.weapon_phrases(sides[0].rules().follow(was, slot.key()), weapon);
            if of_weapon.is_empty() {
                continue;
            }
            hits_otherwise |= slot != WeaponSlot::Elite;
            let whose = match slot {
                WeaponSlot::Primary => "weapon",
                WeaponSlot::Secondary => "second weapon",
                WeaponSlot::Elite => "elite weapon",
            };
            phrases.push(format!("{whose}'s {}", of_weapon.join(", ")));
        }
        if hits_otherwise {
            phrases.extend(attack_phrase(sides, &self.fighters, unit));
        }
        if is_tougher_or_weaker {
            phrases.extend(defense_phrase(sides, &self.fighters, unit));
        }
        if !phrases.is_empty() {
            self.add(Group::of_unit(rules, unit), unit.name(), &unit.id, phrases);
        }
    }

    /// How a unit's weapon differs from the one that it had in that place.
    fn weapon_phrases(&mut self, was: Option<&Object>, weapon: &'a Object) -> Vec<String> {
        let [left, right] = &self.comparison.sides;
        let Some(was) = was else { return Vec::new() };
        let mut phrases = Vec::new();
        if was.id.eq_ignore_ascii_case(&weapon.id) {
            phrases = self.phrases_of(weapon);
        } else {
            for known in
                [keys::weapon::DAMAGE, keys::weapon::ROF, keys::weapon::BURST, keys::weapon::RANGE]
            {
                let spelled = |rules: &Rules, own: &Object| rules.spelled(own, own.key(known)?);
                let values = [spelled(left.rules(), was), spelled(right.rules(), weapon)];
                if values[0] != values[1] {
                    let change = KeyChange { key: known.name().into(), values, is_implied: false };
                    phrases.push(phrase(&self.comparison.sides, Some(Kind::Weapon), &change));
                }
            }
        }
        for key in [keys::weapon::WARHEAD, keys::weapon::PROJECTILE] {
            if let Some(part) = right.rules().follow(weapon, key)
                && was.reference(key).is_some_and(|id| id.eq_ignore_ascii_case(&part.id))
            {
                phrases.extend(self.phrases_of(part));
            }
        }
        phrases
    }

    fn add_other_changes(&mut self) {
        let comparison = self.comparison;
        for of_subject in comparison.deltas.chunk_by(|a, b| a.subject == b.subject) {
            let subject = &of_subject[0].subject;
            let kind = subject.type_kind();
            if subject.is_of_ai()
                || kind.is_some_and(|kind| self.told.contains(&(kind, &*subject.id)))
            {
                continue;
            }
            let changes = match kind {
                Some(kind) => self.changes.remove(&(kind, &*subject.id)).unwrap_or_default(),
                None => of_subject.iter().filter_map(Delta::key_change).collect(),
            };
            let phrases: Vec<String> =
                changes.iter().map(|change| phrase(&comparison.sides, kind, change)).collect();
            if !phrases.is_empty() {
                self.add(Group::OtherRules, &subject.name, &subject.id, phrases);
            }
        }
    }

    /// The types that come and go, other than units and buildings.
    fn add_other_types(&mut self) {
        let mut names = BTreeMap::<(&str, Kind), Vec<&str>>::new();
        for Delta { subject, what } in &self.comparison.deltas {
            let verb = match what {
                What::Added => "New",
                What::Removed => "Removed",
                What::Changed(_) => continue,
            };
            if let Some(kind) = subject.type_kind().filter(|kind| !Kind::TECHNOS.contains(kind)) {
                names.entry((verb, kind)).or_default().push(&subject.name);
            }
        }
        for ((verb, kind), names) in names {
            let title = format!("{verb} {}", kind.heading().to_lowercase());
            self.add(Group::OtherRules, &title, &title, vec![names.join(", ")]);
        }
    }

    fn add_ai_summary(&mut self) {
        for kind in AiKind::editable() {
            let mut parts = Vec::new();
            for verb in ["new", "removed", "changed"] {
                let mut subjects = Vec::new();
                for Delta { subject, what } in &self.comparison.deltas {
                    let own_verb = match what {
                        What::Added => "new",
                        What::Removed => "removed",
                        What::Changed(_) => "changed",
                    };
                    if subject.kind == Some(ObjectKind::Ai(kind)) && own_verb == verb {
                        subjects.push(subject);
                    }
                }
                subjects.dedup();
                if !subjects.is_empty() {
                    let mut seen = FxHashSet::default();
                    let names = subjects.iter().map(|subject| &subject.name);
                    let names = some_of(names.filter(|&name| seen.insert(name)));
                    parts.push(format!("{} {verb} ({names})", subjects.len()));
                }
            }
            if !parts.is_empty() {
                self.add(Group::Ai, kind.heading(), kind.heading(), parts);
            }
        }
    }
}
