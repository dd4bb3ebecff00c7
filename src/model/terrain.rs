//! The ground of a map: its shape, and each cell's tile, height and overlay.

use crate::format::ini::{Document, value};
use crate::format::pack::{Codec, unpack};
use crate::model::ai::MapCell;

/// The overlays are kept on a square of this many cells, which no map can outgrow.
const OVERLAY_SIDE: usize = 512;
const NO_OVERLAY: u8 = 255;
const TILE_RECORD_BYTES: usize = 11;
/// Like 0, this tile is clear ground.
const NO_TILE: u32 = 0xFFFF;

/// A map's size. Its cells form a diamond in x and y, which the game shows as a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapShape {
    /// In cells, across the screen.
    pub width: i32,
    /// In cells, down the screen.
    pub height: i32,
}

/// A point on the map as the screen has it, in the heights of half a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapPoint {
    /// From the left edge.
    pub across: f32,
    /// From the top edge.
    pub down: f32,
}

/// The four numbers of `Size` or `LocalSize`.
fn rectangle(map: &Document, key: &str) -> Option<[i32; 4]> {
    let numbers: Vec<i32> = value::items(map.value("Map", key)?).map(value::decimal).collect();
    numbers.first_chunk().copied()
}

impl MapShape {
    /// The most that width and height can be together.
    pub const LIMIT: i32 = OVERLAY_SIDE as i32;

    /// The error is a sentence for the user.
    pub fn of(map: &Document) -> Result<MapShape, String> {
        let Some([_, _, width @ (1..), height @ (1..)]) = rectangle(map, "Size") else {
            return Err("The map has no [Map] Size, so there is nothing to draw.".into());
        };
        if width.saturating_add(height) > MapShape::LIMIT {
            return Err(format!(
                "A map of {width} × {height} cells is too large to draw: width and height can be {} together.",
                MapShape::LIMIT
            ));
        }
        Ok(MapShape { width, height })
    }

    /// Neither x nor y of any cell reaches this.
    pub fn side(self) -> usize {
        (self.width + self.height) as usize + 1
    }

    /// Whether a cell is on the map.
    pub fn has(self, cell: MapCell) -> bool {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        let width = i64::from(self.width);
        width < x + y && x + y <= width + 2 * i64::from(self.height) && (x - y).abs() < width
    }

    /// The corner opposite the origin.
    pub fn extent(self) -> MapPoint {
        MapPoint { across: 4.0 * self.width as f32, down: 2.0 * self.height as f32 }
    }

    /// Where a place is, given in cells and their fractions.
    pub fn point_at(self, x: f32, y: f32) -> MapPoint {
        let width = self.width as f32;
        MapPoint { across: 2.0 * (x - y + width), down: x + y - width - 0.5 }
    }

    /// The middle of a cell.
    pub fn point_of(self, cell: MapCell) -> MapPoint {
        self.point_at(cell.x as f32, cell.y as f32)
    }

    /// The x and y of a point, in cells and their fractions.
    pub fn place_at(self, point: MapPoint) -> [f32; 2] {
        let width = self.width as f32;
        let difference = point.across / 2.0 - width;
        let sum = point.down + width + 0.5;
        [f32::midpoint(sum, difference), (sum - difference) / 2.0]
    }

    /// The cell that a point is in, which need not be on the map.
    pub fn cell_at(self, point: MapPoint) -> MapCell {
        let [x, y] = self.place_at(point);
        MapCell { x: x.round() as i32, y: y.round() as i32 }
    }

    /// A cell's place in a square of [`Self::side`], row by row.
    pub fn index_of(self, cell: MapCell) -> Option<usize> {
        if self.has(cell) { Some(cell.y as usize * self.side() + cell.x as usize) } else { None }
    }

    /// Every cell of the map.
    pub fn cells(self) -> impl Iterator<Item = MapCell> {
        let side = self.side() as i32;
        (0..side)
            .flat_map(move |y| (0..side).map(move |x| MapCell { x, y }))
            .filter(move |&cell| self.has(cell))
    }
}

/// What one cell is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ground {
    /// By its number in the theater. 0 is clear.
    pub tile: u32,
    /// Its height.
    pub level: u8,
    /// By its position among the overlay types.
    pub overlay: Option<u8>,
}

