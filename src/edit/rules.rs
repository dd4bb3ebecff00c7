//! Edits to the rules, with the companions that keep every other value as it was.

use std::sync::Arc;

use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::analysis::{Analysis, Stack, Target, Verdict};
use crate::game::{Layer, LayerId, LayerSet, Mode, Scenario, Seed};
use crate::ini::{check_key, check_section, check_value, trim, value};
use crate::rules::{Ignored, Object, Rules, Setting, Source};
use crate::schema::{Key, Kind, Value, ValueType};

/// Refuses a value that the game would not read as it looks, and says what it would make of it.
pub fn check_rule_value(key: &Key, text: &str) -> Result<(), Refusal> {
    check_value(text)?;
    let (name, wanted) = (key.name, key.value_type.expectation());
    let is_padded_list = key.value_type.is_list_of_names() && value::items(text).any(|item| trim(item) != item);
    match key.value_type.read(text) {
        _ if is_padded_list => refuse!("{name} takes {wanted}. The game would count the space as part of a name."),
        None => refuse!("{name} takes {wanted}. The game would skip \"{text}\" and keep the earlier value."),
        Some(_) if key.value_type == ValueType::Verses && value::items(text).count() < 5 => {
            refuse!("{name} takes {wanted}. With fewer the game crashes.")
        }
        Some(reading) if !reading.as_written => {
            refuse!(
                "{name} takes {wanted}. The game would read \"{text}\" as {}.",
                key.spell(&reading.value).unwrap_or_default()
            )
        }
        Some(_) => Ok(()),
    }
}

fn is_map_number(key: &str) -> bool {
    matches!(key, "NumPlayers" | "Width" | "Height") || key.parse::<u32>().is_ok()
}

/// The scenarios that read a layer, the current one's Firestorm setting first.
pub(super) fn scenarios_reading(analysis: &Analysis, layer: LayerId) -> Vec<Scenario> {
    let game = if layer.is_map() { analysis.game.clone() } else { analysis.game.clone().with_map(None) };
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
    if text.is_empty() { key.value_type.is_list_of_names().then(|| "none".into()) } else { Some(text) }
}

