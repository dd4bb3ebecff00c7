//! Small pictures of the maps in sight, drawn in the background.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{ColorImage, TextureHandle, TextureOptions, Ui, Vec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::gui::cache::Job;
use crate::gui::context::Cx;
use crate::model::game::IndexVersion;
use crate::sync::Task;

/// In points.
pub(super) const THUMBNAIL: Vec2 = Vec2::new(88.0, 44.0);

/// `None` for a map that has no picture, such as a seed.
type Drawn = (Arc<Path>, Option<TextureHandle>);

#[derive(Default)]
pub(super) struct Thumbnails {
    /// Each with the state of the disk that it shows. An old one is better than none.
    drawn: FxHashMap<Arc<Path>, (IndexVersion, Option<TextureHandle>)>,
    /// Those that this frame has lacked.
    wanted: Vec<Arc<Path>>,
    job: Job<(IndexVersion, Vec<Arc<Path>>), Vec<Drawn>>,
}

impl Thumbnails {
    /// Draws a map's picture if it is there, and otherwise asks for it.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, path: &Arc<Path>) {
        let drawn = self.drawn.get(path);
        if drawn.is_none_or(|(version, _)| *version != cx.mod_revision.index) {
            self.wanted.push(path.clone());
        }
        if let Some((_, Some(texture))) = drawn {
            let size =
                texture.resolution_vec2() * (THUMBNAIL / texture.resolution_vec2()).min_elem();
            ui.image((texture.id(), size)).accessible_name("Picture of the map");
        }
    }

    /// Draws what was asked for, after the rows.
    pub(super) fn catch_up(&mut self, cx: &Cx<'_>) {
        let wanted = std::mem::take(&mut self.wanted);
        if wanted.is_empty() {
            return;
        }
        let version = cx.mod_revision.index;
        let is_done = self.job.current(cx.workers, (version, wanted.clone()), || {
            let pictures = cx.workspace.pictures();
            let ctx = cx.workers.ctx.clone();
            move |task: &Task| {
                let draw = |path: Arc<Path>| {
                    let image = if task.is_cancelled() { None } else { pictures.thumbnail(&path) };
                    let image = image.map(|image| {
                        ColorImage::from_rgb(
                            [image.width, image.height],
                            image.pixels.as_flattened(),
                        )
                    });
                    (
                        path,
                        image.map(|image| {
                            ctx.load_texture("thumbnail", image, TextureOptions::LINEAR)
                        }),
                    )
                };
                wanted.into_par_iter().map(draw).collect()
            }
        });
        if is_done.is_some() {
            for (path, texture) in self.job.take().unwrap_or_default() {
                self.drawn.insert(path, (version, texture));
            }
            cx.workers.ctx.request_repaint();
        }
    }
}
