//! What a map places on its ground, in the owners' colours.

use super::HouseColor;
use super::{MapPicture, Rgb, mix};
use crate::engine::{Kind, keys};
use crate::format::ini::value;
use crate::model::ai::{Ai, House, MapCell, Placed};

/// For an owner that has no colour until the game starts.
const NO_OWNER: Rgb = [226, 226, 226];
const CELL_TAG: Rgb = [236, 110, 236];

fn owner_color(ai: &Ai, owner: &House) -> Option<Rgb> {
    let House::Country(id) = owner else { return None };
    Some(HouseColor::of(&ai.rules, ai.rules.find(Kind::Country, id)?)?.rgb())
}

/// How many cells a building covers in x and in y, by its art.
fn foundation(ai: &Ai, placed: &Placed) -> Option<[i32; 2]> {
    if placed.kind != Kind::Building {
        return None;
    }
    let (x, y) = ai.rules[placed.type_id?].word(keys::building_art::FOUNDATION).split_once('x')?;
    Some([x, y].map(|side| value::decimal(side).max(1)))
}

impl MapPicture {
    pub(super) fn add_cell_tags(&mut self, ai: &Ai) {
        for tagged in &ai.logic().cell_tags {
            if let Some(index) = self.shape().index_of(tagged.cell) {
                self.colors[index] = mix(self.colors[index], CELL_TAG, 0.45);
            }
        }
    }

    /// A building is darker along its two lower edges, so that neighbours can be told apart.
    pub(super) fn add_objects(&mut self, ai: &Ai) {
        // Buildings come last in the list, and units are to stand on them.
        for (position, placed) in ai.logic().objects.iter().enumerate().rev() {
            let color = owner_color(ai, &placed.owner).unwrap_or(NO_OWNER);
            let [width, length] = foundation(ai, placed).unwrap_or([1, 1]);
            for x in 0..width {
                for y in 0..length {
                    let cell = MapCell {
                        x: placed.cell.x.saturating_add(x),
                        y: placed.cell.y.saturating_add(y),
                    };
                    let Some(index) = self.shape().index_of(cell) else { continue };
                    let is_wall = width.min(length) > 1 && (x == width - 1 || y == length - 1);
                    self.colors[index] = if is_wall { mix(color, [0, 0, 0], 0.3) } else { color };
                    self.occupants[index] = Some(position as u32);
                }
            }
        }
    }
}
