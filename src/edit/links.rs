//! What an AI object needs with it when it is copied, and what it would lack in another file.

use enum_map::EnumMap;
use rustc_hash::FxHashSet;

use super::definition::{AiDefinition, linked_object};
use super::transaction::Edit;
use crate::engine::{AiKind, TeamKey};
use crate::format::ini::CaselessMap;
use crate::model::ai::{Ai, Handle};
use crate::model::game::Layer;

/// The objects with all that they link to, each once, those that are linked to first.
pub(super) fn with_links(ai: &Ai, handles: &[Handle]) -> Vec<Handle> {
    let mut all = Vec::new();
    for &handle in handles {
        let teams = match handle.kind {
            AiKind::Team | AiKind::AiTrigger => ai.teams_around(handle),
            AiKind::TaskForce | AiKind::Script | AiKind::Tag => continue,
        };
        for team in teams {
            for key in [TeamKey::TaskForce, TeamKey::Script] {
                if let Some(part) = ai[team].link(key) {
                    all.push(part);
                }
            }
            all.push(team.into());
        }
    }
    all.retain(|&linked| ai.head(linked).is_defined());
    all.extend_from_slice(handles);
    let mut seen = FxHashSet::default();
    all.retain(|&handle| seen.insert(handle));
    all
}

/// The IDs and the names of what one edit defines.
type AddedNames = EnumMap<AiKind, CaselessMap<()>>;

impl Edit<'_> {
    /// Warns of links that find nothing in some game that reads the layer. `added` is all that this
    /// edit defines there.
    pub(super) fn warn_of_broken_links(&mut self, layer: &Layer, added: &[AiDefinition]) {
        let mut known = AddedNames::default();
        for definition in added {
            known[definition.kind].get_or_insert(definition.id.as_str(), ());
            known[definition.kind].get_or_insert(definition.name(), ());
        }
        for definition in added {
            self.warn_of_links_from(layer, definition, &known);
        }
    }

    fn warn_of_links_from(&mut self, layer: &Layer, definition: &AiDefinition, added: &AddedNames) {
        let ai = self.before().ai_of_all_layers();
        let name = definition.name();
        for link in definition.links() {
            let kind = link.kind;
            let Some(text) = definition.read(link.address) else { continue };
            if added[kind].contains(text) {
                continue;
            }
            let Some(target) = linked_object(&ai, kind, text) else {
                let note = format!("{name} names the {kind} {text}, which no loaded file defines.");
                self.notes.push(note);
                continue;
            };
            if !ai.loads_with(target, layer.id) {
                self.caveats.push(format!(
                    "{name} needs the {kind} {}, which only {} defines. \
                     It is missing wherever {} is read without that.",
                    ai.head(target).name,
                    ai.game.name(ai.layer_for(target)),
                    layer.name
                ));
            }
        }
    }
}
