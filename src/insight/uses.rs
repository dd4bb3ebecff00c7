//! Every line of the whole mod that refers to one object.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use strum::IntoEnumIterator;

use crate::engine::{AiKind, Among, Engine, Kind, ObjectKind, suggestion};
use crate::format::ini::{LineNumber, value};
use crate::model::analysis::{Analysis, ObjectName, Referent};
use crate::model::game::{
    FileRole, Game, Layer, LayerId, LayerSet, Loc, MapFiles, ModIndex, Place, file_name,
};
use crate::model::references::{Form, Reference, Site, Word};
use crate::model::rules::Object;
use crate::model::scripting::{self, ACTIONS, EVENTS, TRIGGERS};
use crate::sync::Task;

/// How a line names the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum By {
    Id,
    Name,
    Position,
}

/// One line that refers to an object.
#[derive(Clone)]
pub struct Use {
    pub path: Arc<Path>,
    pub line: LineNumber,
    pub section: String,
    /// `None` where a map has a section for the object.
    pub key: Option<String>,
    pub by: By,
    /// What the line belongs to, in words.
    pub user: String,
    pub layer: LayerId,
    /// The map or lobby file that has to be open for the line to be seen.
    pub map: Option<Arc<Path>>,
}

impl Use {
    pub fn file(&self) -> String {
        file_name(&self.path)
    }

    /// The line in a game that has [`Self::map`] open.
    pub fn loc_in(&self, game: &Game) -> Option<Loc> {
        let layer = game.layer(self.layer)?;
        let section = layer.document.written_section(&self.section)?;
        let entry = self.key.as_ref().and_then(|key| section.get(key));
        Some(layer.loc(entry.map_or(section.header_line(), |entry| entry.line)))
    }
}

/// The kinds that have uses to find and an ID to change.
pub fn nameable_kinds() -> impl Iterator<Item = ObjectKind> + Clone {
    let types = Kind::iter().filter(|kind| kind.can_be_renamed()).map(ObjectKind::Type);
    types.chain(AiKind::editable().map(ObjectKind::Ai))
}

fn objects_in(analysis: &Analysis, id: &str, kinds: &[ObjectKind]) -> Vec<ObjectName> {
    let mut found = Vec::new();
    for &kind in kinds {
        let wanted = ObjectName { kind, id: id.into() };
        found.extend(analysis.with_object(&wanted, |_, object| object.object_name()));
    }
    found
}

/// The one object with this ID in the open game, or else in one of the `elsewhere` files.
pub fn object_called(
    analysis: &Analysis,
    elsewhere: impl FnOnce() -> Arc<ModIndex>,
    id: &str,
    kind: Option<ObjectKind>,
) -> Result<(ObjectName, Option<Arc<Path>>), String> {
    let kinds: Vec<ObjectKind> =
        nameable_kinds().filter(|&each| kind.is_none_or(|kind| kind == each)).collect();
    let mut found = objects_in(analysis, id, &kinds);
    let mut home = None;
    if found.is_empty() {
        for file in elsewhere().files().iter().filter(|file| file.files.may_mention(Word::of(id))) {
            found = objects_in(&analysis.with_map(Some(&file.files)), id, &kinds);
            if !found.is_empty() {
                home = Some(file.path().clone());
                break;
            }
        }
    }
    match &found[..] {
        [only] => Ok((only.clone(), home)),
        [] => {
            let widest = analysis.with_all_layers();
            let is_fixed =
                |other: &&Object| !other.kind.can_be_renamed() && other.id.eq_ignore_ascii_case(id);
            if let Some(other) = widest.rules().objects().find(is_fixed) {
                let noun = other.kind.noun();
                return Err(format!("The uses of the {noun} {} are not tracked.", other.id));
            }
            let positions =
                kinds.iter().flat_map(|&kind| (0..widest.count(kind)).map(move |at| (kind, at)));
            let ids = positions.filter_map(|(kind, at)| Some(&**widest.at(kind, at)?.id()));
            let what = kind.map_or("type or AI object".into(), |kind| kind.to_string());
            Err(format!("This game has no {what} {id}.{}", suggestion(id, ids)))
        }
        several => {
            let words: Vec<String> = several.iter().map(|object| object.kind.word()).collect();
            Err(format!(
                "{id} is the ID of several objects. Choose one with --kind {}.",
                words.join(" or ")
            ))
        }
    }
}

