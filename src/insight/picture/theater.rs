//! What kind of ground each tile of a theater is.

use std::ops::RangeInclusive;

use crate::format::ini::{Document, value};

/// The water of both of the game's own theaters.
const STOCK_WATER: RangeInclusive<u32> = 333..=346;
/// A map holds no higher tile.
const MOST_TILES: usize = 0xFFFF;

/// What a tile looks like from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Clear,
    Rough,
    Sand,
    Grass,
    DirtRoad,
    Paved,
    Shore,
    Water,
    Ice,
    Cliff,
}

/// The keys of `[General]` that name a set of tiles.
const SET_KEYS: [(&str, Surface); 19] = [
    ("RoughTile", Surface::Rough),
    ("ClearToRoughLat", Surface::Rough),
    ("SandTile", Surface::Sand),
    ("ClearToSandLat", Surface::Sand),
    ("GreenTile", Surface::Grass),
    ("ClearToGreenLat", Surface::Grass),
    ("DirtRoadJunction", Surface::DirtRoad),
    ("DirtRoadCurve", Surface::DirtRoad),
    ("DirtRoadStraight", Surface::DirtRoad),
    ("PaveTile", Surface::Paved),
    ("PavedRoads", Surface::Paved),
    ("ShorePieces", Surface::Shore),
    ("WaterSet", Surface::Water),
    ("Ice1Set", Surface::Ice),
    ("Ice2Set", Surface::Ice),
    ("Ice3Set", Surface::Ice),
    ("CliffSet", Surface::Cliff),
    ("WaterCliffs", Surface::Cliff),
    ("DestroyableCliffs", Surface::Cliff),
];

/// The tiles of a map's theater.
#[derive(Default)]
pub struct Theater {
    /// By tile. There are none without the theater's file.
    surfaces: Vec<Surface>,
}

pub(super) fn is_snow(map: &Document) -> bool {
    map.value("Map", "Theater").is_some_and(|name| name.eq_ignore_ascii_case("snow"))
}

impl Theater {
    /// The file that lists the tiles of a map's theater.
    pub fn file_name(map: &Document) -> String {
        let name = map.value("Map", "Theater").unwrap_or("TEMPERATE");
        format!("{}.INI", value::cut(name, "TEMPERAT".len()))
    }

    /// Numbers the tiles, set by set.
    pub fn read(file: &Document) -> Theater {
        let mut surfaces = Vec::new();
        for set in 0.. {
            let count =
                file.value(&format!("TileSet{set:04}"), "TilesInSet").and_then(value::integer);
            let Some(count) = count.and_then(|count| usize::try_from(count).ok()) else { break };
            let is_this_set =
                |key| file.value("General", key).and_then(value::integer) == Some(set);
            let named = SET_KEYS.iter().find(|(key, _)| is_this_set(key));
            let surface = named.map_or(Surface::Clear, |&(_, surface)| surface);
            surfaces.resize((surfaces.len() + count).min(MOST_TILES), surface);
        }
        Theater { surfaces }
    }

    pub(super) fn surface(&self, tile: u32) -> Surface {
        if self.surfaces.is_empty() && STOCK_WATER.contains(&tile) {
            return Surface::Water;
        }
        self.surfaces.get(tile as usize).copied().unwrap_or(Surface::Clear)
    }
}
