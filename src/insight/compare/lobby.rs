//! The lobby's files that differ between two editions. Their changes hold only in some games.

use std::sync::Arc;

use super::Comparison;
use crate::model::analysis::Analysis;
use crate::model::game::{Game, Layer, LayerId, LayerSet, LobbyRole};

/// A file that players can choose, and that one side lacks or has with another text.
pub(super) struct ChangedLobbyFile {
    /// What players know it by.
    pub label: String,
    /// Its layer on each side.
    pub layers: [Option<LayerId>; 2],
}

fn chosen_by_players(game: &Game) -> impl Iterator<Item = &Arc<Layer>> {
    game.layers(LayerSet::LOBBY).filter(|layer| {
        let role = game.lobby_file(layer.id).map(|file| &file.role);
        !matches!(role, None | Some(LobbyRole::Always | LobbyRole::MapExtra))
    })
}

/// The same file in another edition, where its number and its folder differ.
fn counterpart<'a>(layer: &Layer, own: &Game, other: &'a Game) -> Option<&'a Arc<Layer>> {
    let namesakes =
        chosen_by_players(other).filter(|found| found.name.eq_ignore_ascii_case(&layer.name));
    namesakes.min_by_key(|found| other.label(found.id) != own.label(layer.id))
}

fn without(side: &Analysis, layer: Option<LayerId>) -> Analysis {
    let mut scenario = side.scenario;
    if let Some(layer) = layer {
        scenario.merged.remove(layer);
    }
    side.in_scenario(scenario)
}

/// A game in which a file is merged, and no other that players can do without.
fn with_alone(side: &Analysis, layer: LayerId) -> Analysis {
    let side = side.with_map(None);
    let scenarios = side.game.scenarios_of_lobby_file(layer);
    let like_ours = scenarios.iter().min_by_key(|own| own.firestorm != side.scenario.firestorm);
    side.in_scenario(like_ours.copied().unwrap_or(side.scenario))
}

impl Comparison {
    /// Those that only the left side has come last.
    pub(super) fn changed_lobby_files(&self) -> Vec<ChangedLobbyFile> {
        let [left, right] = self.sides.each_ref().map(|side| &side.game);
        let mut changed = Vec::new();
        if !left.has_client() || !right.has_client() {
            return changed;
        }
        for now in chosen_by_players(right) {
            let was = counterpart(now, right, left);
            if was.is_none_or(|was| was.document != now.document) {
                let layers = [was.map(|was| was.id), Some(now.id)];
                changed.push(ChangedLobbyFile { label: right.label(now.id).into(), layers });
            }
        }
        for was in chosen_by_players(left) {
            if counterpart(was, left, right).is_none() {
                let layers = [Some(was.id), None];
                changed.push(ChangedLobbyFile { label: left.label(was.id).into(), layers });
            }
        }
        changed
    }

    /// Whether either side's scenario reads the file.
    pub(super) fn merges(&self, file: &ChangedLobbyFile) -> bool {
        let mut pairs = self.sides.iter().zip(file.layers);
        pairs.any(|(side, layer)| layer.is_some_and(|layer| side.scenario.skips(layer).is_none()))
    }

    /// The same comparison with some files merged on neither side.
    pub(super) fn apart_from(&self, files: &[&ChangedLobbyFile]) -> Comparison {
        let mut sides = self.sides.each_ref().map(|side| side.in_scenario(side.scenario));
        for file in files {
            sides = [0, 1].map(|side| without(&sides[side], file.layers[side]));
        }
        Comparison::new(sides, self.labels.clone())
    }

    /// The two editions in a game that has the file. `None` if the right side lacks it.
    pub(super) fn with_only(&self, file: &ChangedLobbyFile) -> Option<Comparison> {
        let [left, right] = &self.sides;
        let now = with_alone(right, file.layers[1]?);
        let was = match file.layers[0] {
            Some(layer) => with_alone(left, layer),
            // A new file is told by what it changes in today's game.
            None => without(&now, file.layers[1]),
        };
        Some(Comparison::new([was, now], self.labels.clone()))
    }
}