/// The names and positions by which an object can be meant, whatever the map.
struct Search<'a> {
    object: &'a ObjectName,
    words: Vec<Word>,
    is_global: bool,
}

type Found = BTreeMap<(Arc<Path>, LineNumber, By), Use>;

/// In the order of the layers, then of the maps.
pub fn uses(analysis: &Analysis, index: &ModIndex, object: &ObjectName, task: &Task) -> Vec<Use> {
    if task.is_cancelled() {
        return Vec::new();
    }
    let without_map = analysis.with_map(None);
    let mut words = vec![Word::of(&object.id)];
    for load in [analysis, &without_map] {
        words.extend(
            load.with_object(object, |_, found| found.findable_name().map(Word::of)).flatten(),
        );
    }
    let is_global = without_map.with_object(object, |_, _| ()).is_some();
    let search = Search { object, words, is_global };
    let home = analysis.home_map(object);

    let open = analysis.game.map_files();
    let mut maps: Vec<(&MapFiles, FileRole)> =
        open.iter().map(|files| (files, FileRole::Map)).collect();
    for file in index.files().iter().filter(|file| !analysis.game.is_open_map(file.path())) {
        let is_related = home.as_ref().is_none_or(|home| file.files.is_made_of(home));
        if is_related && search.may_be_in(&file.files) {
            maps.push((&file.files, file.role));
        }
    }
    let in_maps: Vec<Found> = maps
        .into_par_iter()
        .filter(|_| !task.is_cancelled())
        .map(|(files, role)| search.in_map(analysis, files, role))
        .collect();

    let mut all = search.without_map(&without_map);
    for found in in_maps {
        for (line, used) in found {
            all.entry(line).or_insert(used);
        }
    }
    let mut all: Vec<Use> = all.into_values().collect();
    all.sort_by_key(|used| (used.map.is_some(), used.map.is_none().then_some(used.layer)));
    all
}

impl Search<'_> {
    fn may_be_in(&self, files: &MapFiles) -> bool {
        self.words.iter().any(|&word| files.may_mention(word))
            || self.is_global && files.last_position(self.object.kind).is_some()
    }

    fn without_map(&self, analysis: &Analysis) -> Found {
        let mut found = Found::new();
        let scenarios =
            analysis.game.scenarios().into_iter().chain([analysis.with_all_layers().scenario]);
        for scenario in scenarios {
            self.add_uses(&analysis.in_scenario(scenario), LayerSet::ALL, &mut found);
        }
        found
    }

    fn in_map(&self, analysis: &Analysis, files: &MapFiles, role: FileRole) -> Found {
        let load = analysis.with_map(Some(files));
        // A global line can name what only a map defines.
        let layers = if self.is_global || role == FileRole::LobbyFile {
            LayerSet::MAP
        } else {
            LayerSet::ALL
        };
        let mut found = Found::new();
        for scenario in load.game.scenarios() {
            self.add_uses(&load.in_scenario(scenario), layers, &mut found);
        }
        found
    }

    fn add_uses(&self, load: &Analysis, layers: LayerSet, found: &mut Found) {
        let Some(target) = load.find(self.object.kind, &self.object.id) else { return };
        for layer in load.game.layers(layers & load.scenario.layers()) {
            for reference in layer.references() {
                let Some(by) = self.how(load, layer, reference, target) else { continue };
                let place = layer.place(reference.line);
                let line = (place.path.clone(), place.line, by);
                found.entry(line).or_insert_with(|| describe(load, layer, reference, place, by));
            }
        }
    }

    /// `None` if the reference is to something else, or is the object's own definition.
    fn how(
        &self,
        load: &Analysis,
        layer: &Layer,
        reference: &Reference,
        target: Referent<'_>,
    ) -> Option<By> {
        let engine = load.engine();
        let text = reference.text(&layer.document);
        if reference.among == Among::Sections {
            let is_override = layer.id.is_map() && self.is_global;
            let is_use = reference.site == Site::Inheritance || is_override;
            let is_its_section = || {
                load.section_readers(layer.id, text)
                    .iter()
                    .any(|reader| reader.kind() == target.kind())
            };
            return (is_use && text == &**target.id() && is_its_section()).then_some(By::Id);
        }
        let is_id = || value::cut(text, engine.limits.id_length).eq_ignore_ascii_case(target.id());
        let by = match reference.form {
            _ if reference.site == Site::Listing => return None,
            Form::Position(_)
                if reference.position(&layer.document)
                    == Some((target.kind(), target.position())) =>
            {
                return Some(By::Position);
            }
            Form::Id | Form::IdOrName if is_id() => By::Id,
            Form::IdOrName
                if target.findable_name().is_some_and(|name| name.eq_ignore_ascii_case(text)) =>
            {
                By::Name
            }
            Form::Position(_) | Form::Id | Form::IdOrName => return None,
        };
        let found = load.resolve(&layer.document, reference)?;
        (found.kind() == target.kind() && found.position() == target.position()).then_some(by)
    }
}

