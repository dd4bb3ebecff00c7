//! The picture of a large map, and the thumbnails of many. Nothing of the corpus is written.

use std::path::{Path, PathBuf};

use base64::Engine as _;
use eframe::egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use rulestack::model::terrain::MapShape;
use rulestack::workspace::{OpenOptions, Store, Workspace};

use crate::targets::Results;
use crate::window::Window;
use crate::{Figures, median, milliseconds, rounded};

const SHAPE: MapShape = MapShape { width: 200, height: 200 };
const BLOCK_BYTES: usize = 8192;

/// A map with uneven ground that packs badly, 100 waypoints and 1,000 vehicles.
fn large_map() -> String {
    let cells: Vec<_> = SHAPE.cells().collect();
    let mut tiles = Vec::new();
    for cell in &cells {
        tiles.extend((cell.x as i16).to_le_bytes());
        tiles.extend((cell.y as i16).to_le_bytes());
        tiles.extend((cell.x * cell.y % 900).to_le_bytes());
        tiles.extend([0, ((cell.x / 9 + cell.y / 7) % 12) as u8, 0]);
    }
    tiles.extend([0; 4]);
    let mut packed = Vec::new();
    for block in tiles.chunks(BLOCK_BYTES) {
        let bytes = lzokay::compress::compress(block).unwrap();
        packed.extend((bytes.len() as u16).to_le_bytes());
        packed.extend((block.len() as u16).to_le_bytes());
        packed.extend(bytes);
    }

    let mut text = "[Basic]\nMultiplayerOnly=1\nNewINIFormat=4\n".to_owned();
    text += "[Map]\nSize=0,0,200,200\nLocalSize=2,4,196,190\nTheater=TEMPERATE\n[Waypoints]\n";
    for (number, cell) in cells.iter().step_by(cells.len() / 100).take(100).enumerate() {
        text += &format!("{number}={}\n", cell.number());
    }
    text += "[Units]\n";
    for (number, cell) in cells.iter().step_by(cells.len() / 1000).take(1000).enumerate() {
        text += &format!("{number}=Neutral,HARV,256,{},{},0,Guard,None\n", cell.x, cell.y);
    }
    text += "[IsoMapPack5]\n";
    let encoded = base64::engine::general_purpose::STANDARD.encode(packed);
    for (number, line) in (1..).zip(encoded.as_bytes().chunks(70)) {
        text += &format!("{number}={}\n", String::from_utf8_lossy(line));
    }
    text
}

fn pan(window: &mut Window) -> f64 {
    let middle = pos2(800.0, 400.0);
    window.frame(vec![Event::PointerMoved(middle), Event::Zoom(2.0)]);
    window.frame(vec![Event::PointerButton {
        pos: middle,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    }]);
    let mut step = 0.0;
    let taken = median(|| {
        step += 3.0;
        milliseconds(|| window.frame(vec![Event::PointerMoved(middle + vec2(step, step))]))
    });
    assert!(window.is_dragging(), "the pointer missed the map");
    taken
}

fn measure(game: &Path) -> Figures {
    let home = tempfile::tempdir().unwrap();
    let map = home.path().join("large.map");
    std::fs::write(&map, large_map()).unwrap();
    let open = || {
        let store = Store { root: home.path().into() };
        Workspace::open(game, OpenOptions::default(), store).unwrap()
    };
    let appear = median(|| {
        let mut workspace = open();
        milliseconds(|| {
            workspace.open_map(Some(&map)).unwrap();
            let picture = workspace.pictures().of_open_map().unwrap();
            assert_eq!(picture.terrain.damage, None);
        })
    });
    let mut workspace = open();
    workspace.open_map(Some(&map)).unwrap();
    let mut window = Window::new(workspace);
    window.ctrl(Key::G);
    let panning = pan(&mut window);
    let thumbnails = median(|| Window::new(open()).slowest_frame_after(Key::Num8));
    vec![
        ("Open a map of 200 × 200 and draw it", appear),
        ("Pan it, one frame", panning),
        ("Slowest frame while Maps draws its thumbnails", thumbnails),
    ]
}

pub(crate) fn print_table(results: &mut Results) {
    let Some(corpus) = std::env::var_os("RULESTACK_CORPUS").map(PathBuf::from) else { return };
    println!("\n| map | cncnet |\n|---|--:|");
    for (measure, figure) in measure(&corpus.join("cncnet")) {
        println!("| {measure} | {} |", rounded(figure));
        results.add("cncnet", measure, figure);
    }
}
