//! The colour of each cell's ground: its surface and overlay, lit from the upper left.

use std::ops::RangeInclusive;

use super::theater::{Surface, is_snow};
use super::{Rgb, Theater, mix};
use crate::engine::{Kind, keys};
use crate::format::ini::{Document, value};
use crate::model::ai::MapCell;
use crate::model::rules::{Object, Rules};
use crate::model::terrain::Terrain;

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];
const GRID: [Rgb; 2] = [[74, 80, 88], [84, 91, 100]];
/// In cells: the squares of the plain grid.
const GRID_STEP: i32 = 5;
const GREEN_TIBERIUM: Rgb = [84, 214, 92];
const BLUE_TIBERIUM: Rgb = [104, 150, 255];
/// The engine gives the blue kinds these positions among the overlays.
const BLUE_OVERLAYS: [RangeInclusive<usize>; 2] = [27..=38, 127..=166];
/// A drop of this many levels between neighbours is a cliff.
const CLIFF_DROP: i32 = 3;

fn surface_color(surface: Surface, is_snow: bool) -> Rgb {
    match (surface, is_snow) {
        (Surface::Clear, false) => [141, 116, 80],
        (Surface::Rough, false) => [127, 104, 74],
        (Surface::Sand, false) => [166, 140, 96],
        (Surface::Grass, false) => [106, 116, 66],
        (Surface::DirtRoad, false) => [172, 148, 110],
        (Surface::Shore, false) => [112, 124, 112],
        (Surface::Cliff, false) => [92, 76, 62],
        (Surface::Clear | Surface::Grass, true) => [190, 200, 210],
        (Surface::Rough | Surface::Sand, true) => [170, 178, 186],
        (Surface::DirtRoad, true) => [150, 146, 142],
        (Surface::Shore, true) => [132, 160, 182],
        (Surface::Cliff, true) => [98, 104, 118],
        (Surface::Paved, _) => [112, 112, 116],
        (Surface::Water, _) => [38, 84, 128],
        (Surface::Ice, _) => [150, 192, 220],
    }
}

fn overlay_color(overlay: &Object) -> Option<Rgb> {
    let is_called = |part: &str| overlay.id.to_ascii_uppercase().contains(part);
    let color = if overlay.flag(keys::overlay::TIBERIUM) {
        let is_blue = BLUE_OVERLAYS.iter().any(|range| range.contains(&overlay.position));
        if is_blue { BLUE_TIBERIUM } else { GREEN_TIBERIUM }
    } else if overlay.flag(keys::overlay::IS_VEINS) {
        [176, 92, 48]
    } else if overlay.flag(keys::overlay::WALL) {
        [204, 204, 198]
    } else if is_called("BRIDG") || is_called("BRDG") {
        [214, 198, 164]
    } else if is_called("TRACK") {
        [70, 66, 64]
    } else {
        return None;
    };
    Some(color)
}

/// From 0 to 1, the same for a cell every time.
fn grain(cell: MapCell) -> f32 {
    let mixed =
        (cell.x as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as u32).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0xC2B2_AE35) >> 24) as f32 / 255.0
}

/// Above 0 lightens, and below 0 darkens.
fn lit(color: Rgb, light: f32) -> Rgb {
    if light < 0.0 {
        mix(color, BLACK, (-light).min(0.8))
    } else {
        mix(color, WHITE, light.min(0.6))
    }
}

struct Painter<'a> {
    terrain: &'a Terrain,
    theater: &'a Theater,
    is_snow: bool,
    /// By position.
    overlays: Vec<Option<Rgb>>,
}

impl Painter<'_> {
    fn color(&self, cell: MapCell) -> Rgb {
        let ground = self.terrain.ground(cell).unwrap_or_default();
        let level = i32::from(ground.level);
        let level_at = |x: i32, y: i32| {
            let neighbour = self.terrain.ground(MapCell { x: cell.x + x, y: cell.y + y });
            neighbour.map_or(level, |other| other.level.into())
        };
        let lowest =
            [level_at(1, 0), level_at(0, 1), level_at(-1, 0), level_at(0, -1)].into_iter().min();
        let surface = match self.theater.surface(ground.tile) {
            _ if lowest.is_some_and(|lowest| level - lowest >= CLIFF_DROP) => Surface::Cliff,
            own => own,
        };
        let slope = (2 * (level_at(1, 0) - level_at(-1, 0)) + level_at(0, 1) - level_at(0, -1))
            .clamp(-6, 4);
        let mut light =
            0.045 * slope as f32 + 0.022 * (level - 4) as f32 + 0.05 * (grain(cell) - 0.5);
        if surface == Surface::Water {
            light = 0.04 * (grain(cell) - 0.5);
        }
        let mut color = lit(surface_color(surface, self.is_snow), light);
        if let Some(&Some(overlay)) =
            ground.overlay.and_then(|at| self.overlays.get(usize::from(at)))
        {
            color = mix(color, overlay, 0.62 + 0.38 * grain(cell));
        }
        color
    }
}

/// Trees are darker dots, and those that spread Tiberium are bright.
fn add_trees(colors: &mut [Rgb], terrain: &Terrain, map: &Document) {
    for row in map.entries("Terrain") {
        if let Some(index) = terrain.shape.index_of(MapCell::of_number(value::decimal(row.key))) {
            let is_blossom = row.value.to_ascii_uppercase().contains("TIB");
            colors[index] =
                if is_blossom { [200, 255, 150] } else { mix(colors[index], [34, 62, 40], 0.75) };
        }
    }
}

pub(super) fn colors(
    terrain: &Terrain,
    map: &Document,
    rules: &Rules,
    theater: &Theater,
) -> Vec<Rgb> {
    let shape = terrain.shape;
    let overlays = rules.of_kind(Kind::Overlay).map(overlay_color).collect();
    let painter = Painter { terrain, theater, is_snow: is_snow(map), overlays };
    let mut colors = vec![BLACK; shape.side() * shape.side()];
    for cell in shape.cells() {
        let Some(index) = shape.index_of(cell) else { continue };
        colors[index] = if terrain.has_tiles {
            painter.color(cell)
        } else {
            GRID[((cell.x / GRID_STEP + cell.y / GRID_STEP) % 2) as usize]
        };
    }
    add_trees(&mut colors, terrain, map);
    for cell in shape.cells().filter(|&cell| !terrain.is_playable(cell)) {
        if let Some(index) = shape.index_of(cell) {
            colors[index] = lit(colors[index], -0.4);
        }
    }
    colors
}