fn describe(load: &Analysis, layer: &Layer, reference: &Reference, place: Place, by: By) -> Use {
    let section = place.document.section_at(place.line).map_or("", |found| found.name()).to_owned();
    let key = place.document.entry_at(place.line).map(|entry| entry.key.to_owned());
    let user = user_text(load, layer, reference, &section, key.as_deref().unwrap_or_default());
    let map = match load.game.slot(LayerId::Map) {
        Some(map) if layer.id.is_map() => Some(map.path.clone()),
        _ => None,
    };
    Use { path: place.path, line: place.line, section, key, by, user, layer: layer.id, map }
}

/// "Task force Tank rush", "Map trigger Win: Owns building"
fn user_text(
    load: &Analysis,
    layer: &Layer,
    reference: &Reference,
    section: &str,
    key: &str,
) -> String {
    let first_field = |section| value::items(layer.document.value(section, key)?).next();
    let named = |what: &str| {
        let name = layer.document.value(section, "Name");
        format!("{what} {}", name.unwrap_or(section))
    };
    match reference.site {
        Site::Header => "Overrides it".into(),
        Site::Inheritance => format!("{section} inherits from it"),
        Site::TeamKey => named("Team"),
        Site::Member => named("Task force"),
        Site::ScriptLine => named("Script"),
        Site::AiTrigger => format!("Trigger {}", first_field(section).unwrap_or(key)),
        Site::Switch => "Switches it on or off".into(),
        Site::ArtKey => format!("Art of {section}"),
        Site::SideList => format!("Side {key}"),
        Site::Listing | Site::RulesKey => {
            let readers = load.rules().readers(section);
            format!("{}: {key}", readers.first().map_or(section, |reader| reader.name()))
        }
        Site::SwappedType => "Swaps it for another type".into(),
        Site::Action | Site::MapRow => map_row_text(layer, reference, section, key),
    }
}

fn map_row_text(layer: &Layer, reference: &Reference, section: &str, key: &str) -> String {
    let map = &layer.document;
    let trigger = || {
        let name = map.value(TRIGGERS, key).and_then(|row| value::items(row).nth(2));
        format!("Map trigger {}", name.unwrap_or(key))
    };
    let Some(row) = map.entry_at(reference.line) else { return section.into() };
    let (steps, known): (_, fn(&'static Engine, i32) -> _) = match section {
        EVENTS => (scripting::events_of(row), Engine::map_event),
        ACTIONS => (scripting::actions_of(row), Engine::map_action),
        TRIGGERS => return trigger(),
        _ if scripting::PLACEMENTS.iter().any(|placement| placement.section == section) => {
            return format!("Placed {}", value::items(row.value).nth(1).unwrap_or_default());
        }
        _ if scripting::is_node_key(key) => return format!("Base plan of {section}"),
        _ => return format!("{section}: {key}"),
    };
    let step = steps.iter().rfind(|step| map.offset_of(step.parameter) <= reference.span().start);
    match step.and_then(|step| known(layer.engine, step.number)) {
        Some(step) => format!("{}: {}", trigger(), step.name),
        None => trigger(),
    }
}
