//! Questions about the maps in the index.

use crate::model::game::{MapFacts, ModIndex, Mode};

/// A skirmish needs a player and an opponent.
const FEWEST_PLAYERS: i32 = 2;

/// The maps that have a rules section too, and so win where they set a key of it.
pub fn maps_overriding<'a>(
    index: &'a ModIndex,
    section: &'a str,
) -> impl Iterator<Item = &'a MapFacts> {
    index.map_facts().filter(move |map| map.overrides.iter().any(|name| name == section))
}

/// Whether it is a skirmish map on which no match can start.
pub fn lacks_start_positions(map: &MapFacts) -> bool {
    map.mode == Mode::Skirmish && map.start_positions < FEWEST_PLAYERS
}