/// A map's cells.
pub struct Terrain {
    /// Its size.
    pub shape: MapShape,
    /// Whether the tiles could be read.
    pub has_tiles: bool,
    /// A sentence, if the tiles or the overlays are missing or damaged.
    pub damage: Option<String>,
    /// `LocalSize`, as the engine corrects it: left, top, right and bottom.
    playable: [i32; 4],
    cells: Vec<Ground>,
}

impl Terrain {
    /// Only a map without a size that can be drawn is refused.
    pub fn read(map: &Document) -> Result<Terrain, String> {
        let shape = MapShape::of(map)?;
        let [x, y, width, height] =
            rectangle(map, "LocalSize").unwrap_or([0, 0, shape.width, shape.height]);
        let playable = [
            x.clamp(2, MapShape::LIMIT),
            y.clamp(2, MapShape::LIMIT),
            x.saturating_add(width).clamp(0, (shape.width - 2).max(0)),
            y.saturating_add(height).clamp(0, (shape.height - 6).max(0)),
        ];
        let cells = vec![Ground::default(); shape.side() * shape.side()];
        let mut terrain = Terrain { shape, has_tiles: false, damage: None, playable, cells };
        let damage = match (map.section("IsoMapPack5"), terrain.read_tiles(map)) {
            (None, _) => {
                Some("The map has no [IsoMapPack5], so its ground is drawn as a plain grid.")
            }
            (Some(_), None) => {
                Some("[IsoMapPack5] is damaged, so the ground is drawn as a plain grid.")
            }
            (Some(_), Some(())) => match terrain.read_overlays(map) {
                None => {
                    Some("[OverlayPack] is damaged, so Tiberium, walls and bridges are left out.")
                }
                Some(()) => None,
            },
        };
        terrain.damage = damage.map(String::from);
        Ok(terrain)
    }

    fn read_tiles(&mut self, map: &Document) -> Option<()> {
        // Editors also write cells that are not on the map.
        let limit = 2 * self.cells.len() * TILE_RECORD_BYTES;
        let data = unpack(map.section("IsoMapPack5")?, Codec::Lzo, limit)?;
        for record in data.as_chunks::<TILE_RECORD_BYTES>().0 {
            let [x0, x1, y0, y1, t0, t1, t2, t3, _, level, _] = *record;
            let cell = MapCell {
                x: i16::from_le_bytes([x0, x1]).into(),
                y: i16::from_le_bytes([y0, y1]).into(),
            };
            let tile = u32::from_le_bytes([t0, t1, t2, t3]);
            if let Some(index) = self.shape.index_of(cell) {
                self.cells[index] =
                    Ground { tile: if tile >= NO_TILE { 0 } else { tile }, level, overlay: None };
            }
        }
        self.has_tiles = true;
        Some(())
    }

    fn read_overlays(&mut self, map: &Document) -> Option<()> {
        let Some(section) = map.section("OverlayPack") else { return Some(()) };
        let data = unpack(section, Codec::Lcw, OVERLAY_SIDE * OVERLAY_SIDE)?;
        for cell in self.shape.cells() {
            let overlay = data.get(cell.x as usize + OVERLAY_SIDE * cell.y as usize).copied();
            self.cells[self.shape.index_of(cell)?].overlay =
                overlay.filter(|&found| found != NO_OVERLAY);
        }
        Some(())
    }

    /// `None` off the map.
    pub fn ground(&self, cell: MapCell) -> Option<Ground> {
        Some(self.cells[self.shape.index_of(cell)?])
    }

    /// Whether players can go to a cell. The game shows high ground further up than it is.
    pub fn is_playable(&self, cell: MapCell) -> bool {
        let Some(ground) = self.ground(cell) else { return false };
        let [left, top, right, bottom] = self.playable;
        let column = cell.x - cell.y + self.shape.width - 1;
        let row = cell.x + cell.y - self.shape.width - 1 - i32::from(ground.level);
        (2 * left..2 * right).contains(&column) && (2 * top..=2 * bottom + 1).contains(&row)
    }
}
