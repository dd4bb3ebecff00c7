//! Writing values into sections of the rules, so that the layer reads them.

use std::sync::Arc;

use super::Refusal;
use super::transaction::Edit;
use crate::engine::Kind;
use crate::model::analysis::Analysis;
use crate::model::game::{Home, Layer, LayerId, LayerSet, Mode, Scenario};
use crate::model::rules::{Fidelity, Object, Rules, Setting};

/// The scenarios that read a layer, the current one's Firestorm setting first. There is always one.
pub(super) fn scenarios_reading(analysis: &Analysis, layer: LayerId) -> Vec<Scenario> {
    let game = &analysis.game;
    let mut scenarios = match layer.spec().home {
        Home::Game => game.without_map().scenarios(),
        Home::Map => game.scenarios(),
        Home::Lobby => game.scenarios_of_lobby_file(layer),
    };
    if layer.is_map() {
        // Any option can be off, so the map cannot count on one.
        for scenario in &mut scenarios {
            scenario.merged = game.line_up_of(layer);
        }
    }
    scenarios.retain(|scenario| scenario.skips(layer).is_none());
    if scenarios.is_empty() {
        scenarios.push(Scenario::new(layer.spec().only_in.unwrap_or(Mode::Skirmish), true));
    }
    scenarios.sort_by_key(|scenario| scenario.firestorm != analysis.scenario.firestorm);
    scenarios
}

/// The layers that a scenario has read once it is done with one. A lobby's file is for any map.
pub(super) fn layers_through(scenario: Scenario, layer: LayerId) -> LayerSet {
    let read = scenario.layers() & LayerSet::through(layer);
    if layer.is_lobby() { read & LayerSet::WITHOUT_MAP } else { read }
}

/// One key that a change means to alter.
#[derive(Clone)]
pub(super) struct KeyValue<'a> {
    pub key: &'a str,
    /// `None` is left out on purpose, so that the section resets it.
    pub text: Option<String>,
}

/// The keys that a change means to alter in one section.
pub(super) struct SectionValues<'a> {
    pub section: &'a str,
    pub values: Vec<KeyValue<'a>>,
}

impl<'a> SectionValues<'a> {
    pub(super) fn new(section: &'a str) -> SectionValues<'a> {
        SectionValues { section, values: Vec::new() }
    }

    pub(super) fn with_one(section: &'a str, key: &'a str, text: String) -> SectionValues<'a> {
        SectionValues { section, values: vec![KeyValue { key, text: Some(text) }] }
    }

    pub(super) fn set(&mut self, key: &'a str, text: String) {
        self.values.push(KeyValue { key, text: Some(text) });
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.values.iter().any(|value| value.key == key)
    }

    /// The object that reads the first of the keys that any does.
    fn reader<'r>(&self, rules: &'r Rules) -> Option<&'r Object> {
        let (object, _) =
            self.values.iter().find_map(|value| rules.reader_of(self.section, value.key))?;
        Some(object)
    }
}

/// A setting that can be repeated in any layer without changing anything.
fn is_steady(general: &Object, setting: &Setting) -> bool {
    let mut of_its_key = general.log().iter().filter(|other| other.key == setting.key);
    setting.fidelity == Fidelity::AsWritten
        && setting.key.value_type.targets().is_empty()
        && of_its_key.all(|other| other.layer() == LayerId::Rules)
}

impl Edit<'_> {
    /// Writes keys into one layer, makes sure that it reads their sections, and repeats what the
    /// presence of a new section would reset. The rules are loaded as often for a thousand as for one.
    pub(super) fn write_rules(
        &mut self,
        id: LayerId,
        sections: &[SectionValues<'_>],
    ) -> Result<(), Refusal> {
        let baseline = self.after();
        let layer = self.layer(id)?;
        for SectionValues { section, values } in sections {
            for KeyValue { key, text } in values {
                if let Some(text) = text {
                    self.draft(&layer).set(section, key, text);
                }
            }
        }

        let rules = baseline.replays().of_all_layers();
        let mut new_sections = Vec::new();
        let mut their_objects = Vec::new();
        for values in sections {
            if let Some(object) = values.reader(&rules)
                && !object.read_in.contains(id)
            {
                new_sections.push(values);
                their_objects.push(object);
            }
        }
        if new_sections.is_empty() {
            return Ok(());
        }
        if their_objects.iter().any(|object| object.kind == Kind::Levitation) {
            self.open_general(id, &rules)?;
        }
        self.list_unread(&layer, &their_objects);
        self.write_companions(&baseline, id, &new_sections)
    }

    /// `[LEVITATION]` is read only beside a `[General]`, which a repeated value can make.
    fn open_general(&mut self, id: LayerId, rules: &Rules) -> Result<(), Refusal> {
        let general = rules.global(Kind::General);
        let after = self.after();
        if after.game.layer(id).is_some_and(|layer| layer.document.section(&general.id).is_some()) {
            return Ok(());
        }
        let Some(steady) = general.log().iter().find(|setting| is_steady(general, setting)) else {
            return Ok(());
        };
        let Some(text) = rules.writable(general, steady.key) else { return Ok(()) };
        let key = steady.key.name;
        self.notes.push(format!(
            "Also repeated [General] {key} in {}, which would not read [LEVITATION] otherwise.",
            after.game.name(id)
        ));
        self.write_rules(id, &[SectionValues::with_one(&general.id, key, text)])
    }

    /// Lists the types whose new sections the layer would skip, since it does not know them in time.
    fn list_unread(&mut self, layer: &Arc<Layer>, objects: &[&Object]) {
        let rules = self.after().replays().of_all_layers();
        for object in objects {
            let now = rules.find(object.kind, &object.id);
            if now.is_some_and(|now| now.read_in.contains(layer.id)) {
                continue;
            }
            let Some(registry) = object.kind.registry() else { continue };
            if object.kind == Kind::Theater
                || object.created_in().map(LayerId::pass) < Some(layer.id.pass())
            {
                continue;
            }
            self.register(layer, registry, &object.id);
            self.notes.push(format!(
                "Also listed {} in {}, which would not read its section otherwise.",
                object.id, layer.name
            ));
        }
    }
}
