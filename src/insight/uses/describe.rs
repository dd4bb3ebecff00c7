//! Saying what a line belongs to.

use super::{By, Use};
use crate::engine::{MapStep, TeamKey};
use crate::format::ini::{Document, Entry, value};
use crate::model::analysis::Analysis;
use crate::model::game::{Layer, LayerId, Place};
use crate::model::references::{Reference, Site};
use crate::model::scripting::{self, ACTIONS, EVENTS, Step, TRIGGERS};

/// Counted from 0, in a row of `[Triggers]`.
const MAP_TRIGGER_NAME_FIELD: usize = 2;
/// The same in the row of a placed object.
const PLACED_TYPE_FIELD: usize = 1;

/// `place` is where the reference stands on disk.
pub(super) fn describe(
    load: &Analysis,
    layer: &Layer,
    reference: &Reference,
    place: Place,
    by: By,
) -> Use {
    let section = place.document.section_at(place.line).map_or("", |found| found.name()).to_owned();
    let key = place.document.entry_at(place.line).map(|entry| entry.key.to_owned());
    let user = user_text(load, layer, reference, &section, key.as_deref().unwrap_or_default());
    let map = if layer.id.is_map() {
        load.game.slot(LayerId::Map).map(|map| map.path.clone())
    } else {
        None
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
    let document = &layer.document;
    let name = document.value(section, TeamKey::Name.name()).unwrap_or(section);
    match reference.site {
        Site::Header => "Overrides it".into(),
        Site::Inheritance => format!("{section} inherits from it"),
        Site::TeamKey => format!("Team {name}"),
        Site::Member => format!("Task force {name}"),
        Site::ScriptLine => format!("Script {name}"),
        Site::AiTrigger => {
            let name = document.value(section, key).and_then(|line| value::items(line).next());
            format!("AI trigger {}", name.unwrap_or(key))
        }
        Site::Switch => "Switches it on or off".into(),
        Site::ArtKey => format!("Art of {section}: {key}"),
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
    let Some(row) = map.entry_at(reference.line) else { return section.into() };
    if [TRIGGERS, EVENTS, ACTIONS].contains(&section) {
        let trigger = map_trigger_name(map, key);
        match event_or_action(layer, reference, section, row) {
            Some(step) => format!("Map trigger {trigger}: {}", step.name),
            None => format!("Map trigger {trigger}"),
        }
    } else if scripting::PLACEMENTS.iter().any(|placement| placement.section == section) {
        format!("Placed {}", value::items(row.value).nth(PLACED_TYPE_FIELD).unwrap_or_default())
    } else if scripting::is_node_key(key) {
        format!("Base plan of {section}")
    } else {
        format!("{section}: {key}")
    }
}

fn map_trigger_name<'a>(map: &'a Document, id: &'a str) -> &'a str {
    let row = map.value(TRIGGERS, id);
    row.and_then(|row| value::items(row).nth(MAP_TRIGGER_NAME_FIELD)).unwrap_or(id)
}

/// The one of a row's events or actions that a reference stands in.
fn event_or_action(
    layer: &Layer,
    reference: &Reference,
    section: &str,
    row: Entry<'_>,
) -> Option<&'static MapStep> {
    match section {
        EVENTS => layer.engine.map_event(number_at(layer, reference, &scripting::events_of(row))?),
        ACTIONS => {
            layer.engine.map_action(number_at(layer, reference, &scripting::actions_of(row))?)
        }
        _ => None,
    }
}

fn number_at(layer: &Layer, reference: &Reference, steps: &[Step<'_>]) -> Option<i32> {
    let start = reference.span().start;
    let step = steps.iter().rfind(|step| layer.document.offset_of(step.parameter) <= start)?;
    Some(step.number)
}
