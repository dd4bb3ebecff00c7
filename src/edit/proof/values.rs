//! Every type has to stay, with every value that the change did not name.

use super::fates::{Fate, Fates};
use super::findings::{Findings, SideEffect};
use super::mend::{Listing, Mend};
use super::shift::Shift;
use super::trial::{Trial, can_differ};
use super::{Baseline, Proof};
use crate::engine::{Engine, Key, KeyHome, Kind, ObjectKind, Value, ValueType, keys};
use crate::model::analysis::Analysis;
use crate::model::game::{LayerId, LayerSet, Mode};
use crate::model::rules::{Object, Origin, Rules, Source, changed_keys};
use crate::model::scripting::countries_in_play;

/// One type before and after, in one trial.
struct Pair<'a> {
    trial: &'a Trial,
    old_rules: &'a Rules,
    was: &'a Object,
    now: &'a Object,
    /// The type on the other side of a merge, where there is one.
    other: Option<&'a Object>,
}

/// The type whose line first names this one.
fn creator<'a>(rules: &'a Rules, load: &Analysis, object: &Object) -> Option<&'a Object> {
    let Origin::Named(loc) = object.origin else { return None };
    let (section, entry) = load.game.line(loc)?;
    Some(rules.reader_of(section, entry.key)?.0)
}

fn is_written(object: &Object, key: &Key) -> bool {
    object.setting(key).is_some_and(|setting| matches!(setting.source, Source::Line(_)))
}

fn warn_of_engine_use(rules: &Rules, object: &Object, findings: &mut Findings) {
    if let Some(purpose) = rules.engine_use_of(object) {
        findings.caveats.push(format!(
            "The game itself looks up {} by that ID, {purpose}. Without it, that fails or crashes.",
            object.id
        ));
    }
}

/// The IDs that a value names once their fates are followed. `None` if it names nothing.
fn surviving_names(fates: &Fates, key: &Key, value: &Value) -> Option<Vec<String>> {
    let engine = Engine::standard();
    let names = match value {
        Value::Ref(name) => name.as_slice(),
        Value::Names(names) => names,
        Value::Text(name) if engine.naming_key(KeyHome::Rules, key.name).is_some() => {
            std::slice::from_ref(name)
        }
        _ => return None,
    };
    let kinds = key.value_type.targets();
    let is_target = |kind| match kind {
        ObjectKind::Type(kind) => kinds.is_empty() || kinds.contains(&kind),
        ObjectKind::Ai(_) | ObjectKind::MapTrigger => false,
    };
    let mut ids = Vec::new();
    for name in names {
        let destiny = fates.of_id(name).find(|destiny| is_target(destiny.object.kind));
        match destiny.map(|destiny| &destiny.fate) {
            Some(Fate::Renamed(id) | Fate::Replaced(id)) => ids.push(id.to_lowercase()),
            Some(Fate::Removed) => {}
            Some(Fate::Moved) | None => ids.push(name.to_lowercase()),
        }
    }
    if key.value_type == ValueType::Owners {
        ids.sort();
        ids.dedup();
    }
    Some(ids)
}

/// Whether two values differ only by the fates of the types that they name.
fn names_the_same(fates: &Fates, key: &Key, old: &Value, new: &Value) -> bool {
    let old_names = surviving_names(fates, key, old);
    old_names.is_some() && old_names == surviving_names(fates, key, new)
}

