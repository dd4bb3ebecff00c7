//! A map's picture as plain rows of pixels, for a file or a thumbnail.

use rayon::prelude::*;

use super::{MapPicture, Rgb, mix};
use crate::model::ai::{MapCell, PlacedWaypoint};
use crate::model::terrain::MapPoint;

/// Where in a pixel the map is looked at, so that the cells' edges are smooth.
const SAMPLES: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];
const OUTLINE: Rgb = [16, 18, 22];
const WAYPOINT: Rgb = [255, 255, 255];
const START: Rgb = [240, 40, 40];

/// Pixels, row by row from the top.
pub struct Image {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// As many as those make.
    pub pixels: Vec<Rgb>,
}

pub(super) fn png_of(
    [width, height]: [usize; 2],
    channels: png::ColorType,
    pixels: &[u8],
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(channels);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

impl Image {
    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        png_of([self.width, self.height], png::ColorType::Rgb, self.pixels.as_flattened())
    }

    fn add_dot(&mut self, [x, y]: [f32; 2], radius: f32, color: Rgb) {
        let span = |middle: f32, end: usize| {
            (middle - radius - 1.0) as usize..((middle + radius + 2.0) as usize).min(end)
        };
        for row in span(y, self.height) {
            for column in span(x, self.width) {
                let distance = (column as f32 + 0.5 - x).hypot(row as f32 + 0.5 - y);
                let pixel = &mut self.pixels[row * self.width + column];
                *pixel = mix(*pixel, color, (radius + 0.5 - distance).clamp(0.0, 1.0));
            }
        }
    }
}

impl MapPicture {
    /// The map's edge is jagged, and the nearest row of cells fills the gaps.
    fn color_at(&self, point: MapPoint) -> Rgb {
        let shape = self.shape();
        let extent = shape.extent();
        let across = point.across.min(extent.across - 2.0).max(2.0);
        let down = point.down.min(extent.down - 0.51).max(0.51);
        let cell: MapCell = shape.cell_at(MapPoint { across, down });
        shape.index_of(cell).map_or(OUTLINE, |index| self.colors[index])
    }

    /// All of the map, at `scale` pixels to a unit of [`MapPoint`]. The first `starts` waypoints are
    /// drawn as start positions.
    pub fn flattened(&self, scale: f32, waypoints: &[PlacedWaypoint], starts: i32) -> Image {
        let extent = self.shape().extent();
        let width = ((extent.across * scale).round() as usize).max(1);
        let height = ((extent.down * scale).round() as usize).max(1);
        let pixel = |position: usize| {
            let mut sums = [0; 3];
            for [x, y] in SAMPLES {
                let across = ((position % width) as f32 + x) / scale;
                let down = ((position / width) as f32 + y) / scale;
                for (sum, part) in sums.iter_mut().zip(self.color_at(MapPoint { across, down })) {
                    *sum += usize::from(part);
                }
            }
            sums.map(|sum| (sum / SAMPLES.len()) as u8)
        };
        let mut image = Image {
            width,
            height,
            pixels: (0..width * height).into_par_iter().map(pixel).collect(),
        };
        for waypoint in waypoints.iter().rev() {
            let point = self.shape().point_of(waypoint.cell);
            let middle = [point.across * scale, point.down * scale];
            let (radius, color) = if waypoint.number < starts {
                (2.0 + 2.0 * scale, START)
            } else {
                (scale, WAYPOINT)
            };
            image.add_dot(middle, radius + scale.min(1.5), OUTLINE);
            image.add_dot(middle, radius, color);
        }
        image
    }
}
