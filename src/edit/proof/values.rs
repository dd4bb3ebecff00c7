//! A type has to keep every value that the change did not name.

use super::fates::Fate;
use super::findings::{Findings, SideEffect};
use super::trial::Trial;
use super::{Baseline, Proof};
use crate::engine::MediaKind;
use crate::engine::{Key, Kind, ObjectKind, Value, ValueType};
use crate::format::ini::value::items;
use crate::model::analysis::Analysis;
use crate::model::game::LayerId;
use crate::model::rules::changed_art_keys;
use crate::model::rules::{Object, Origin, Rules, Setting, Source, changed_keys};
use std::sync::Arc;

/// One type before and after, in one trial.
pub(super) struct TypePair<'a> {
    pub trial: &'a Trial,
    pub old_rules: &'a Rules,
    pub was: &'a Object,
    pub now: &'a Object,
    /// The type on the other side of a merge, where there is one.
    pub in_rival: Option<&'a Object>,
}

fn is_written(object: &Object, key: &Key) -> bool {
    object.setting(key).is_some_and(Setting::is_written)
}

/// The IDs that a value names once their fates are followed. `None` if it names nothing.
fn surviving_names(trial: &Trial, key: &Key, value: &Value) -> Option<Vec<String>> {
    let names: Vec<&str> = match value {
        Value::Ref(_) | Value::Names(_) => value.names().iter().map(|name| &**name).collect(),
        Value::Text(list) if key.value_type.names_sounds() => items(list).collect(),
        Value::Text(name) if trial.new.engine().naming_key(key.home(), key.name).is_some() => {
            vec![name]
        }
        Value::Powerup(powerup) => powerup.animation.as_deref().into_iter().collect(),
        _ => return None,
    };
    let kinds = key.value_type.targets();
    let names_sounds = key.value_type.names_sounds();
    let is_target = |kind| match kind {
        ObjectKind::Type(kind) => !names_sounds && (kinds.is_empty() || kinds.contains(&kind)),
        ObjectKind::Media(_) => names_sounds,
        ObjectKind::Ai(_) | ObjectKind::MapTrigger => false,
    };
    let mut ids = Vec::new();
    for name in names {
        let declared = trial.fates.of_id(name).find(|declared| is_target(declared.object.kind));
        match declared.map(|declared| &declared.fate) {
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
fn names_the_same(trial: &Trial, key: &Key, old: &Value, new: &Value) -> bool {
    if let (Value::Powerup(old), Value::Powerup(new)) = (old, new)
        && (old.share != new.share || old.number != new.number)
    {
        return false;
    }
    let old_names = surviving_names(trial, key, old);
    old_names.is_some() && old_names == surviving_names(trial, key, new)
}

impl Proof<'_> {
    pub(super) fn compare_type(&self, pair: &TypePair<'_>, findings: &mut Findings) {
        let TypePair { trial, was, now, in_rival, .. } = *pair;
        // A section is skipped if its type no longer exists in time.
        let is_too_late = |layer: LayerId| {
            let file = trial.new.game.layer(layer);
            file.is_some_and(|file| file.document.section(&now.id).is_some())
                && in_rival.is_none_or(|rival| rival.read_in.contains(layer))
        };
        if was.read_in.iter().any(|layer| !now.read_in.contains(layer) && is_too_late(layer)) {
            self.keep_alive(trial, was, findings);
        }
        self.compare_art(pair, findings);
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

    /// A type keeps its art unless the change gives it another image, or names those lines.
    fn compare_art(&self, pair: &TypePair<'_>, findings: &mut Findings) {
        let TypePair { trial, old_rules, was, now, .. } = *pair;
        let has_same_files = std::ptr::eq(old_rules.art(), trial.new.rules().art());
        let has_new_image = was.kind != Kind::Animation && was.image() != now.image();
        let is_merge = matches!(self.baseline, Baseline::Merged { .. });
        if (has_same_files && was.id == now.id)
            || has_new_image
            || is_merge
            || was.images().is_empty()
        {
            return;
        }
        for key in changed_art_keys(was, now) {
            let is_asked_in = |section: &Arc<str>| {
                self.asked.has(section, key.name) || self.inherited.has(section, key.name)
            };
            let is_asked = is_asked_in(&now.id) || now.images().iter().any(is_asked_in);
            if !is_asked && !names_the_same(trial, key, &was.value(key), &now.value(key)) {
                self.report_value(pair, key, findings);
            }
        }
    }

    /// Whether a key that differs was meant to.
    fn is_expected(&self, pair: &TypePair<'_>, key: &'static Key) -> bool {
        let TypePair { trial, was, now, in_rival, .. } = *pair;
        let is_meant = match self.baseline {
            // Whose line counts is no side effect of a merge. What a missing line does can be.
            Baseline::Merged { .. } => {
                is_written(now, key)
                    || in_rival.is_some_and(|rival| rival.value(key) == now.value(key))
            }
            Baseline::Edited | Baseline::Earlier(_) | Baseline::Undone { .. } => {
                // In a lobby's file, a companion can take the place of another file's line.
                let is_in_lobby = now.setting(key).is_some_and(|line| line.layer().is_lobby());
                let is_companion = is_in_lobby && self.declared.companions.contains(key.name);
                !is_companion
                    && (self.asked.has(&was.id, key.name) || self.inherited.has(&was.id, key.name))
            }
        };
        is_meant || names_the_same(trial, key, &was.value(key), &now.value(key))
    }

    fn report_value(&self, pair: &TypePair<'_>, key: &'static Key, findings: &mut Findings) {
        let TypePair { trial, old_rules, was, now, .. } = *pair;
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
        let section = now.id.to_string();
        let key = key.name.to_owned();
        findings.side_effects.push(SideEffect {
            section,
            key,
            old,
            new,
            occasion: trial.occasion.clone(),
        });
    }

    /// Whether a key has its value from a line of another section that the change names.
    fn is_copy_of_asked(&self, load: &Analysis, object: &Object, key: &Key) -> bool {
        let Some(Setting { source: Source::Copied(loc), .. }) = object.setting(key) else {
            return false;
        };
        let Some((section, entry)) = load.game.line(*loc) else { return false };
        self.asked.has(section, entry.key) || self.inherited.has(section, entry.key)
    }

    /// Whether the engine works the value out from a key that the change names.
    fn is_derived(&self, pair: &TypePair<'_>, key: &'static Key) -> bool {
        let TypePair { trial, was, now, .. } = *pair;
        // A line that names a sound counts once the list has that sound.
        if key.value_type.names_sounds()
            && self.asked.of(MediaKind::Sound.registry()).is_some()
            && is_written(now, key)
            && !is_written(was, key)
        {
            return true;
        }
        if self.is_copy_of_asked(&trial.new, now, key)
            || trial.olds.iter().any(|old| self.is_copy_of_asked(old, was, key))
        {
            return true;
        }
        let is_computed = !is_written(was, key) && !is_written(now, key);
        let has_asked_cause = self.asked.of(&now.id).is_some()
            || self.inherited.of(&now.id).is_some()
            || (Kind::TECHNOS.contains(&now.kind) && self.asked.of("General").is_some());
        is_computed && has_asked_cause && was.id == now.id
    }
}
