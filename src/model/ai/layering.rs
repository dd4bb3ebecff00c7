//! Which files define an AI object, and what each of them contributes.

use super::{Ai, Handle};
use crate::engine::Definition;
use crate::model::game::LayerId;

/// A numbered line of a task force or script, as one file writes it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WrittenSlot {
    /// The number that is its key.
    pub slot: usize,
    /// Its value.
    pub text: String,
}

impl Ai {
    /// The file in which an edit to an object takes effect in this scenario.
    pub fn layer_for(&self, handle: Handle) -> LayerId {
        self.head(handle).loc().layer
    }

    /// Whether an object is defined in every game that reads `layer`.
    pub fn loads_with(&self, handle: Handle, layer: LayerId) -> bool {
        // A mission that switches the expansion on is always played with all the AI files.
        let brings_firestorm = layer == LayerId::Map
            && self.game.firestorm_set_by_map(self.scenario.mode) == Some(true);
        self.head(handle)
            .read
            .iter()
            .any(|loc| brings_firestorm || loc.layer == layer || loc.layer == LayerId::Ai)
    }

    /// The earlier files whose lines or members this object's last file replaces whole.
    pub fn masked_layers(&self, handle: Handle) -> Vec<LayerId> {
        match handle.kind.spec().definition {
            // Each key stands until a later file sets that very key.
            Definition::Keys => Vec::new(),
            Definition::Slots | Definition::Line | Definition::MapRow => {
                let read = &self.head(handle).read;
                let Some(last) = read.last() else { return Vec::new() };
                let layers = read.iter().map(|loc| loc.layer);
                layers.filter(|layer| layer.pass() != last.layer.pass()).collect()
            }
        }
    }

    /// The slots that a layer writes for an object, in the order of their keys.
    pub fn slots_in(&self, handle: Handle, layer: LayerId) -> Vec<WrittenSlot> {
        let Some(layer) = self.game.layer(layer) else { return Vec::new() };
        let mut slots = Vec::new();
        for entry in layer.document.entries(&self.head(handle).id) {
            if let Some(slot) = self.engine().slot(handle.kind, entry.key) {
                slots.push(WrittenSlot { slot, text: entry.value.to_owned() });
            }
        }
        slots.sort();
        slots
    }
}
