//! Every type has to stay, and in its place where that is baked into data that we cannot rewrite.

use super::Proof;
use super::findings::Findings;
use super::mend::{Mend, NewListing};
use super::shift::Shift;
use super::trial::{OldLoad, Trial, can_differ};
use super::values::TypePair;
use crate::engine::{Kind, ObjectKind, SIDES, keys};
use crate::model::analysis::Analysis;
use crate::model::game::{LayerId, LayerSet, Mode};
use crate::model::rules::{Object, Origin, Rules};
use crate::model::scripting::countries_in_play;

/// The type whose line first names this one.
fn creator<'a>(load: &'a Analysis, object: &Object) -> Option<&'a Object> {
    let Origin::Named(loc) = object.origin else { return None };
    let (section, entry) = load.game.line(loc)?;
    let (reader, _) = load.rules().reader_of(section, entry.key)?;
    Some(reader)
}

fn warn_of_engine_use(rules: &Rules, object: &Object, findings: &mut Findings) {
    if let Some(purpose) = rules.engine_use_of(object) {
        findings.caveats.push(format!(
            "The game itself looks up {} by that ID, {purpose}. \
             Without it, that fails or crashes.",
            object.id
        ));
    }
}

/// With a map, what it leaves alone is as in the trial without one.
fn types_to_compare<'t>(trial: &Trial, old: &'t Analysis) -> Vec<&'t Object> {
    let mut types = Vec::new();
    if trial.has_map() {
        types.extend(old.rules().own_objects());
        let changed = trial.new.rules().own_objects().into_iter();
        types.extend(changed.filter_map(|now| old.rules().find(now.kind, &now.id)));
        types.sort_by_key(|object| object.handle);
        types.dedup_by_key(|object| object.handle);
    } else {
        types.extend(old.rules().objects());
    }
    // An ID that the engine cuts is created anew by each mention, and only the first is found.
    types.retain(|object| {
        old.rules().find(object.kind, &object.id).is_some_and(|first| first.handle == object.handle)
    });
    types
}

/// These positions are in data that we cannot rewrite.
fn compare_baked_positions(trial: &Trial, old: &Analysis, findings: &mut Findings) {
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
            "This would renumber the overlays from {} on. Maps hold overlays by position \
             in their packed data, which cannot be rewritten.",
            overlay.id
        ));
    }
    if trial.has_map() {
        return;
    }
    if let Some(country) =
        first_moved(Kind::Country, &|country| country.flag(keys::country::MULTIPLAY))
    {
        findings.caveats.push(format!(
            "This renumbers the countries from {} on, \
             and a lobby picks a player's country by position.",
            country.id
        ));
    }
}

impl Proof<'_> {
    pub(super) fn compare_types(&self, trial: &Trial, own_shift: &Shift, findings: &mut Findings) {
        for old in trial.comparisons() {
            // The trial without a map has seen to what only the global layers change.
            let is_reached = !trial.has_map()
                || self.shift.has_types
                || can_differ(old.load, &trial.new, LayerSet::MAP_AND_LOBBY);
            if !is_reached || !can_differ(old.load, &trial.new, LayerSet::RULES_AND_MEDIA) {
                continue;
            }
            for was in types_to_compare(trial, old.load) {
                self.follow_type(trial, old, was, findings);
            }
            if old.rival.is_none() && (self.shift.has_types || own_shift.has_types) {
                compare_baked_positions(trial, old.load, findings);
                self.keep_houses_in_play(trial, old.load, findings);
            }
        }
    }

    /// Finds what has become of one type.
    fn follow_type(&self, trial: &Trial, old: OldLoad<'_>, was: &Object, findings: &mut Findings) {
        let old_rules = old.load.rules();
        let kind = ObjectKind::Type(was.kind);
        let is_removed = trial.fates.is_removed(kind, &was.id);
        let new_id = trial.fates.id_after(kind, &was.id);
        if is_removed || !new_id.eq_ignore_ascii_case(&was.id) {
            warn_of_engine_use(old_rules, was, findings);
        }
        if is_removed {
            return;
        }
        let in_rival = old.rival.and_then(|rival| rival.rules().find(was.kind, &was.id));
        if let Some(now) = trial.new.rules().find(was.kind, new_id) {
            self.compare_type(&TypePair { trial, old_rules, was, now, in_rival }, findings);
            return;
        }
        let is_deleted_by_rival = old.rival.is_some() && in_rival.is_none();
        if trial.fates.of(kind, &was.id).is_none() && !is_deleted_by_rival {
            self.note_lost_type(trial, old_rules, was, findings);
        }
    }

    /// A type that goes with its last mention is no loss, unless the engine itself needs it.
    fn note_lost_type(&self, trial: &Trial, rules: &Rules, was: &Object, findings: &mut Findings) {
        if rules.engine_use_of(was).is_some() {
            self.keep_alive(trial, was, findings);
            warn_of_engine_use(rules, was, findings);
        }
        if let Origin::Registered(loc) = was.origin
            && !self.declared.replaced_layers.contains(loc.layer)
        {
            let list = was.kind.registry().unwrap_or(SIDES);
            findings.caveats.push(format!(
                "[{list}] would no longer list {}, so the game would lose that {}.",
                was.id,
                was.kind.noun()
            ));
        }
    }

    /// Lists a type that existed only by being named, where it was named. A projectile has no list
    /// and is kept through its weapon.
    pub(super) fn keep_alive(&self, trial: &Trial, object: &Object, findings: &mut Findings) {
        let has_it = |old: &&Analysis| {
            old.rules().find(object.kind, &object.id).is_some_and(|own| std::ptr::eq(own, object))
        };
        let Some(old) = trial.olds.iter().find(has_it) else { return };
        let kept =
            if object.kind.registry().is_some() { Some(object) } else { creator(old, object) };
        let Some(kept) = kept.filter(|kept| kept.kind.registry().is_some()) else { return };
        let Origin::Named(loc) = kept.origin else { return };
        let kind = ObjectKind::Type(kept.kind);
        let may_mend = !self.baseline.keeps_references_only()
            && !trial.fates.is_removed(kind, &kept.id)
            && !self.declared.replaced_layers.contains(loc.layer);
        // What the art names is listed in the rules that go with that art.
        let listing_layer = match loc.layer {
            LayerId::Art => LayerId::Rules,
            LayerId::ArtFs => LayerId::Firestorm,
            other => other,
        };
        if may_mend && let Some(layer) = trial.new.game.layer(listing_layer) {
            let id = trial.fates.id_after(kind, &kept.id).into();
            let listing =
                NewListing { layer: trial.kept(layer), kind: kept.kind, id, house_position: None };
            findings.mends.push(Mend::List(listing));
        }
    }

    /// A mission's `[Houses]` only counts, so a country that is added in front pushes one out.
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
            findings.mends.push(Mend::List(NewListing {
                layer: trial.kept(map),
                kind: Kind::Country,
                id: country.id.clone(),
                house_position: Some(country.position),
            }));
        }
    }
}
