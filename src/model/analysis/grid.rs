//! What the grid of keys and layers asks about a sheet and its rows.

use super::{AiName, Analysis, KeyTrace, Sheet, Stack, Target};
use crate::engine::{Definition, TeamKeyType, ValueType};
use crate::model::game::{LayerId, LayerSet, Loc};
use crate::model::rules::{BetweenGames, Leak, Source};

impl Analysis {
    /// The existing layers of a sheet's stack, and any other that has a line in its section. The
    /// lobby has too many files to show those that have none.
    pub fn layers_of_sheet(&self, sheet: &Sheet) -> Vec<LayerId> {
        let stack = sheet.trace.stack.layers() & LayerSet::WITHOUT_LOBBY;
        let existing = self.game.layers(LayerSet::ALL).map(|layer| layer.id);
        existing.filter(|&id| stack.contains(id) || sheet.written_in.contains(id)).collect()
    }

    /// A harmful leak of the key if it has one, and otherwise a harmless one.
    pub fn worst_leak<'a>(&'a self, section: &'a str, row: &'a KeyTrace) -> Option<&'a Leak> {
        if row.between_games != BetweenGames::Leaks {
            return None;
        }
        self.leaks().of(section, &row.key).min_by_key(|leak| leak.is_harmless)
    }
}

impl KeyTrace {
    /// The header of the layer's section, if that section leaves the key out.
    pub fn omission_in(&self, layer: LayerId) -> Option<Loc> {
        self.omissions.iter().copied().find(|header| header.layer == layer)
    }

    /// The omission by which a layer restores the default. The first layer has nothing to undo.
    pub fn reset_in(&self, layer: LayerId) -> Option<Source> {
        if layer == Stack::Rules.spec().base_layer {
            return None;
        }
        self.omission_in(layer).map(Source::Omission)
    }

    /// How the engine reads the value, where that is known.
    pub fn value_type(&self) -> Option<&'static ValueType> {
        if let Some(key) = self.schema {
            return Some(&key.value_type);
        }
        match self.team_key?.key_type() {
            TeamKeyType::Flag => Some(&ValueType::Bool),
            TeamKeyType::Number | TeamKeyType::Other => None,
        }
    }
}

impl AiName {
    /// The section, or the line of a registry, in which the object is written.
    pub fn in_grid(&self) -> Target {
        let registry = self.kind.registry().into();
        let id = self.id.clone();
        match self.kind.spec().definition {
            Definition::Keys | Definition::Slots => {
                Target::Section { stack: Stack::Ai, name: id, key: None }
            }
            Definition::Line => Target::Section { stack: Stack::Ai, name: registry, key: Some(id) },
            Definition::MapRow => {
                Target::Section { stack: Stack::Rules, name: registry, key: Some(id) }
            }
        }
    }
}
