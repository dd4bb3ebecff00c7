//! Going through the global files and the maps, in every scenario that each can be read in.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::describe::describe;
use super::{By, Use};
use crate::engine::Among;
use crate::format::ini::{LineNumber, value};
use crate::model::analysis::{Analysis, ObjectName, Referent};
use crate::model::game::{FileRole, Layer, LayerSet, MapFiles, MergedFiles, ModIndex, Scenario};
use crate::model::references::{Form, Reference, Site, Word};
use crate::sync::Task;

/// What tells one use from another. Many scenarios and maps can show the same one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct UseIdentity {
    path: Arc<Path>,
    line: LineNumber,
    by: By,
}

type DistinctUses = BTreeMap<UseIdentity, Use>;

/// In the order of the layers, then of the maps. The list is incomplete if the task is cancelled.
pub fn uses(analysis: &Analysis, index: &ModIndex, object: &ObjectName, task: &Task) -> Vec<Use> {
    if task.is_cancelled() {
        return Vec::new();
    }
    let without_map = analysis.with_map(None);
    let search = UseSearch::new(object, analysis, &without_map);

    let open_map = analysis.game.map_files();
    let mut maps = Vec::new();
    if let Some(files) = &open_map {
        maps.push((files, FileRole::Map));
    }
    let home = analysis.home_map(object);
    for file in index.files() {
        // A map's own object is known only there, and in the maps that are based on it.
        if !analysis.game.is_open_map(file.path())
            && home.as_ref().is_none_or(|home| file.files.is_made_of(home))
            && search.may_be_in(&file.files)
        {
            maps.push((&file.files, file.role));
        }
    }
    let in_each_map: Vec<DistinctUses> = maps
        .into_par_iter()
        .map(|(files, role)| {
            if task.is_cancelled() {
                return DistinctUses::new();
            }
            search.in_map(analysis, files, role)
        })
        .collect();

    let mut all = search.in_global_files(&without_map);
    for (identity, used) in in_each_map.into_iter().flatten() {
        all.entry(identity).or_insert(used);
    }
    let (mut sorted, in_maps): (Vec<Use>, Vec<Use>) =
        all.into_values().partition(|used| used.map.is_none());
    sorted.sort_by_key(|used| used.layer);
    sorted.extend(in_maps);
    sorted
}

/// The object that is sought, and how it can be meant whatever the map.
struct UseSearch<'a> {
    object: &'a ObjectName,
    /// Its ID, and the names by which it can be found.
    words: Vec<Word>,
    /// Whether it exists without any map.
    is_global: bool,
}

impl<'a> UseSearch<'a> {
    fn new(object: &'a ObjectName, analysis: &Analysis, without_map: &Analysis) -> UseSearch<'a> {
        let mut words = vec![Word::of(&object.id)];
        // The open map can give it another name.
        for load in [analysis, without_map] {
            let name = load.with_object(object, |_, found| found.findable_name().map(Word::of));
            if let Some(name) = name.flatten() {
                words.push(name);
            }
        }
        let is_global = without_map.with_object(object, |_, _| ()).is_some();
        UseSearch { object, words, is_global }
    }

    /// A quick test that saves loading most maps.
    fn may_be_in(&self, files: &MapFiles) -> bool {
        self.words.iter().any(|&word| files.may_mention(word))
            || (self.is_global && files.last_position(self.object.kind).is_some())
    }

    fn in_global_files(&self, without_map: &Analysis) -> DistinctUses {
        let mut scenarios = without_map.game.scenarios();
        let game = &without_map.game;
        scenarios.push(Scenario { merged: MergedFiles::NONE, ..game.fullest_scenario() });
        for layer in game.layers(LayerSet::LOBBY) {
            scenarios.extend(game.scenarios_of_lobby_file(layer.id).first());
        }
        let mut found = DistinctUses::new();
        for scenario in scenarios {
            self.add_uses(&without_map.in_scenario(scenario), LayerSet::ALL, &mut found);
        }
        found
    }

    fn in_map(&self, analysis: &Analysis, files: &MapFiles, role: FileRole) -> DistinctUses {
        let load = analysis.with_map(Some(files));
        let layers = if self.is_global || role == FileRole::LobbyFile {
            LayerSet::MAP
        } else {
            // A global line can name what only a map defines.
            LayerSet::ALL
        };
        let mut found = DistinctUses::new();
        for scenario in load.game.scenarios() {
            self.add_uses(&load.in_scenario(scenario), layers, &mut found);
        }
        found
    }

    fn add_uses(&self, load: &Analysis, layers: LayerSet, found: &mut DistinctUses) {
        let Some(target) = load.find(self.object.kind, &self.object.id) else { return };
        for layer in load.game.layers(layers & load.scenario.layers()) {
            for reference in layer.references() {
                let Some(by) = self.how_it_names(load, layer, reference, target) else { continue };
                let place = layer.place(reference.line);
                let identity = UseIdentity { path: place.path.clone(), line: place.line, by };
                found
                    .entry(identity)
                    .or_insert_with(|| describe(load, layer, reference, place, by));
            }
        }
    }

    /// `None` if the reference is to something else, or is the object's own definition.
    fn how_it_names(
        &self,
        load: &Analysis,
        layer: &Layer,
        reference: &Reference,
        target: Referent<'_>,
    ) -> Option<By> {
        let text = reference.text(&layer.document);
        if reference.among == Among::Sections {
            let is_own_section = target.created().is_some_and(|loc| loc.layer == layer.id);
            let is_override =
                (layer.id.is_map() || (layer.id.is_lobby() && !is_own_section)) && self.is_global;
            let is_use = reference.site == Site::Inheritance || is_override;
            if is_use && is_section_of(load, layer, text, target) {
                return Some(By::Id);
            }
            return None;
        }
        if reference.site == Site::Listing {
            return None;
        }
        if let Form::Position(_) = reference.form {
            let position = reference.position(&layer.document)?;
            let is_its_position = position == (target.kind(), target.position());
            return if is_its_position { Some(By::Position) } else { None };
        }

        let as_id = value::cut(text, load.engine().limits.id_length);
        let by = if as_id.eq_ignore_ascii_case(target.id()) {
            By::Id
        } else if reference.form == Form::IdOrName
            && target.findable_name().is_some_and(|name| name.eq_ignore_ascii_case(text))
        {
            By::Name
        } else {
            return None;
        };
        // The text fits, but the game may come to another object of that ID or name first.
        let found = load.resolve(&layer.document, reference)?;
        let is_target = found.kind() == target.kind() && found.position() == target.position();
        if is_target { Some(by) } else { None }
    }
}

fn is_section_of(load: &Analysis, layer: &Layer, section: &str, target: Referent<'_>) -> bool {
    if section != &**target.id() {
        return false;
    }
    load.section_readers(layer.id, section).iter().any(|reader| reader.kind() == target.kind())
}
