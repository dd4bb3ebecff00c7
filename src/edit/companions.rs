//! Companion lines: a section that is new to a layer resets some keys by leaving them out, so it
//! has to repeat their values.

use std::sync::Arc;

use super::Refusal;
use super::proof::Keys;
use super::rule_writing::{KeyValue, SectionValues, layers_through, scenarios_reading};
use super::transaction::Edit;
use crate::engine::quirks::Omission;
use crate::engine::{Key, Kind};
use crate::model::analysis::Analysis;
use crate::model::game::{Layer, LayerId, LayerSet};
use crate::model::rules::{Object, Rules, Setting, Source, changed_keys};

/// The rules as far as the edited layer, before and after the edit, in one scenario.
struct Effect {
    firestorm: bool,
    old: Arc<Rules>,
    new: Arc<Rules>,
}

/// A key that a new section resets.
#[derive(Clone, Copy, PartialEq)]
struct Disturbed {
    /// Objects of several kinds can read one section.
    kind: Kind,
    key: &'static Key,
}

/// What a new section does beyond what was asked.
#[derive(Default)]
struct SideEffects {
    resets: Vec<Disturbed>,
    /// Whether lines that the layer has skipped so far come to count.
    wakes_lines: bool,
}

/// A unit's first section gives it the values that every unit has, which are not worth undoing.
fn is_first_section(was: &Object, now: &Object, asked: &SectionValues<'_>) -> bool {
    let mut lines = now.log().iter().filter(|setting| setting.is_written());
    was.read_in.is_empty()
        && Kind::TECHNOS.contains(&now.kind)
        && lines.all(|setting| asked.has(setting.key.name))
}

/// Whether an omitted key takes the value of one that is asked for, and so is meant to follow it.
fn is_copy_of_asked(effect: &Effect, key: &Key, asked: &SectionValues<'_>) -> bool {
    effect.new.engine().quirks.omissions.iter().any(|omission| match omission {
        Omission::Copies { key: copy, from } => copy.name == key.name && asked.has(from.name),
        _ => false,
    })
}

impl SideEffects {
    fn of(effects: &[Effect], asked: &SectionValues<'_>) -> SideEffects {
        let mut found = SideEffects::default();
        for effect in effects {
            for now in effect.new.readers(asked.section) {
                let Some(was) = effect.old.find(now.kind, asked.section) else { continue };
                if is_first_section(was, now, asked) {
                    continue;
                }
                let mut changed = changed_keys(was, now);
                changed.retain(|key| !asked.has(key.name) && !is_copy_of_asked(effect, key, asked));
                for setting in now.log() {
                    if changed.contains(&setting.key) && now.wins(setting) {
                        found.add(now.kind, setting);
                    }
                }
            }
        }
        found
    }

    fn add(&mut self, kind: Kind, setting: &Setting) {
        let disturbed = Disturbed { kind, key: setting.key };
        match setting.source {
            Source::Omission(_) if !self.resets.contains(&disturbed) => self.resets.push(disturbed),
            Source::Line(_) => self.wakes_lines = true,
            Source::Omission(_) | Source::Forced(_) | Source::Copied(_) => {}
        }
    }
}

/// What a disturbed key held before the edit.
struct EarlierValue {
    /// In the first scenario in which it can be written.
    text: String,
    /// Whether the scenarios disagree on it.
    varies: bool,
    with_firestorm: Option<String>,
    without_firestorm: Option<String>,
}

impl EarlierValue {
    /// `None` if no line could say it.
    fn of(effects: &[Effect], section: &str, disturbed: Disturbed) -> Option<EarlierValue> {
        let Disturbed { kind, key } = disturbed;
        let mut first_object: Option<&Object> = None;
        let mut first_text = None;
        let mut varies = false;
        let mut with_firestorm = None;
        let mut without_firestorm = None;
        for effect in effects {
            let Some(object) = effect.old.find(kind, section) else { continue };
            let first = *first_object.get_or_insert(object);
            varies |= object.value(key) != first.value(key);

            let text = effect.old.writable(object, key);
            if first_text.is_none() {
                first_text = text.clone();
            }
            let of_its_kind =
                if effect.firestorm { &mut with_firestorm } else { &mut without_firestorm };
            if of_its_kind.is_none() {
                *of_its_kind = text;
            }
        }
        Some(EarlierValue { text: first_text?, varies, with_firestorm, without_firestorm })
    }
}

fn key_list<'a>(keys: impl Iterator<Item = &'a str>) -> String {
    keys.collect::<Vec<_>>().join(", ")
}

