//! Waypoints: numbers to a script, letters to a team, and cells on the map.

use super::Ai;
use crate::format::ini::value;
use crate::model::game::{Layer, Loc};
use crate::model::scripting;

/// A place on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapCell {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
}

impl std::fmt::Display for MapCell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, {}", self.x, self.y)
    }
}

impl MapCell {
    /// How many columns a waypoint's number counts to a row, in maps of any age.
    const STRIDE: i32 = 1000;

    /// The cell of a waypoint.
    pub fn of_number(number: i32) -> MapCell {
        MapCell { x: number % MapCell::STRIDE, y: number / MapCell::STRIDE }
    }

    /// As a waypoint has it.
    pub fn number(self) -> i32 {
        self.x + MapCell::STRIDE * self.y
    }
}

/// A waypoint that the open map has.
#[derive(Clone, Copy, Debug)]
pub struct PlacedWaypoint {
    /// As a script names it.
    pub number: i32,
    /// Where it is.
    pub cell: MapCell,
    /// The line that places it.
    pub loc: Loc,
}

/// The waypoint that a team's letters stand for. At most two count, so `none` is waypoint NO.
pub fn waypoint_number(text: &str) -> Option<i32> {
    let mut letters = text.bytes().take_while(u8::is_ascii_alphabetic);
    let value = |letter: u8| i32::from(letter.to_ascii_uppercase() - b'A');
    let first = value(letters.next()?);
    match letters.next() {
        Some(second) => Some(26 * (first + 1) + value(second)),
        None => Some(first),
    }
}

/// A waypoint as a team names it: A to Z, then AA.
pub fn waypoint_letters(number: i32) -> String {
    let letter = |index: i32| char::from(b'A' + index.rem_euclid(26) as u8);
    let mut letters = String::new();
    if number >= 26 {
        letters.push(letter(number / 26 - 1));
    }
    letters.push(letter(number));
    letters
}

impl PlacedWaypoint {
    /// A map's waypoints, by number. Only plain numbers count as keys.
    pub fn all_in(map: &Layer) -> Vec<PlacedWaypoint> {
        let mut placed = Vec::new();
        for entry in map.document.entries(scripting::WAYPOINTS) {
            if let Ok(number) = entry.key.parse::<i32>()
                && (0..=map.engine.limits.last_waypoint).contains(&number)
                && number.to_string() == entry.key
                && let Some(cell) = value::integer(entry.value).filter(|&cell| cell > 0)
            {
                let loc = map.loc(entry.line);
                placed.push(PlacedWaypoint { number, cell: MapCell::of_number(cell), loc });
            }
        }
        placed.sort_by_key(|waypoint| waypoint.number);
        placed
    }
}

impl Ai {
    /// How many columns a cell number counts to a row: old maps use 128.
    fn cell_stride(&self) -> i32 {
        if self.game.map().is_some_and(scripting::has_old_format) { 128 } else { MapCell::STRIDE }
    }

    /// The cell that one number stands for.
    pub(in crate::model) fn split_cell(&self, number: i32) -> MapCell {
        let stride = self.cell_stride();
        MapCell { x: number % stride, y: number / stride }
    }
}