impl Edit<'_> {
    /// Writes keys into a section, makes sure that the layer reads it, and repeats what its presence would reset.
    /// A key with an empty text is meant to be reset, and is left out.
    pub(super) fn write_rules(&mut self, id: LayerId, section: &str, values: &[(&str, &str)]) -> Result<(), Refusal> {
        let (baseline, layer) = (self.after(), self.layer(id)?);
        values
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .for_each(|(key, value)| self.draft(&layer).set(section, key, value));
        let widest = baseline.replays().widest();
        let Some((object, _)) = values.iter().find_map(|(key, _)| widest.reader_of(section, key)) else {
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

    /// Gives a layer a `[General]` section, by repeating a value that no later file changes.
    fn open_general(&mut self, layer: &Layer, rules: &Rules) -> Result<(), Refusal> {
        let general = rules.global(Kind::General);
        let is_steady = |setting: &&Setting| {
            let mut all = general.log().iter().filter(|other| other.key == setting.key);
            matches!(setting.key.value_type, ValueType::Int | ValueType::Bool)
                && all.all(|other| other.source.loc().layer == LayerId::Rules)
        };
        let Some(key) = general.log().iter().find(is_steady).map(|setting| setting.key) else { return Ok(()) };
        let Some(text) = writable(rules, general, key) else { return Ok(()) };
        self.notes.push(format!(
            "Also repeated [General] {} in {}, which would not read [LEVITATION] otherwise.",
            key.name, layer.name
        ));
        self.write_rules(layer.id, &general.id, &[(key.name, &text)])
    }

    fn make_read(&mut self, layer: &Arc<Layer>, object: &Object) {
        let after = self.after().replays().widest();
        if after.find(object.kind, &object.id).is_some_and(|found| found.read_in.contains(layer.id)) {
            return;
        }
        match object.kind.registry() {
            Some(registry) if object.kind == Kind::Tiberium => {
                self.draft(layer).set(registry, &object.position.to_string(), &object.id)
            }
            Some(registry) if object.kind != Kind::Theater && object.created_in() >= Some(layer.id) => {
                self.register(layer, registry, &object.id);
            }
            _ => return,
        }
        self.notes
            .push(format!("Also listed {} in {}, which would not read its section otherwise.", object.id, layer.name));
    }

    fn write_companions(
        &mut self,
        baseline: &Analysis,
        id: LayerId,
        section: &str,
        asked: &[(&str, &str)],
    ) -> Result<(), Refusal> {
        let (after, layer, scenarios) = (self.after(), self.layer(id)?, scenarios_reading(baseline, id));
        let replay = |analysis: &Analysis, scenario: &Scenario| {
            analysis.replays().of_layers(scenario.layers() & LayerSet::through(id))
        };
        let replays: Vec<_> =
            scenarios.iter().map(|scenario| (replay(baseline, scenario), replay(&after, scenario))).collect();
        let mut disturbed = Vec::new();
        for (old, new) in &replays {
            for (was, now) in
                new.readers(section).into_iter().filter_map(|now| Some((old.find(now.kind, section)?, now)))
            {
                // A unit's first section gives it the values that every unit has, which are not worth undoing.
                if was.read_in.is_empty()
                    && Kind::TECHNOS.contains(&now.kind)
                    && now.log().iter().all(|setting| {
                        !matches!(setting.source, Source::Line(_))
                            || asked.iter().any(|(key, _)| *key == setting.key.name)
                    })
                {
                    continue;
                }
                let others = now
                    .log()
                    .iter()
                    .filter(|setting| now.wins(setting) && asked.iter().all(|(key, _)| *key != setting.key.name));
                for setting in others.filter(|setting| *was.value(setting.key) != setting.value) {
                    match setting.source {
                        Source::Omission(_) if !disturbed.contains(&(now.kind, setting.key)) => {
                            disturbed.push((now.kind, setting.key))
                        }
                        Source::Line(_) => {
                            self.caveats.push(format!(
                                "{} has other lines in [{section}] that it skipped until now. They will count too.",
                                layer.name
                            ));
                        }
                        _ => {}
                    }
                }
            }
        }
        let mut for_firestorm = Vec::new();
        for &(kind, key) in &disturbed {
            let old_values = scenarios.iter().zip(&replays).filter_map(|(scenario, (old, _))| {
                let object = old.find(kind, section)?;
                Some((scenario.firestorm, object.value(key).into_owned(), writable(old, object, key)))
            });
            let old_values: Vec<(bool, Value, Option<String>)> = old_values.collect();
            let text_for = |firestorm| old_values.iter().find(|old| old.0 == firestorm).and_then(|old| old.2.clone());
            let Some(mut text) = old_values.iter().find_map(|old| old.2.clone()) else { continue };
            if old_values.iter().any(|old| old.1 != old_values[0].1) {
                match (id, text_for(false), text_for(true)) {
                    (LayerId::Multiplayer, Some(without), with) => {
                        text = without;
                        for_firestorm.push((key.name, with.unwrap_or_default()));
                    }
                    (_, without, with) => self.caveats.push(format!(
                        "[{section}] {} is {} with Firestorm and {} without, but {} has to repeat one value for both. It would get {text}.",
                        key.name, with.unwrap_or("empty".into()), without.unwrap_or("empty".into()), layer.name
                    )),
                }
            }
            self.draft(&layer).set(section, key.name, &text);
        }
        if !disturbed.is_empty() {
            let keys: Vec<_> = disturbed.iter().map(|(_, key)| key.name).collect();
            self.notes.push(format!(
                "Also wrote {}, which the new [{section}] in {} would have reset.",
                keys.join(", "),
                layer.name
            ));
        }
        let expansion = self.layer(LayerId::MultiplayerFs)?;
        if !for_firestorm.is_empty() && expansion.document.section(section).is_none() {
            let mut values: Vec<_> = for_firestorm.iter().map(|(key, text)| (*key, text.as_str())).collect();
            let keys: Vec<_> = values.iter().map(|(key, _)| *key).collect();
            let (keys, name) = (keys.join(", "), &expansion.name);
            self.notes.push(format!(
                "No one {keys} serves Firestorm both on and off, so its Firestorm value goes to {name}."
            ));
            // A section without keys does not exist.
            if values.iter().all(|(_, text)| text.is_empty()) {
                values.extend(asked);
            }
            self.write_rules(LayerId::MultiplayerFs, section, &values)?;
        }
        Ok(())
    }

    fn remove_rule(&mut self, id: LayerId, section: &str, key: &str) -> Result<(), Refusal> {
        let layer = self.layer(id)?;
        if layer
            .source
            .written_section(section)
            .is_none_or(|found| found.written_entries().all(|entry| entry.key != key))
        {
            refuse!("{} has no line of its own for [{section}] {key}.", layer.name);
        }
        self.draft(&layer).remove(section, key);
        let (after, layer) = (self.after(), self.layer(id)?);
        let scenario = scenarios_reading(&after, id)[0];
        let [earlier, now] = [LayerSet::before(id), LayerSet::through(id)]
            .map(|layers| after.replays().of_layers(scenario.layers() & layers));
        if let (Some((was, key)), Some((object, _))) = (earlier.reader_of(section, key), now.reader_of(section, key))
            && object.value(key) != was.value(key)
            && let Some(text) = was.setting(key).and_then(|_| writable(&earlier, was, key))
        {
            self.draft(&layer).set(section, key.name, &text);
            self.notes.push(format!(
                "{} stays with the inherited value, as [{section}] in {} would reset it otherwise.",
                key.name, layer.name
            ));
        }
        self.drop_if_bare(&layer, section);
        Ok(())
    }

    /// Removes a header that has nothing left under it, unless it is the file's last.
    pub(super) fn drop_if_bare(&mut self, layer: &Arc<Layer>, section: &str) {
        let lines = layer.source.section_lines(section);
        let is_bare = matches!(&lines[..], [header] if crate::ini::comment_of(header).is_empty());
        if is_bare && layer.source.sections().nth(1).is_some() {
            self.draft(layer).remove_section(section);
        }
    }

    /// Says so if a line that was just written does not count in the current scenario.
    pub(super) fn note_effect(&mut self, stack: Stack, layer: LayerId, section: &str, key: &str) {
        let after = self.after();
        let trace = after.trace(stack, section, false);
        let verdict = trace.row(key).and_then(|row| row.in_layer(layer)).map(|line| &line.verdict);
        if let Some(reason) = verdict.and_then(|verdict| after.reason(verdict)) {
            let (word, file) = (verdict.map_or("", Verdict::word), after.game.name(layer));
            self.notes.push(format!("In a {}, {key} in {file} is {word}: {reason}.", after.scenario));
        }
    }
}

impl Editor<'_> {
    pub fn set_rule(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        let (key, text) = (trim(key), trim(text));
        check_section(section).and(check_key(key)).and(check_value(text))?;
        let widest = self.analysis.replays().widest();
        let keys = widest.readers(section).into_iter().flat_map(|object| Key::of(object.kind));
        let text = &widest
            .reader_of(section, key)
            .map_or(text.into(), |(_, key)| super::references::respelled(self.analysis, key, text));
        match (
            widest.reader_of(section, key),
            keys.map(|known| known.name).find(|known| known.eq_ignore_ascii_case(key)),
        ) {
            (Some((_, known)), _) => check_rule_value(known, text)?,
            (None, Some(meant)) => refuse!("Keys are case-sensitive: the game reads {meant}, not {key}."),
            (None, None)
                if [Seed::SECTION, "Waypoints"].contains(&section)
                    && is_map_number(key)
                    && !value::is_plain_integer(text) =>
            {
                refuse!("{key} takes a whole number. The game would read \"{text}\" as {}.", value::decimal(text))
            }
            (None, None) => {}
        }
        let mut edit = self.begin(format!("Set [{section}] {key}"));
        edit.write_rules(layer, section, &[(key, text)])?;
        edit.keep_other_types(layer, section, key)?;
        edit.check_names(layer, section, key)?;
        edit.note_effect(Stack::Rules, layer, section, key);
        edit.finish()
    }

    pub fn remove_rule(self, layer: LayerId, section: &str, key: &str) -> Outcome {
        let mut edit = self.begin(format!("Remove [{section}] {key}"));
        edit.remove_rule(layer, section, key)?;
        edit.keep_other_types(layer, section, key)?;
        edit.finish()
    }

    pub fn move_rule(self, from: LayerId, to: LayerId, section: &str, key: &str) -> Outcome {
        let mut edit = self.begin(format!("Move [{section}] {key} to {}", self.analysis.game.name(to)));
        let source = edit.layer(from)?;
        let Some(text) = source.document.value(section, key).filter(|_| from != to) else {
            refuse!("There is nothing to move.")
        };
        edit.remove_rule(from, section, key)?;
        edit.write_rules(to, section, &[(key, text)])?;
        edit.keep_other_types(from.min(to), section, key)?;
        edit.note_effect(Stack::Rules, to, section, key);
        edit.finish()
    }

    /// A new type with the values that `section` has in this scenario, registered last in the layer's list.
    pub fn clone_type(self, section: &str, new_id: &str, layer: LayerId) -> Outcome {
        let rules = self.analysis.rules();
        let Some((object, registry)) =
            rules.readers(section).first().and_then(|object| Some((*object, object.kind.registry()?)))
        else {
            refuse!("[{section}] is not a type that can be registered in this scenario.")
        };
        self.check_new_id(new_id)?;
        let mut edit = self.begin(format!("Clone [{section}] as [{new_id}]"));
        let file = edit.layer(layer)?;
        edit.register(&file, registry, new_id);
        // The clone starts as the original stands after this file, and later files change both alike.
        let so_far = self.analysis.replays().of_layers(self.analysis.scenario.layers() & LayerSet::through(layer));
        let original = so_far.find(object.kind, section).filter(|original| !original.read_in.is_empty());
        let (rules, object) = original.map_or((rules, object), |original| (&so_far, original));
        for row in self.analysis.trace(Stack::Rules, section, false).rows {
            let is_for_extensions = |line: &&crate::analysis::Assignment| {
                line.verdict == Verdict::Ignored(Ignored::UnknownKey) && &*row.key != crate::game::BASE_SECTION
            };
            let text = match row.schema.filter(|key| key.applies_to(object.kind)) {
                Some(key) => object.setting(key).and_then(|_| writable(rules, object, key)),
                None => row.assignments.iter().rfind(is_for_extensions).map(|line| line.text.clone()),
            };
            text.into_iter().for_each(|text| edit.draft(&file).set(new_id, &row.key, &text));
        }
        for later in self.analysis.game.layers(LayerSet::RULES).filter(|later| original.is_some() && later.id > layer) {
            later.document.entries(section).for_each(|entry| edit.draft(later).set(new_id, entry.key, entry.value));
        }
        // Art is found by ID unless Image says otherwise.
        if Kind::TECHNOS.contains(&object.kind) && object.loc_of("Image").is_none() {
            edit.draft(&file).set(new_id, "Image", &object.id);
        }
        edit.select = Some(Target::rules(new_id, None));
        edit.finish()
    }
}