impl Edit<'_> {
    /// Gives every section that is new to its layer its companions, however it came to be there.
    pub(super) fn keep_reset_values(
        &mut self,
        baseline: &Analysis,
        asked: &Keys,
    ) -> Result<(), Refusal> {
        let after = self.after();
        for layer in after.game.layers(LayerSet::RULES) {
            let Some(old) = baseline.game.slot(layer.id) else { continue };
            let is_edited = old.file == layer.file && old.source != layer.source;
            if !is_edited || self.declared.replaced_layers.contains(layer.id) {
                continue;
            }
            let mut new_sections = Vec::new();
            for section in asked.sections() {
                let is_new = layer.document.section(section).is_some()
                    && old.document.section(section).is_none()
                    && !self.accompanied.contains(&(layer.id, section.into()));
                if is_new && !baseline.replays().of_all_layers().readers(section).is_empty() {
                    let mut written = SectionValues::new(section);
                    for entry in layer.document.entries(section) {
                        written.set(entry.key, entry.value.into());
                    }
                    new_sections.push(written);
                }
            }
            if !new_sections.is_empty() {
                let new_sections: Vec<&SectionValues<'_>> = new_sections.iter().collect();
                self.write_companions(baseline, layer.id, &new_sections)?;
            }
        }
        Ok(())
    }

    /// Repeats the values that some sections, new to their layer, would reset by leaving them out.
    pub(super) fn write_companions(
        &mut self,
        baseline: &Analysis,
        id: LayerId,
        sections: &[&SectionValues<'_>],
    ) -> Result<(), Refusal> {
        let after = self.after();
        let layer = self.layer(id)?;
        let mut effects = Vec::new();
        for scenario in scenarios_reading(baseline, id) {
            let layers = layers_through(scenario, id);
            effects.push(Effect {
                firestorm: scenario.firestorm,
                old: baseline.replays().of_layers(layers),
                new: after.replays().of_layers(layers),
            });
        }
        let counterpart = id.spec().firestorm_counterpart;
        let mut for_counterpart = Vec::new();
        for &asked in sections {
            self.accompanied.insert((id, asked.section.into()));
            let firestorm_values = self.accompany(&layer, &effects, asked);
            if let Some(counterpart) = counterpart
                && let Some(values) =
                    self.counterpart_section(counterpart, asked, firestorm_values)?
            {
                for_counterpart.push(values);
            }
        }
        match counterpart {
            Some(counterpart) if !for_counterpart.is_empty() => {
                self.write_rules(counterpart, &for_counterpart)
            }
            _ => Ok(()),
        }
    }

    /// Writes one section's companions. Gives the values that have to differ with Firestorm on.
    fn accompany(
        &mut self,
        layer: &Arc<Layer>,
        effects: &[Effect],
        asked: &SectionValues<'_>,
    ) -> Vec<KeyValue<'static>> {
        let section = asked.section;
        let SideEffects { resets, wakes_lines } = SideEffects::of(effects, asked);
        if wakes_lines {
            self.warn_of_skipped_lines(layer, section);
        }
        let mut firestorm_values = Vec::new();
        for &disturbed in &resets {
            let key = disturbed.key.name;
            self.declared.companions.insert(key);
            let Some(earlier) = EarlierValue::of(effects, section, disturbed) else { continue };
            // With a counterpart, each of the two files can hold one of the values.
            if earlier.varies
                && layer.id.spec().firestorm_counterpart.is_some()
                && let Some(without) = &earlier.without_firestorm
            {
                self.draft(layer).set(section, key, without);
                firestorm_values.push(KeyValue { key, text: earlier.with_firestorm });
                continue;
            }
            if earlier.varies {
                self.warn_of_one_value_for_both(layer, section, key, &earlier);
            }
            self.draft(layer).set(section, key, &earlier.text);
        }
        if !resets.is_empty() {
            let keys = key_list(resets.iter().map(|disturbed| disturbed.key.name));
            let file = &layer.name;
            self.notes.push(format!(
                "The change includes {keys}, which the new [{section}] in {file} would have reset."
            ));
        }
        firestorm_values
    }

    /// Says that a section comes to be read, with lines that the change did not write.
    pub(super) fn warn_of_skipped_lines(&mut self, layer: &Layer, section: &str) {
        self.caveats.push(format!(
            "{} has other lines in [{section}] that it skipped until now. They will count too.",
            layer.name
        ));
    }

    fn warn_of_one_value_for_both(
        &mut self,
        layer: &Layer,
        section: &str,
        key: &str,
        earlier: &EarlierValue,
    ) {
        let with = earlier.with_firestorm.as_deref().unwrap_or("empty");
        let without = earlier.without_firestorm.as_deref().unwrap_or("empty");
        self.caveats.push(format!(
            "[{section}] {key} is {with} with Firestorm and {without} without, \
             but {} has to repeat one value for both. It would get {}.",
            layer.name, earlier.text
        ));
    }

    /// The section that a layer's Firestorm counterpart needs, unless it has one of its own.
    fn counterpart_section<'v>(
        &mut self,
        counterpart: LayerId,
        asked: &SectionValues<'v>,
        mut values: Vec<KeyValue<'v>>,
    ) -> Result<Option<SectionValues<'v>>, Refusal> {
        if values.is_empty() {
            return Ok(None);
        }
        let expansion = self.layer(counterpart)?;
        if expansion.document.section(asked.section).is_some() {
            return Ok(None);
        }
        let keys = key_list(values.iter().map(|value| value.key));
        self.notes.push(format!(
            "No one {keys} serves Firestorm both on and off, so its Firestorm value goes to {}.",
            expansion.name
        ));
        // A section without keys does not exist, and so would reset nothing.
        if values.iter().all(|value| value.text.is_none()) {
            values.extend(asked.values.iter().cloned());
        }
        Ok(Some(SectionValues { section: asked.section, values }))
    }
}
