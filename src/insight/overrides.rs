//! The files of the whole mod that give a rules key a value of their own.

use std::sync::Arc;

use rayon::prelude::*;

use super::uses::{By, Use};
use crate::format::ini::Draft;
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::{FileId, Home, IndexedFile, Layer, LayerSet, ModIndex, Place};
use crate::model::rules::changed_keys;
use crate::model::wording::{plural, some_of};
use crate::sync::Task;

/// One file's line for a key, apart from that of the base rules.
pub struct Override {
    /// The file.
    pub file: FileId,
    /// The line. Its user is the option's label, or the file's name.
    pub line: Use,
    /// Its value, as it is written.
    pub text: String,
    /// Whether every game would be the same without the line.
    pub only_repeats: bool,
}

/// All overrides of one key: those of the global files, then the lobby's, then the maps'.
pub struct Overrides(pub Vec<Override>);

struct Search<'a> {
    section: &'a str,
    key: &'a str,
}

impl Overrides {
    /// Looks through the layers and every map.
    pub fn of(
        analysis: &Analysis,
        index: &ModIndex,
        section: &str,
        key: &str,
        task: &Task,
    ) -> Overrides {
        let search = Search { section, key };
        let global = analysis.with_map(None);
        let mut found = Vec::new();
        for layer in global.game.layers(LayerSet::RULES) {
            if layer.id != Stack::Rules.spec().base_layer {
                found.extend(search.in_layer(&global, layer));
            }
        }
        let maps: Vec<&IndexedFile> = index.maps().filter(|map| search.may_be_in(map)).collect();
        let in_map = |map: &IndexedFile| {
            if task.is_cancelled() {
                return Vec::new();
            }
            let load = global.with_map(Some(&map.files));
            let layers = load.game.layers(LayerSet::MAP);
            layers.filter_map(|layer| search.in_layer(&load, layer)).collect()
        };
        found.extend(maps.into_par_iter().flat_map_iter(in_map).collect::<Vec<_>>());

        // A lobby's file also undoes what maps and earlier options set.
        let merged = found.iter().filter(|found| found.line.layer.is_map_or_lobby());
        if merged.clone().any(|line| !line.only_repeats) {
            for line in found.iter_mut().filter(|found| found.line.layer.is_lobby()) {
                line.only_repeats = false;
            }
        }
        Overrides(found)
    }

    /// "2 maps and 1 lobby file", or `None` if only global files have the key.
    pub fn count_text(&self) -> Option<String> {
        let count =
            |home| self.0.iter().filter(|found| found.line.layer.spec().home == home).count();
        let mut parts = Vec::new();
        for (count, noun) in [(count(Home::Map), "map"), (count(Home::Lobby), "lobby file")] {
            if count > 0 {
                parts.push(plural(count, noun));
            }
        }
        if parts.is_empty() { None } else { Some(some_of(parts)) }
    }

    /// The files whose lines only repeat the value below them.
    pub fn repeating_files(&self) -> Vec<FileId> {
        self.0.iter().filter(|line| line.only_repeats).map(|line| line.file.clone()).collect()
    }
}

impl Search<'_> {
    fn may_be_in(&self, map: &IndexedFile) -> bool {
        map.files.map.facts().overrides.iter().any(|name| name == self.section)
            || map.files.companion.document.get(self.section, self.key).is_some()
    }

    fn in_layer(&self, load: &Analysis, layer: &Arc<Layer>) -> Option<Override> {
        let entry = layer.document.get(self.section, self.key)?;
        let label = if layer.id.is_lobby() { load.game.label(layer.id) } else { &layer.name };
        let Place { path, line, .. } = layer.place(entry.line);
        let map = match &layer.file {
            FileId::Layer(_) => None,
            FileId::Map(path) | FileId::MapIni(path) => Some(path.as_path().into()),
        };
        let line = Use {
            path,
            line,
            section: self.section.into(),
            key: Some(self.key.into()),
            by: By::Id,
            user: label.into(),
            layer: layer.id,
            map,
        };
        Some(Override {
            file: layer.file.clone(),
            line,
            text: entry.value.into(),
            only_repeats: self.is_needless(load, layer),
        })
    }

    /// Whether the section's values stay as they are without the layer's own line.
    fn is_needless(&self, load: &Analysis, layer: &Arc<Layer>) -> bool {
        if layer.is_read_only || layer.source.get(self.section, self.key).is_none() {
            return false;
        }
        let mut draft = Draft::new(layer.source.clone());
        draft.remove(self.section, self.key);
        let without = load.game.clone().with(layer.with_source(Arc::new(draft.finish())));
        let without = load.next(without, load.scenario);

        let mut scenarios = match layer.id.spec().home {
            Home::Game | Home::Map => load.game.scenarios(),
            Home::Lobby => load.game.scenarios_of_lobby_file(layer.id),
        };
        scenarios.retain(|scenario| scenario.skips(layer.id).is_none());
        !scenarios.is_empty()
            && scenarios.into_iter().all(|scenario| {
                // What a later file sets would hide the line's effect.
                let mut read = scenario.layers() & LayerSet::through(layer.id);
                if layer.id.is_map() {
                    read = read & LayerSet::WITHOUT_LOBBY;
                }
                let with = load.replays().of_layers(read);
                let without = without.replays().of_layers(read);
                let Some((was, key)) = with.reader_of(self.section, self.key) else { return false };
                let now = without.find(was.kind, &was.id);
                was.setting(key).is_some_and(|setting| setting.layer() == layer.id)
                    && now.is_some_and(|now| changed_keys(was, now).is_empty())
            })
    }
}
