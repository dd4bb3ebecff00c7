//! Copying and moving an AI object to another file.

use std::sync::Arc;

use super::definition::Definition;
use super::proof::Fate;
use super::transaction::Edit;
use super::{Editor, Outcome};
use crate::engine::{AiKind, TeamKey};
use crate::model::ai::{Ai, Handle, Team};
use crate::model::analysis::AiName;
use crate::model::game::{Layer, LayerId};

impl Edit<'_> {
    fn copy_into(&mut self, ai: &Ai, handle: Handle, file: &Arc<Layer>) {
        let head = ai.head(handle);
        let definition = Definition::of(ai, handle);
        // A section that stands in one file alone travels with its comments.
        if let [loc] = head.read[..]
            && let Some(home) = ai
                .game
                .layer(loc.layer)
                .filter(|home| !home.is_assembled() && handle.kind != AiKind::AiTrigger)
            && file.document.written_section(&head.id).is_none()
        {
            self.define(file, &Definition { entries: Vec::new(), ..definition });
            self.draft(file).paste_section(&head.id, home.source.section_lines(&head.id));
        } else {
            self.define(file, &definition);
        }
    }
}

/// A sentence for each of a team's values that names something of the open map.
fn map_only_values(ai: &Ai, team: &Team) -> Vec<String> {
    let mut sentences = Vec::new();
    for key in [TeamKey::Waypoint, TeamKey::Tag] {
        if team.loc_of(key).is_some_and(|loc| loc.layer.is_map())
            && let Some(text) = ai.team_value(team, key)
        {
            sentences.push(format!(
                "{} has {}={text}, which is meant for {}. Other maps may lack it.",
                team.head.name,
                key.name(),
                ai.game.name(LayerId::Map)
            ));
        }
    }
    sentences
}

impl Editor<'_> {
    /// Writes the object, as it is in force, into another layer under the same ID, with the parts that it would lack there.
    pub fn copy_to_layer(self, object: &AiName, layer: LayerId, is_move: bool) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(object)?);
        let head = ai.head(handle);
        let verb = if is_move { "Move" } else { "Copy" };
        let mut edit = self.begin(format!("{verb} {} to {}", head.name, ai.game.name(layer)));
        let file = edit.layer(layer)?;
        let mut parts = ai.with_links(&[handle]);
        parts.retain(|&part| part == handle || !ai.loads_with(part, layer));
        let definitions: Vec<_> = parts.iter().map(|&part| Definition::of(ai, part)).collect();
        for (&part, definition) in parts.iter().zip(&definitions) {
            edit.check_links(&file, definition, &definitions);
            edit.copy_into(ai, part, &file);
            if part != handle {
                edit.notes.push(format!(
                    "Also copied the {} {}, which it needs there.",
                    part.kind,
                    ai.head(part).name
                ));
            }
        }
        if !layer.is_map() {
            for team in parts.iter().filter_map(|part| part.typed::<Team>()) {
                edit.caveats.extend(map_only_values(ai, &ai[team]));
            }
        }
        if is_move {
            edit.undefine(ai, handle, Some(layer));
            edit.declare(object.object_name(), Fate::Moved);
        }
        edit.finish()
    }
}
