//! Which layer the user means by the name or the path of a file.

use std::path::{Path, PathBuf};

use super::{Error, Result, Workspace, disk};
use crate::model::game::{LayerId, LayerSet};

/// The real path of a file that exists, and otherwise the path as it is.
fn canonical(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.into())
}

impl Workspace {
    /// The layer that a file name or path stands for, in any letter case.
    pub fn layer_named(&self, name: &str) -> Result<LayerId> {
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let has_folder = file_name != name;
        // Files of the lobby can have the same name in several folders.
        let mut layers = self.analysis.game.slot_ids(LayerSet::LOBBY);
        if has_folder && let Some(id) = layers.find(|&id| self.leads_to_layer(name, id)) {
            return Ok(id);
        }
        // A name with a folder has to be that very file, not a namesake.
        let slots = self.analysis.game.slots();
        let namesakes =
            slots.filter(|layer| layer.name.eq_ignore_ascii_case(name)).map(|layer| layer.id);
        if namesakes.filter(|id| id.is_lobby()).count() > 1 {
            return Err(Error(format!(
                "The lobby has several files called {name}. Give the path."
            )));
        }
        if let Some(id) = self.layer_with_file_name(file_name)
            && (!has_folder || self.leads_to_layer(name, id))
        {
            return Ok(id);
        }
        let names: Vec<_> = self.analysis.game.slots().map(|layer| layer.name.as_str()).collect();
        Err(Error(format!(
            "{name} is not a layer of this game. The layers are {}; a map is named with --map.",
            names.join(", ")
        )))
    }

    fn layer_with_file_name(&self, file_name: &str) -> Option<LayerId> {
        let lower_case = file_name.to_lowercase();
        for layer in self.analysis.game.slots() {
            if layer.name.to_lowercase() == lower_case {
                return Some(layer.id);
            }
        }
        let id = LayerId::global().find(|id| id.usual_name().eq_ignore_ascii_case(file_name))?;
        // The usual name stands for a layer only if no file has it, which would be taken to be
        // meant.
        if self.layout.has_file(file_name) { None } else { Some(id) }
    }

    /// Whether a path, from the current folder or from the game's, is that of a layer's file.
    fn leads_to_layer(&self, path: &str, id: LayerId) -> bool {
        let Some(layer) = self.analysis.game.slot(id) else { return false };
        let readings = [
            std::path::absolute(path).ok(),
            disk::follow(self.root(), path),
            Some(self.root().join(path)),
        ];
        let layer_path = canonical(&layer.path);
        readings.iter().flatten().any(|reading| canonical(reading) == layer_path)
    }
}
