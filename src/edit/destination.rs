//! The choice of files for an edit to an AI object.

use crate::model::ai::{Ai, Handle};
use crate::model::game::LayerId;

/// Where an edit to an AI object is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// For each object, the file whose definition wins in this scenario.
    WinningLayer,
    /// Each of these files, even if a later one overrides it. There has to be at least one.
    Layers(Vec<LayerId>),
}

impl Destination {
    /// One file, even if a later one overrides it.
    pub fn only(layer: LayerId) -> Destination {
        Destination::Layers(vec![layer])
    }

    /// The files that an edit to this object goes to.
    pub(super) fn layers_for(&self, ai: &Ai, handle: Handle) -> Vec<LayerId> {
        match self {
            Destination::WinningLayer => vec![ai.layer_for(handle)],
            Destination::Layers(layers) => layers.clone(),
        }
    }

    /// The files that the user picked, as opposed to those that follow from the object.
    pub(super) fn picked_layers(&self) -> &[LayerId] {
        match self {
            Destination::WinningLayer => &[],
            Destination::Layers(layers) => layers,
        }
    }
}
