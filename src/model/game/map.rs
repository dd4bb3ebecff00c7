//! What can be said of a map or a seed from its own text.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Layer, Mode};
use crate::engine::{Key, Kind, is_map_data};
use crate::format::ini::{Document, Section, value};

/// A map's two layers.
#[derive(Clone, Debug)]
pub struct MapFiles {
    pub map: Arc<Layer>,
    /// The INI file of the map's name, which may not exist.
    pub companion: Arc<Layer>,
}

pub fn is_map_name(path: &Path) -> bool {
    path.extension().is_some_and(|found| {
        ["map", "mpr", "sed"].iter().any(|extension| found.eq_ignore_ascii_case(extension))
    })
}

pub(super) fn is_campaign_map(map: &Document) -> bool {
    map.get("Basic", "Player").is_some()
        && map.value("Basic", "MultiplayerOnly").and_then(value::boolean) != Some(true)
}

pub(super) fn requires_firestorm(map: &Document) -> bool {
    map.value("Basic", "RequiredAddOn").and_then(value::integer) == Some(1)
}

/// What the generator makes of `[RandomMap]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    pub players: i32,
    pub width: i32,
    pub height: i32,
}

impl Seed {
    pub const SECTION: &str = "RandomMap";
    pub const KEYS: [&str; 3] = ["NumPlayers", "Width", "Height"];

    /// The playable area in cells.
    pub fn size(self) -> (i32, i32) {
        let (min, max) =
            [(50, 100), (65, 115), (75, 128), (85, 140), (100, 160), (120, 170), (135, 175)]
                [self.players as usize - 2];
        (min + (max - min) * self.width / 3, min + (max - min) * self.height / 3)
    }

    pub fn full_size(self) -> (i32, i32) {
        (self.size().0 + 4, self.size().1 + 12)
    }
}

/// A summary that is small enough to keep for every map of a game.
#[derive(Debug)]
pub struct MapFacts {
    pub path: Arc<Path>,
    pub name: Option<String>,
    pub mode: Mode,
    pub start_positions: i32,
    pub seed: Option<Seed>,
    /// Sections that set a rules key.
    pub overrides: Vec<String>,
}

impl MapFacts {
    pub fn of(layer: &Layer) -> MapFacts {
        let map = &*layer.document;
        let number = |section: &str, key: &str| map.value(section, key).and_then(value::integer);
        let is_placed = |key: &&str| number("Waypoints", key).is_some_and(|cell| cell != -1);
        let waypoints =
            ["0", "1", "2", "3", "4", "5", "6", "7"].into_iter().filter(is_placed).count() as i32;
        let is_seed_file =
            layer.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sed"));
        let is_generated =
            is_seed_file || map.value("Basic", "RandomMap").and_then(value::boolean) == Some(true);
        let seed = is_generated.then(|| Seed {
            players: number(Seed::SECTION, "NumPlayers").unwrap_or(2).clamp(2, 8),
            width: number(Seed::SECTION, "Width").unwrap_or(0).clamp(0, 3),
            height: number(Seed::SECTION, "Height").unwrap_or(0).clamp(0, 3),
        });

        let listed = |registry| map.entries(registry).map(|entry| entry.value);
        let not_rules: FxHashSet<_> = ["TeamTypes", "ScriptTypes", "TaskForces", "Houses"]
            .into_iter()
            .flat_map(listed)
            .collect();
        let sets_rules = |section: &Section| {
            let name = section.name();
            let has_key =
                || section.entries().any(|entry| Key::all_named(entry.key).next().is_some());
            !is_map_data(name)
                && name != "Houses"
                && !not_rules.contains(name)
                && (Kind::of_registry(name).is_some() || has_key())
        };

        MapFacts {
            path: layer.path.clone(),
            name: map
                .value("Basic", "Name")
                .or(map.value(Seed::SECTION, "Description"))
                .map(String::from),
            mode: if is_campaign_map(map) { Mode::Campaign } else { Mode::Skirmish },
            start_positions: if waypoints > 0 {
                waypoints
            } else {
                number(Seed::SECTION, "NumPlayers").unwrap_or(0)
            },
            seed,
            overrides: map
                .sections()
                .filter(sets_rules)
                .map(|section| section.name().into())
                .collect(),
        }
    }

    /// The line-ups that the skirmish setup and a lobby let start.
    pub fn line_ups(&self) -> String {
        match self.start_positions {
            _ if self.mode == Mode::Campaign => "A campaign mission; no lobby counts its start positions.".into(),
            ..=0 => "No line-up can start: the setup counts no start positions.".into(),
            1 => "No skirmish can start: there is no room for an opponent. A lobby takes 1 human, with computers placed at random.".into(),
            count => format!(
                "Skirmish: you and up to {} computer players. Lobby: up to {count} humans; computers beyond that start at random.",
                count - 1
            ),
        }
    }
}
