//! Pictures: of a type from its art, and of a map from its own terrain alone.

mod flat;
mod ground;
mod house_color;
mod objects;
mod portrait;
mod theater;

pub use flat::Image;
pub use house_color::HouseColor;
pub use portrait::{Face, Portrait};
pub use theater::Theater;

use crate::format::ini::Document;
use crate::model::ai::{Ai, MapCell};
use crate::model::rules::Rules;
use crate::model::terrain::{MapShape, Terrain};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// A map with one colour for each cell. Seen askew, as the game has it, each is a diamond.
pub struct MapPicture {
    /// What it is drawn from.
    pub terrain: Terrain,
    /// In a square of [`MapShape::side`]. Cells off the map are black.
    pub colors: Vec<Rgb>,
    /// The position among the placed objects of the one on each cell.
    occupants: Vec<Option<u32>>,
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share) as u8
    })
}

impl MapPicture {
    /// The ground and the trees. The error is a sentence for the user.
    pub fn of_ground(
        map: &Document,
        rules: &Rules,
        theater: &Theater,
    ) -> Result<MapPicture, String> {
        let terrain = Terrain::read(map)?;
        let colors = ground::colors(&terrain, map, rules, theater);
        Ok(MapPicture { occupants: vec![None; colors.len()], terrain, colors })
    }

    /// The open map, with its tagged cells and what it places.
    pub fn of_open_map(ai: &Ai, theater: &Theater) -> Result<MapPicture, String> {
        let map = ai.game.map().ok_or("No map is open.")?;
        let mut picture = MapPicture::of_ground(map, &ai.rules, theater)?;
        picture.add_cell_tags(ai);
        picture.add_objects(ai);
        Ok(picture)
    }

    /// The map's size.
    pub fn shape(&self) -> MapShape {
        self.terrain.shape
    }

    /// The position in [`crate::model::ai::MapLogic::objects`] of what covers a cell.
    pub fn occupant(&self, cell: MapCell) -> Option<usize> {
        Some(self.occupants[self.shape().index_of(cell)?]? as usize)
    }
}
