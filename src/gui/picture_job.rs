//! The picture of the open map, which is drawn in the background.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, TextureFilter, TextureHandle, TextureOptions};

use super::cache::{Job, Revision, Workers};
use crate::insight::picture::MapPicture;
use crate::model::ai::WaypointUse;
use crate::sync::Task;
use crate::workspace::{self, Workspace};

/// Cells stay sharp however near they come.
const SHARP: TextureOptions =
    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// A picture that is ready to be shown.
pub(super) struct ShownPicture {
    /// Its cells.
    pub picture: MapPicture,
    /// One texel for each of them.
    pub texture: TextureHandle,
    /// What names each waypoint.
    pub waypoint_uses: Vec<WaypointUse>,
}

/// A picture, or why the map has none.
pub(super) type Drawing = workspace::Result<Arc<ShownPicture>>;

fn image_of(picture: &MapPicture) -> ColorImage {
    let shape = picture.shape();
    let mut pixels = vec![Color32::TRANSPARENT; picture.colors.len()];
    for index in shape.cells().filter_map(|cell| shape.index_of(cell)) {
        let [red, green, blue] = picture.colors[index];
        pixels[index] = Color32::from_rgb(red, green, blue);
    }
    ColorImage::new([shape.side(); 2], pixels)
}

/// Keeps the picture current.
#[derive(Default)]
pub(super) struct PictureJob {
    job: Job<Revision, (Arc<Path>, Drawing)>,
}

impl PictureJob {
    /// The same map's last picture stays on show until the next is ready.
    pub(super) fn get(
        &mut self,
        workers: &Workers,
        workspace: &Workspace,
        revision: Revision,
    ) -> Option<Drawing> {
        let path = &workspace.analysis().game.map_layer()?.path;
        let latest = self.job.latest(workers, revision, || {
            let pictures = workspace.pictures();
            let analysis = workspace.analysis().clone();
            let ctx = workers.ctx.clone();
            let path = path.clone();
            move |_: &Task| {
                let shown = |picture| {
                    let texture = ctx.load_texture("map", image_of(&picture), SHARP);
                    Arc::new(ShownPicture {
                        picture,
                        texture,
                        waypoint_uses: analysis.ai().waypoint_uses(),
                    })
                };
                (path, pictures.of_open_map().map(shown))
            }
        });
        let (_, drawing) = latest.value.filter(|(drawn, _)| drawn == path)?;
        Some(drawing.clone())
    }
}
