//! Prints the ground of the sample's mission, as the last sections of `Maps/landfall.map`.

use base64::Engine as _;
use rulestack::model::ai::MapCell;
use rulestack::model::terrain::{MapPoint, MapShape};

const SHAPE: MapShape = MapShape { width: 70, height: 70 };
const WATER_TILE: u32 = 333;
/// The positions of the overlays that the mission adds.
const TIBERIUM: u8 = 1;
const BRIDGE: u8 = 2;
const NO_OVERLAY: u8 = 255;
const BLOCK_BYTES: usize = 8192;
const LINE_LENGTH: usize = 70;

/// Gentle waves, from -1 to 1.
fn waves(point: MapPoint, length: f32) -> f32 {
    let (u, v) = (point.across / length, point.down / length);
    ((u + 1.7 * v).sin() + (1.3 * u - 0.8 * v + 2.0).sin() + (0.4 * u + 2.3 * v + 4.0).sin()) / 3.0
}

/// Below 1 within a ragged oval.
fn distance(point: MapPoint, [across, down]: [f32; 2], radius: f32) -> f32 {
    ((point.across - across) / 1.6).hypot(point.down - down) / radius + 0.22 * waves(point, 5.0)
}

/// How far inland a point is. Below 0 is the sea or the river.
fn inland(point: MapPoint) -> f32 {
    let bay = 22.0 * (-((point.across - 165.0) / 42.0).powi(2)).exp();
    let from_sea = 108.0 - bay + 5.0 * waves(point, 11.0) - point.down;
    let river = 196.0 + 7.0 * (point.down / 14.0).sin();
    from_sea.min((point.across - river).abs() / 2.0 - 3.0)
}

fn level(point: MapPoint) -> u8 {
    let shore = (inland(point) / 5.0).clamp(0.0, 3.0);
    let hills = if inland(point) > 15.0 { 1.0 + 1.4 * waves(point, 13.0) } else { 0.0 };
    let is_ramp = (point.down - 56.0).abs() < 4.0;
    let plateau = match distance(point, [256.0, 42.0], 25.0) {
        edge if is_ramp => (16.0 * (1.1 - edge)).clamp(0.0, 4.0),
        ..1.0 => 4.0,
        _ => 0.0,
    };
    let is_ridge =
        distance(point, [50.0, 10.0], 20.0).min(distance(point, [112.0, 20.0], 11.0)) < 1.0;
    (shore + hills.max(0.0) + plateau + if is_ridge { 4.0 } else { 0.0 }) as u8
}

fn overlay(point: MapPoint) -> u8 {
    let fields = [([28.0, 80.0], 8.0), ([130.0, 50.0], 9.0), ([240.0, 86.0], 8.0)];
    if inland(point) < 1.5 && (point.down - 56.0).abs() < 1.6 {
        BRIDGE
    } else if fields.iter().any(|&(middle, radius)| distance(point, middle, radius) < 1.0) {
        TIBERIUM
    } else {
        NO_OVERLAY
    }
}

fn has_tree(cell: MapCell) -> bool {
    let point = SHAPE.point_of(cell);
    let woods =
        [([88.0, 40.0], 11.0), ([222.0, 10.0], 9.0), ([14.0, 44.0], 10.0), ([146.0, 14.0], 8.0)];
    (cell.x * 7 + cell.y * cell.y) % 5 == 0
        && woods.iter().any(|&(middle, radius)| distance(point, middle, radius) < 1.0)
}

/// LCW that only fills runs.
fn fill_runs(block: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    for run in block.chunk_by(|a, b| a == b) {
        let [low, high] = (run.len() as u16).to_le_bytes();
        packed.extend([0xFE, low, high, run[0]]);
    }
    packed.push(0x80);
    packed
}

fn print_pack(section: &str, data: &[u8], compress: impl Fn(&[u8]) -> Vec<u8>) {
    let mut bytes = Vec::new();
    for block in data.chunks(BLOCK_BYTES) {
        let packed = compress(block);
        bytes.extend((packed.len() as u16).to_le_bytes());
        bytes.extend((block.len() as u16).to_le_bytes());
        bytes.extend(packed);
    }
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    println!("\n[{section}]");
    for (number, line) in (1..).zip(text.as_bytes().chunks(LINE_LENGTH)) {
        println!("{number}={}", String::from_utf8_lossy(line));
    }
}

fn main() {
    let mut tiles = Vec::new();
    let mut overlays = vec![NO_OVERLAY; 512 * 512];
    println!("[Terrain]");
    for cell in SHAPE.cells() {
        let point = SHAPE.point_of(cell);
        tiles.extend((cell.x as i16).to_le_bytes());
        tiles.extend((cell.y as i16).to_le_bytes());
        tiles.extend(if inland(point) < 0.0 { WATER_TILE } else { 0 }.to_le_bytes());
        tiles.extend([0, level(point), 0]);
        overlays[(cell.x + 512 * cell.y) as usize] = overlay(point);
        if has_tree(cell) {
            println!("{}=PINE", cell.number());
        }
    }
    tiles.extend([0; 4]);
    print_pack("IsoMapPack5", &tiles, |block| {
        lzokay::compress::compress(block).expect("any bytes can be packed")
    });
    print_pack("OverlayPack", &overlays, fill_runs);
    print_pack("OverlayDataPack", &vec![0; overlays.len()], fill_runs);
}
