//! What an AI object needs with it when it is copied, and what it would lack in another file.

use rustc_hash::FxHashSet;

use super::definition::AiDefinition;
use super::transaction::Edit;
use crate::engine::{AiKind, TeamKey};
use crate::model::ai::{Ai, Handle};
use crate::model::game::Layer;

/// The defined object that a link's text finds.
pub(super) fn linked_object(ai: &Ai, kind: AiKind, text: &str) -> Option<Handle> {
    let found = match kind {
        AiKind::Team => ai.team_called(text)?.into(),
        AiKind::TaskForce | AiKind::Script | AiKind::AiTrigger | AiKind::Tag => {
            ai.find(kind, text)?
        }
    };
    if ai.head(found).is_defined() { Some(found) } else { None }
}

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

fn is_called(definition: &AiDefinition, text: &str) -> bool {
    definition.id.eq_ignore_ascii_case(text) || definition.name().eq_ignore_ascii_case(text)
}

impl Edit<'_> {
    /// Warns of links that find nothing in some game that reads the layer. `added` is all that this
    /// edit defines there.
    pub(super) fn warn_of_broken_links(
        &mut self,
        layer: &Layer,
        definition: &AiDefinition,
        added: &[AiDefinition],
    ) {
        let ai = self.before().ai_of_all_layers();
        let name = definition.name();
        for link in definition.links() {
            let kind = link.kind;
            let Some(text) = definition.read(link.address) else { continue };
            if added.iter().any(|other| other.kind == kind && is_called(other, text)) {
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
