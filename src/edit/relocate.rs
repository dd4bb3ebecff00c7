//! Copying and moving an AI object to another file.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::definition::AiDefinition;
use super::links::with_links;
use super::proof::Fate;
use super::transaction::Edit;
use super::{Editor, Outcome};
use crate::engine::{Definition, TeamKey};
use crate::model::ai::{Ai, Handle, Team};
use crate::model::analysis::AiName;
use crate::model::game::{Layer, LayerId};

/// Whether an object that is written into another file stays in its old ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Transfer {
    /// It stays.
    Copy,
    /// It goes from them, though what it links to stays.
    Move,
}

/// The file whose own text holds all of an object in one section, if there is one.
fn sole_home(ai: &Ai, handle: Handle) -> Option<&Arc<Layer>> {
    match handle.kind.spec().definition {
        Definition::Keys | Definition::Slots | Definition::MapRow => {}
        Definition::Line => return None,
    }
    let [only] = ai.head(handle).read[..] else { return None };
    ai.game.layer(only.layer).filter(|home| !home.is_assembled())
}

impl Edit<'_> {
    /// A section that stands in one file alone travels with its comments.
    fn copy_into(&mut self, file: &Arc<Layer>, handle: Handle, definition: &AiDefinition) {
        let id = &definition.id;
        if let Some(home) = sole_home(self.before().ai(), handle)
            && file.document.written_section(id).is_none()
        {
            self.register_unless_listed(file, handle.kind, id);
            self.place_beside_its_kind(file, handle.kind, id);
            self.draft(file).paste_section(id, home.source.section_lines(id));
        } else {
            self.define(file, definition);
        }
    }

    /// For a team that leaves the open map, with values that name something of that map.
    fn warn_of_map_only_values(&mut self, team: &Team) {
        let ai = self.before().ai();
        for key in [TeamKey::Waypoint, TeamKey::Tag] {
            if team.loc_of(key).is_some_and(|loc| loc.layer.is_map())
                && let Some(text) = ai.team_value(team, key)
            {
                self.caveats.push(format!(
                    "{} has {}={text}, which is meant for {}. Other maps may lack it.",
                    team.head.name,
                    key.name(),
                    ai.game.name(LayerId::Map)
                ));
            }
        }
    }
}

impl Editor<'_> {
    /// Writes objects, as they are in force, into another layer under the same IDs, with the parts
    /// that they would lack there.
    pub fn copy_to_layer(self, objects: &[AiName], layer: LayerId, transfer: Transfer) -> Outcome {
        let ai = self.analysis.ai();
        let handles = self.find_all(objects)?;
        let chosen: FxHashSet<Handle> = handles.iter().copied().collect();
        let verb = match transfer {
            Transfer::Copy => "Copy",
            Transfer::Move => "Move",
        };
        let label = format!("{verb} {} to {}", ai.selection_text(&handles), ai.game.name(layer));
        let mut edit = self.begin(label);
        let file = edit.layer(layer)?;

        let mut parts = with_links(ai, &handles);
        parts.retain(|&part| chosen.contains(&part) || !ai.loads_with(part, layer));
        let definitions: Vec<_> = parts.iter().map(|&part| AiDefinition::of(ai, part)).collect();
        edit.warn_of_broken_links(&file, &definitions);
        for (&part, definition) in parts.iter().zip(&definitions) {
            edit.copy_into(&file, part, definition);
            if !chosen.contains(&part) {
                let name = &ai.head(part).name;
                let note = format!("Also copied the {} {name}, which it needs there.", part.kind);
                edit.notes.push(note);
            }
        }
        if !layer.is_map() {
            for team in parts.iter().filter_map(|part| part.typed::<Team>()) {
                edit.warn_of_map_only_values(&ai[team]);
            }
        }
        if transfer == Transfer::Move {
            for handle in handles {
                edit.undefine(ai, handle, Some(layer));
                edit.declare(AiName::of(ai, handle).object_name(), Fate::Moved);
            }
        }
        edit.finish()
    }
}
