//! The picture of a map.

use rulestack::model::ai::MapCell;
use rulestack::model::terrain::MapShape;

use super::{LANDFALL, open_mission};
use crate::common::Mod;

const SAMPLE: MapShape = MapShape { width: 70, height: 70 };

/// The colour of each of some cells in the file that `picture` writes.
fn colors<const N: usize>(game: &Mod, cells: [[i32; 2]; N]) -> [[u8; 3]; N] {
    game.ok("picture --map landfall.map --out map.png");
    let bytes = std::fs::read(game.scratch.path().join("map.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!([frame.width, frame.height], [840, 420]);
    cells.map(|[x, y]| {
        let point = SAMPLE.point_of(MapCell { x, y });
        pixels.as_chunks().0[(point.down * 3.0) as usize * 840 + (point.across * 3.0) as usize]
    })
}

#[test]
fn every_cell_is_found_at_its_own_point() {
    assert_eq!(SAMPLE.cells().count(), 139 * 70);
    assert!(SAMPLE.cells().all(|cell| SAMPLE.cell_at(SAMPLE.point_of(cell)) == cell));
}

#[test]
fn water_tiberium_and_owners_have_their_colours() {
    let [sea, tiberium, cinder] = colors(&Mod::sample(), [[95, 95], [58, 63], [81, 23]]);
    assert!(sea[2] > 2 * sea[0], "{sea:?}");
    assert!(tiberium[1] > 150 && tiberium[1] - 50 > tiberium[0], "{tiberium:?}");
    assert!(cinder[0] > 150 && cinder[2] < 40, "{cinder:?}");
}

#[test]
fn damaged_terrain_gives_a_grid_and_one_message() {
    let game = Mod::sample();
    game.replace(LANDFALL, "[IsoMapPack5]\r\n1=", "[IsoMapPack5]\r\n1=!");
    let output = game.run("picture --map landfall.map --out map.png");
    assert_eq!(String::from_utf8(output.stderr).unwrap().lines().count(), 1);
    let [sea] = colors(&game, [[95, 95]]);
    assert!(sea[2] - sea[0] < 20, "{sea:?}");
}

#[test]
fn no_damage_to_the_terrain_makes_it_panic() {
    let game = Mod::sample();
    let text = game.bytes(LANDFALL);
    let start = game.text(LANDFALL).find("[IsoMapPack5]").unwrap();
    let mut damaged = 0;
    for position in (start + 20..text.len()).step_by(997) {
        let mut bytes = text.clone();
        bytes[position] = b'/';
        let map = rulestack::format::ini::Document::parse(bytes);
        damaged +=
            usize::from(rulestack::model::terrain::Terrain::read(&map).unwrap().damage.is_some());
    }
    assert!(damaged > 0);
}

#[test]
fn a_huge_size_and_a_file_that_is_no_picture_are_refused() {
    let game = Mod::sample();
    std::fs::write(game.scratch.path().join("notes.txt"), "mine").unwrap();
    game.refuses("picture --map landfall.map --out notes.txt", "no picture");
    game.replace(LANDFALL, "Size=0,0,70,70", "Size=0,0,2000000000,2000000000");
    game.refuses("picture --map landfall.map --out map.png", "too large");
}

#[test]
fn a_closed_map_has_a_thumbnail_and_a_seed_none() {
    let game = Mod::sample();
    let pictures = open_mission(&game, "Maps/saltflats.mpr").pictures();
    let image = pictures.thumbnail(&game.path(LANDFALL)).unwrap();
    assert!(image.pixels.iter().any(|pixel| pixel[2] / 2 > pixel[0]));
    assert!(pictures.thumbnail(&game.path("Maps/badlands.sed")).is_none());
}
