//! Writing rules keys along with the lines that keep every other value as it was.

use std::sync::Arc;

use super::Refusal;
use super::proof::Keys;
use super::transaction::Edit;
use crate::engine::{Key, Kind};
use crate::model::analysis::Analysis;
use crate::model::game::{Layer, LayerId, LayerSet, Mode, Scenario};
use crate::model::rules::{Fidelity, Object, Rules, Setting, Source};

/// The scenarios that read a layer, the current one's Firestorm setting first.
pub(super) fn scenarios_reading(analysis: &Analysis, layer: LayerId) -> Vec<Scenario> {
    let game =
        if layer.is_map() { analysis.game.clone() } else { analysis.game.clone().with_map(None) };
    let mut scenarios = game.scenarios();
    scenarios.retain(|scenario| scenario.skips(layer).is_none());
    if scenarios.is_empty() {
        scenarios.push(Scenario {
            mode: if layer == LayerId::MapIni { Mode::Campaign } else { Mode::Skirmish },
            firestorm: true,
        });
    }
    scenarios.sort_by_key(|scenario| scenario.firestorm != analysis.scenario.firestorm);
    scenarios
}

/// A value as it has to be written: a line cannot be empty.
pub(super) fn writable(rules: &Rules, object: &Object, key: &'static Key) -> Option<String> {
    let text = rules.spelled(object, key)?;
    if text.is_empty() {
        key.value_type.is_list_of_names().then(|| "none".into())
    } else {
        Some(text)
    }
}

/// The rules as far as the edited layer, before and after the edit, in one scenario.
struct Effect {
    firestorm: bool,
    old: Arc<Rules>,
    new: Arc<Rules>,
}

impl Effect {
    /// The settings that changed a value of the section without having been asked for.
    fn side_effects<'a>(
        &'a self,
        section: &'a str,
        asked: &'a [(&str, &str)],
    ) -> impl Iterator<Item = (Kind, &'a Setting)> {
        let is_asked = |setting: &Setting| asked.iter().any(|(key, _)| *key == setting.key.name);
        // A unit's first section gives it the values that every unit has, which are not worth undoing.
        let is_first_section = move |was: &Object, now: &Object| {
            let mut lines =
                now.log().iter().filter(|setting| matches!(setting.source, Source::Line(_)));
            was.read_in.is_empty() && Kind::TECHNOS.contains(&now.kind) && lines.all(is_asked)
        };
        let pairs = self
            .new
            .readers(section)
            .into_iter()
            .filter_map(|now| Some((self.old.find(now.kind, section)?, now)));
        pairs.filter(move |(was, now)| !is_first_section(was, now)).flat_map(move |(was, now)| {
            let others =
                now.log().iter().filter(move |setting| now.wins(setting) && !is_asked(setting));
            others
                .filter(|setting| *was.value(setting.key) != setting.value)
                .map(|setting| (now.kind, setting))
        })
    }
}

