//! What can be said of a map or a seed from its own text.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Game, Layer, Mode};
use crate::engine::{AiKind, Kind, ObjectKind, is_map_data};
use crate::format::ini::{Document, value};
use crate::model::references::Word;

/// A map's two layers.
#[derive(Clone, Debug)]
pub struct MapFiles {
    /// The map's own file.
    pub map: Arc<Layer>,
    /// The INI file of the map's name, which may not exist.
    pub companion: Arc<Layer>,
}

impl MapFiles {
    /// The map, then its INI file.
    pub fn layers(&self) -> [&Arc<Layer>; 2] {
        [&self.map, &self.companion]
    }

    /// Both layers to look into.
    pub fn unshelved(&self) -> MapFiles {
        MapFiles { map: self.map.unshelved(), companion: self.companion.unshelved() }
    }

    /// False only if neither file can refer to an object by this ID or name.
    pub fn may_mention(&self, word: Word) -> bool {
        self.layers().iter().any(|layer| layer.mentions().has(word))
    }

    /// The highest position in a list that either file names.
    pub fn last_position(&self, kind: ObjectKind) -> Option<usize> {
        self.layers().iter().filter_map(|layer| layer.mentions().last_position(kind)).max()
    }

    /// Whether either file may add objects to a list.
    pub fn extends(&self, kind: ObjectKind) -> bool {
        self.layers().iter().any(|layer| layer.mentions().extends(kind))
    }

    /// Whether the map is this file, has it as its INI file, or is based on it.
    pub fn is_made_of(&self, path: &Path) -> bool {
        self.layers().iter().any(|layer| layer.paths().any(|own| own == path))
    }

    /// Whether the engine would read the very same texts.
    pub fn has_same_text(&self, other: &MapFiles) -> bool {
        self.map.document == other.map.document
            && self.companion.document == other.companion.document
    }
}

/// Whether a file's extension is that of a map or a seed.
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
    /// From 2 to 8.
    pub players: i32,
    /// From 0 to 3.
    pub width: i32,
    /// From 0 to 3.
    pub height: i32,
}

/// In cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSize {
    /// From west to east.
    pub width: i32,
    /// From north to south.
    pub height: i32,
}

impl Seed {
    /// The section that the generator reads.
    pub const SECTION: &str = "RandomMap";
    /// The keys of `players`, `width` and `height`.
    pub const KEYS: [&str; 3] = ["NumPlayers", "Width", "Height"];

    /// `None` for a map that has its own terrain.
    fn of(layer: &Layer) -> Option<Seed> {
        let map = &layer.document;
        let is_seed_file =
            layer.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sed"));
        let asks_for_one = map.value("Basic", "RandomMap").and_then(value::boolean) == Some(true);
        if !is_seed_file && !asks_for_one {
            return None;
        }
        Some(Seed {
            players: number(map, Seed::SECTION, "NumPlayers").unwrap_or(2).clamp(2, 8),
            width: number(map, Seed::SECTION, "Width").unwrap_or(0).clamp(0, 3),
            height: number(map, Seed::SECTION, "Height").unwrap_or(0).clamp(0, 3),
        })
    }

    /// The playable area.
    pub fn size(self) -> MapSize {
        let (shortest, longest) = match self.players {
            ..=2 => (50, 100),
            3 => (65, 115),
            4 => (75, 128),
            5 => (85, 140),
            6 => (100, 160),
            7 => (120, 170),
            8.. => (135, 175),
        };
        let length = |step: i32| shortest + (longest - shortest) * step / 3;
        MapSize { width: length(self.width), height: length(self.height) }
    }

    /// The playable area with its border.
    pub fn full_size(self) -> MapSize {
        let playable = self.size();
        MapSize { width: playable.width + 4, height: playable.height + 12 }
    }
}

fn number(map: &Document, section: &str, key: &str) -> Option<i32> {
    map.value(section, key).and_then(value::integer)
}

/// As the setup counts them: the first eight waypoints, or else what a seed asks for.
fn count_start_positions(map: &Document) -> i32 {
    let mut placed = 0;
    for key in ["0", "1", "2", "3", "4", "5", "6", "7"] {
        if number(map, "Waypoints", key).is_some_and(|cell| cell != -1) {
            placed += 1;
        }
    }
    if placed > 0 { placed } else { number(map, Seed::SECTION, "NumPlayers").unwrap_or(0) }
}

fn sections_that_set_rules(layer: &Layer) -> Vec<String> {
    const HOUSES: &str = "Houses";
    let map = &layer.document;
    let mut own_objects = FxHashSet::default();
    for registry in AiKind::with_sections().map(AiKind::registry).chain([HOUSES]) {
        own_objects.extend(map.entries(registry).map(|entry| entry.value));
    }
    let mut names = Vec::new();
    for section in map.sections() {
        let name = section.name();
        if is_map_data(name) || name == HOUSES || own_objects.contains(name) {
            continue;
        }
        if Kind::of_registry(name).is_some()
            || section.entries().any(|entry| layer.engine.has_key_named(entry.key))
        {
            names.push(name.into());
        }
    }
    names
}

/// A summary that is small enough to keep for every map of a game.
#[derive(Clone, Debug)]
pub struct MapFacts {
    /// The map's file.
    pub path: Arc<Path>,
    /// What players see it called.
    name: Option<String>,
    is_name_8_bit: bool,
    /// The mode that it is made for.
    pub mode: Mode,
    /// Whether it says that it needs the expansion.
    pub requires_firestorm: bool,
    /// How many players it has room for.
    pub start_positions: i32,
    /// `None` for a map that has its own terrain.
    pub seed: Option<Seed>,
    /// Sections that set a rules key.
    pub overrides: Vec<String>,
}

impl MapFacts {
    /// Its title, as its author meant it.
    pub fn name(&self, game: &Game) -> Option<Cow<'_, str>> {
        let name = self.name.as_deref()?;
        match game.code_page {
            Some(code_page) if self.is_name_8_bit => Some(code_page.reread(name).into()),
            _ => Some(name.into()),
        }
    }

    pub(super) fn of(layer: &Layer) -> MapFacts {
        let map = &*layer.document;
        let name = map.get("Basic", "Name").or(map.get(Seed::SECTION, "Description"));
        MapFacts {
            path: layer.path.clone(),
            name: name.map(|line| line.value.into()),
            is_name_8_bit: name.is_some_and(|line| map.is_8_bit(line.line)),
            mode: if is_campaign_map(map) { Mode::Campaign } else { Mode::Skirmish },
            requires_firestorm: requires_firestorm(map),
            start_positions: count_start_positions(map),
            seed: Seed::of(layer),
            overrides: sections_that_set_rules(layer),
        }
    }

    /// The line-ups that the skirmish setup and a lobby let start.
    pub fn line_ups(&self) -> String {
        if self.mode == Mode::Campaign {
            return "A campaign mission; no lobby counts its start positions.".into();
        }
        match self.start_positions {
            ..=0 => "No line-up can start: the setup counts no start positions.".into(),
            1 => "No skirmish can start: there is no room for an opponent. A lobby takes 1 human, with computers placed at random.".into(),
            count => format!(
                "Skirmish: you and up to {} computer players. Lobby: up to {count} humans; computers beyond that start at random.",
                count - 1
            ),
        }
    }
}