impl Proof<'_> {
    pub(super) fn compare_types(&self, trial: &Trial, own_shift: &Shift, findings: &mut Findings) {
        let new = &trial.new;
        for (old, other) in trial.pairs() {
            let has_own_changes = can_differ(old, new, LayerSet::MAP);
            let is_reached = !trial.has_map() || has_own_changes || self.shift.has_types;
            if !is_reached || !can_differ(old, new, LayerSet::RULES) {
                continue;
            }
            for was in self.types_to_compare(trial, old) {
                let kind = ObjectKind::Type(was.kind);
                let same_in_other = other.and_then(|other| other.rules().find(was.kind, &was.id));
                let fate = trial.fates.of(kind, &was.id);
                let is_removed = trial.fates.is_removed(kind, &was.id);
                let new_id = trial.fates.id_after(kind, &was.id);
                if is_removed || !new_id.eq_ignore_ascii_case(&was.id) {
                    warn_of_engine_use(old.rules(), was, findings);
                }
                if is_removed {
                    continue;
                }
                match new.rules().find(was.kind, new_id) {
                    Some(now) => {
                        let pair =
                            Pair { trial, old_rules: old.rules(), was, now, other: same_in_other };
                        self.compare_type(&pair, findings);
                    }
                    None if fate.is_some() || other.is_some() && same_in_other.is_none() => {}
                    None => self.mourn(trial, old.rules(), was, findings),
                }
            }
            if other.is_none() && (self.shift.has_types || own_shift.has_types) {
                self.compare_baked_positions(trial, old, findings);
                self.keep_houses_in_play(trial, old, findings);
            }
        }
    }

    /// With a map, what it leaves alone is as in the trial without one.
    fn types_to_compare<'t>(&self, trial: &Trial, old: &'t Analysis) -> Vec<&'t Object> {
        let mut types = old.rules().own_objects();
        if trial.has_map() {
            for now in trial.new.rules().own_objects() {
                types.extend(old.rules().find(now.kind, &now.id));
            }
            types.sort_by_key(|object| object.handle);
            types.dedup_by_key(|object| object.handle);
        }
        // An ID that the engine cuts is created anew by each mention, and only the first is found.
        types.retain(|object| {
            old.rules()
                .find(object.kind, &object.id)
                .is_some_and(|first| first.handle == object.handle)
        });
        types
    }

    /// A type that goes with its last mention is no loss, unless the engine itself needs it.
    fn mourn(&self, trial: &Trial, rules: &Rules, was: &Object, findings: &mut Findings) {
        if rules.engine_use_of(was).is_some() {
            self.keep_alive(trial, was, findings);
            warn_of_engine_use(rules, was, findings);
        }
        if let Origin::Registered(loc) = was.origin
            && !self.declared.replaced_layers.contains(loc.layer)
        {
            let list = was.kind.registry().unwrap_or("Sides");
            findings.caveats.push(format!(
                "[{list}] would no longer list {}, so the game would lose that {}.",
                was.id,
                was.kind.noun()
            ));
        }
    }

    /// Lists a type that existed only by being named, where it was named. A projectile has no list,
    /// and is kept through its weapon.
    pub(super) fn keep_alive(&self, trial: &Trial, object: &Object, findings: &mut Findings) {
        let Some(old) = trial.olds.iter().find(|old| {
            old.rules().find(object.kind, &object.id).is_some_and(|own| std::ptr::eq(own, object))
        }) else {
            return;
        };
        let kept = match object.kind.registry() {
            Some(_) => Some(object),
            None => creator(old.rules(), old, object),
        };
        let Some(kept) = kept.filter(|kept| kept.kind.registry().is_some()) else { return };
        let Origin::Named(loc) = kept.origin else { return };
        let kind = ObjectKind::Type(kept.kind);
        let may_mend = !self.baseline.keeps_references_only()
            && !trial.fates.is_removed(kind, &kept.id)
            && !self.declared.replaced_layers.contains(loc.layer);
        if may_mend && let Some(layer) = trial.new.game.layer(loc.layer) {
            let id = trial.fates.id_after(kind, &kept.id).into();
            let listing =
                Listing { layer: trial.kept(layer), kind: kept.kind, id, house_position: None };
            findings.mends.push(Mend::List(listing));
        }
    }

    fn compare_type(&self, pair: &Pair<'_>, findings: &mut Findings) {
        let Pair { trial, was, now, other, .. } = *pair;
        let is_too_late = |layer: LayerId| {
            let file = trial.new.game.layer(layer);
            file.is_some_and(|file| file.document.section(&now.id).is_some())
                && other.is_none_or(|other| other.read_in.contains(layer))
        };
        if was.read_in.iter().any(|layer| !now.read_in.contains(layer) && is_too_late(layer)) {
            self.keep_alive(trial, was, findings);
        }
        // A blank type that gets its first section has no values to lose.
        if was.read_in.is_empty() && was.origin != Origin::BuiltIn {
            return;
        }
        for key in changed_keys(was, now) {
            if !self.is_expected(pair, key) {
                self.report_value(pair, key, findings);
            }
        }
    }

    fn is_expected(&self, pair: &Pair<'_>, key: &'static Key) -> bool {
        let Pair { trial, was, now, other, .. } = *pair;
        let is_meant = match self.baseline {
            // Whose line counts is no side effect of a merge. What a missing line does can be.
            Baseline::Merged { .. } => {
                is_written(now, key)
                    || other.is_some_and(|other| other.value(key) == now.value(key))
            }
            Baseline::Edited | Baseline::Earlier(_) | Baseline::Undone { .. } => {
                self.asked.has(&was.id, key.name) || self.inherited.has(&was.id, key.name)
            }
        };
        is_meant || names_the_same(&trial.fates, key, &was.value(key), &now.value(key))
    }

    fn report_value(&self, pair: &Pair<'_>, key: &'static Key, findings: &mut Findings) {
        let Pair { trial, old_rules, was, now, .. } = *pair;
        let spelled = |rules: &Rules, object| {
            rules.spelled(object, key).filter(|text| !text.is_empty()).unwrap_or("nothing".into())
        };
        let old = spelled(old_rules, was);
        let new = spelled(trial.new.rules(), now);
        if self.is_derived(pair, key) {
            // The defaults in [General] reach every unit, which is no news.
            if !Kind::TECHNOS.contains(&now.kind) || self.asked.of(&now.id).is_some() {
                findings
                    .notes
                    .push(format!("[{}] {} follows, from {old} to {new}.", now.id, key.name));
            }
            return;
        }
        let (section, key) = (now.id.to_string(), key.name.to_owned());
        findings.side_effects.push(SideEffect { section, key, old, new, setting: trial.setting() });
    }

    /// Whether the engine works the value out from a key that the change names.
    fn is_derived(&self, pair: &Pair<'_>, key: &'static Key) -> bool {
        let Pair { trial, was, now, .. } = *pair;
        let is_copy_of_asked = |object: &Object, load: &Analysis| match object
            .setting(key)
            .map(|setting| setting.source)
        {
            Some(Source::Copied(loc)) => load.game.line(loc).is_some_and(|(section, entry)| {
                self.asked.has(section, entry.key) || self.inherited.has(section, entry.key)
            }),
            _ => false,
        };
        if is_copy_of_asked(now, &trial.new)
            || trial.olds.iter().any(|old| is_copy_of_asked(was, old))
        {
            return true;
        }
        let is_computed = !is_written(was, key) && !is_written(now, key);
        let has_asked_cause = self.asked.of(&now.id).is_some()
            || self.inherited.of(&now.id).is_some()
            || Kind::TECHNOS.contains(&now.kind) && self.asked.of("General").is_some();
        is_computed && has_asked_cause && was.id == now.id
    }

    /// These positions are in data that we cannot rewrite.
    fn compare_baked_positions(&self, trial: &Trial, old: &Analysis, findings: &mut Findings) {
        let first_moved = |kind: Kind, matters: &dyn Fn(&Object) -> bool| {
            old.rules().of_kind(kind).find(|was| {
                let id = trial.fates.id_after(ObjectKind::Type(kind), &was.id);
                let now = trial.new.rules().find(kind, id);
                now.is_some_and(|now| now.position != was.position) && matters(was)
            })
        };
        let is_listed = |object: &Object| matches!(object.origin, Origin::Registered(_));
        if let Some(overlay) = first_moved(Kind::Overlay, &is_listed) {
            findings.refusals.push(format!(
                "This would renumber the overlays from {} on. Maps hold overlays by position in their packed data, which cannot be rewritten.",
                overlay.id
            ));
        }
        if trial.has_map() {
            return;
        }
        if let Some(animation) = first_moved(Kind::Animation, &is_listed) {
            findings.caveats.push(format!(
                "This renumbers the animations from {} on, which maps and scripts refer to by position.",
                animation.id
            ));
        }
        if let Some(country) =
            first_moved(Kind::Country, &|country| country.flag(keys::country::MULTIPLAY))
        {
            findings.caveats.push(format!(
                "This renumbers the countries from {} on, and a lobby picks a player's country by position.",
                country.id
            ));
        }
    }

    /// A mission's `[Houses]` only counts, so a country that is added in front pushes its last one out.
    fn keep_houses_in_play(&self, trial: &Trial, old: &Analysis, findings: &mut Findings) {
        let new = &trial.new;
        let (Some(old_map), Some(map)) = (old.game.map(), new.game.layer(LayerId::Map)) else {
            return;
        };
        let kind = ObjectKind::Type(Kind::Country);
        if new.scenario.mode != Mode::Campaign || self.shift.first_moved(kind).is_none() {
            return;
        }
        let in_play = old.rules().of_kind(Kind::Country).take(countries_in_play(old_map));
        let positions = in_play.filter_map(|was| {
            Some(new.rules().find(Kind::Country, trial.fates.id_after(kind, &was.id))?.position)
        });
        let needed = positions.max().map_or(0, |last| last + 1);
        let lacking = needed.saturating_sub(countries_in_play(&map.document));
        let is_listed =
            |id: &str| map.document.entries("Houses").any(|row| row.value.eq_ignore_ascii_case(id));
        let mut unlisted: Vec<&Object> = new
            .rules()
            .of_kind(Kind::Country)
            .take(needed)
            .filter(|country| !is_listed(&country.id))
            .collect();
        unlisted.sort_by_key(|country| old.rules().find(Kind::Country, &country.id).is_some());
        for country in unlisted.into_iter().take(lacking) {
            findings.mends.push(Mend::List(Listing {
                layer: trial.kept(map),
                kind: Kind::Country,
                id: country.id.clone(),
                house_position: Some(country.position),
            }));
        }
    }
}