impl Edit<'_> {
    /// Writes keys into a section, makes sure that the layer reads it, and repeats what its presence would reset.
    /// A key with an empty text is meant to be reset, and is left out.
    pub(super) fn write_rules(
        &mut self,
        id: LayerId,
        section: &str,
        values: &[(&str, &str)],
    ) -> Result<(), Refusal> {
        let (baseline, layer) = (self.after(), self.layer(id)?);
        for (key, value) in values.iter().filter(|(_, value)| !value.is_empty()) {
            self.draft(&layer).set(section, key, value);
        }
        let widest = baseline.replays().of_all_layers();
        let Some((object, _)) = values.iter().find_map(|(key, _)| widest.reader_of(section, key))
        else {
            return Ok(());
        };
        if !object.read_in.contains(id) {
            if object.kind == Kind::Levitation && layer.document.section("General").is_none() {
                self.open_general(&layer, &widest)?;
            }
            self.make_read(&layer, object);
            self.write_companions(&baseline, id, section, values)?;
        }
        Ok(())
    }

    /// Gives every section that is new to its layer its companions, however it came to be there.
    pub(super) fn keep_reset_values(
        &mut self,
        baseline: &Analysis,
        asked: &Keys,
    ) -> Result<(), Refusal> {
        let after = self.after();
        for layer in after.game.layers(LayerSet::RULES) {
            if self.declared.replaced_layers.contains(layer.id) {
                continue;
            }
            let old = baseline.game.slot(layer.id).filter(|old| old.file == layer.file);
            let Some(old) = old.filter(|old| old.source != layer.source) else { continue };
            for section in asked.sections() {
                let is_new = layer.document.section(section).is_some()
                    && old.document.section(section).is_none()
                    && !self.accompanied.contains(&(layer.id, section.into()));
                if is_new && !baseline.replays().of_all_layers().readers(section).is_empty() {
                    let entries = layer.document.entries(section);
                    let written: Vec<_> = entries.map(|entry| (entry.key, entry.value)).collect();
                    self.write_companions(baseline, layer.id, section, &written)?;
                }
            }
        }
        Ok(())
    }

    /// Gives a layer a `[General]` section, by repeating a value that no later file changes.
    fn open_general(&mut self, layer: &Layer, rules: &Rules) -> Result<(), Refusal> {
        let general = rules.global(Kind::General);
        let is_steady = |setting: &&Setting| {
            let mut all = general.log().iter().filter(|other| other.key == setting.key);
            setting.fidelity == Fidelity::AsWritten
                && setting.key.value_type.targets().is_empty()
                && all.all(|other| other.source.loc().layer == LayerId::Rules)
        };
        let Some(key) = general.log().iter().find(is_steady).map(|setting| setting.key) else {
            return Ok(());
        };
        let Some(text) = writable(rules, general, key) else { return Ok(()) };
        self.notes.push(format!(
            "Also repeated [General] {} in {}, which would not read [LEVITATION] otherwise.",
            key.name, layer.name
        ));
        self.write_rules(layer.id, &general.id, &[(key.name, &text)])
    }

    fn make_read(&mut self, layer: &Arc<Layer>, object: &Object) {
        let after = self.after().replays().of_all_layers();
        if after.find(object.kind, &object.id).is_some_and(|found| found.read_in.contains(layer.id))
        {
            return;
        }
        match object.kind.registry() {
            Some(registry) if object.kind == Kind::Tiberium => {
                self.draft(layer).set(registry, &object.position.to_string(), &object.id);
            }
            Some(registry)
                if object.kind != Kind::Theater && object.created_in() >= Some(layer.id) =>
            {
                self.register(layer, registry, &object.id);
            }
            _ => return,
        }
        self.notes.push(format!(
            "Also listed {} in {}, which would not read its section otherwise.",
            object.id, layer.name
        ));
    }

    /// Repeats the values that a section, new to its layer, would reset by leaving them out.
    fn write_companions(
        &mut self,
        baseline: &Analysis,
        id: LayerId,
        section: &str,
        asked: &[(&str, &str)],
    ) -> Result<(), Refusal> {
        self.accompanied.insert((id, section.into()));
        let after = self.after();
        let layer = self.layer(id)?;
        let effect = |scenario: Scenario| {
            let [old, new] = [baseline, &after]
                .map(|side| side.replays().of_layers(scenario.layers() & LayerSet::through(id)));
            Effect { firestorm: scenario.firestorm, old, new }
        };
        let effects: Vec<_> = scenarios_reading(baseline, id).into_iter().map(effect).collect();
        let mut disturbed = Vec::new();
        for (kind, setting) in effects.iter().flat_map(|effect| effect.side_effects(section, asked))
        {
            match setting.source {
                Source::Omission(_) if !disturbed.contains(&(kind, setting.key)) => {
                    disturbed.push((kind, setting.key));
                }
                Source::Line(_) => self.warn_of_skipped_lines(&layer, section),
                _ => {}
            }
        }
        if disturbed.is_empty() {
            return Ok(());
        }
        let for_firestorm: Vec<_> = disturbed
            .iter()
            .filter_map(|&(kind, key)| self.repeat_value(&layer, &effects, kind, section, key))
            .collect();
        let keys: Vec<_> = disturbed.iter().map(|(_, key)| key.name).collect();
        self.declared.companions.extend(&keys);
        self.notes.push(format!(
            "Also wrote {}, which the new [{section}] in {} would have reset.",
            keys.join(", "),
            layer.name
        ));
        self.write_for_firestorm(section, &for_firestorm, asked)
    }

    pub(super) fn warn_of_skipped_lines(&mut self, layer: &Layer, section: &str) {
        self.caveats.push(format!(
            "{} has other lines in [{section}] that it skipped until now. They will count too.",
            layer.name
        ));
    }

    /// Gives the key with its Firestorm value, if that differs and has to go into the expansion's multiplayer file.
    fn repeat_value(
        &mut self,
        layer: &Arc<Layer>,
        effects: &[Effect],
        kind: Kind,
        section: &str,
        key: &'static Key,
    ) -> Option<(&'static str, String)> {
        let old: Vec<_> = effects
            .iter()
            .filter_map(|effect| Some((effect, effect.old.find(kind, section)?)))
            .collect();
        let text_of = |(effect, object): &(&Effect, &Object)| writable(&effect.old, object, key);
        let text_with = |firestorm| {
            old.iter().find(|(effect, _)| effect.firestorm == firestorm).and_then(text_of)
        };
        let text = old.iter().find_map(text_of)?;
        let varies = old.iter().any(|(_, object)| object.value(key) != old[0].1.value(key));
        if let Some(without) =
            text_with(false).filter(|_| varies && layer.id == LayerId::Multiplayer)
        {
            self.draft(layer).set(section, key.name, &without);
            return Some((key.name, text_with(true).unwrap_or_default()));
        } else if varies {
            let [with, without] =
                [true, false].map(|firestorm| text_with(firestorm).unwrap_or("empty".into()));
            self.caveats.push(format!(
                "[{section}] {} is {with} with Firestorm and {without} without, but {} has to repeat one value for both. It would get {text}.",
                key.name, layer.name
            ));
        }
        self.draft(layer).set(section, key.name, &text);
        None
    }

    fn write_for_firestorm(
        &mut self,
        section: &str,
        values: &[(&str, String)],
        asked: &[(&str, &str)],
    ) -> Result<(), Refusal> {
        let expansion = self.layer(LayerId::MultiplayerFs)?;
        if values.is_empty() || expansion.document.section(section).is_some() {
            return Ok(());
        }
        let keys = values.iter().map(|(key, _)| *key).collect::<Vec<_>>().join(", ");
        self.notes.push(format!(
            "No one {keys} serves Firestorm both on and off, so its Firestorm value goes to {}.",
            expansion.name
        ));
        let mut values: Vec<_> = values.iter().map(|(key, text)| (*key, text.as_str())).collect();
        // A section without keys does not exist.
        if values.iter().all(|(_, text)| text.is_empty()) {
            values.extend(asked);
        }
        self.write_rules(LayerId::MultiplayerFs, section, &values)
    }
}
