//! What a map places on its ground, in the owners' colours.

use super::{MapPicture, Rgb, mix};
use crate::engine::{Kind, keys};
use crate::format::ini::value;
use crate::model::ai::{Ai, House, MapCell, Placed};
use crate::model::game::LayerId;

/// For an owner that has no colour until the game starts.
const NO_OWNER: Rgb = [226, 226, 226];
const CELL_TAG: Rgb = [236, 110, 236];
/// In cells. No foundation is larger.
const LONGEST_FOUNDATION: i32 = 8;

/// Each of the three is from 0 to 255.
fn from_hsv([hue, saturation, value]: [f32; 3]) -> Rgb {
    let channel = |offset: f32| {
        let sector = (offset + hue / 255.0 * 6.0) % 6.0;
        (value * (1.0 - saturation / 255.0 * sector.min(4.0 - sector).clamp(0.0, 1.0))).round()
            as u8
    };
    [channel(5.0), channel(3.0), channel(1.0)]
}

fn owner_color(ai: &Ai, owner: &House) -> Option<Rgb> {
    let House::Country(id) = owner else { return None };
    let scheme = ai.rules.find(Kind::Country, id)?.reference(keys::country::COLOR)?;
    let line = ai.game.entry(ai.rules.color(scheme)?)?;
    let numbers: Vec<f32> =
        value::items(line.value).map(|text| value::decimal(text).clamp(0, 255) as f32).collect();
    Some(from_hsv(*numbers.first_chunk()?))
}

/// How many cells a building covers in x and in y, by its art.
fn foundation(ai: &Ai, placed: &Placed) -> Option<[i32; 2]> {
    if placed.kind != Kind::Building {
        return None;
    }
    let building = &ai.rules[placed.type_id?];
    let image = building.text(keys::object::IMAGE);
    let section = if image.is_empty() { &building.id } else { image };
    let mut files =
        [LayerId::ArtFs, LayerId::Art].into_iter().filter_map(|layer| ai.game.layer(layer));
    let (x, y) =
        files.find_map(|art| art.document.value(section, "Foundation"))?.split_once(['x', 'X'])?;
    Some([x, y].map(|side| value::decimal(side).clamp(1, LONGEST_FOUNDATION)))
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

#[cfg(test)]
mod tests {
    #[test]
    fn gold_is_within_one_of_the_games() {
        assert_eq!(super::from_hsv([34.0, 160.0, 255.0]), [255, 223, 95]);
    }
}
