//! The pictures of the types in sight. They are read in the background, and a bounded number is kept.
//!
//! Widgets ask through egui's own memory, so that a dropdown needs no context to show one.

use std::sync::Arc;

use eframe::egui::{self, ColorImage, TextureHandle, TextureOptions};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::cache::{Job, Revision, Workers};
use crate::insight::picture::{Face, Portrait};
use crate::model::analysis::Analysis;
use crate::sync::Task;

/// With [`LONGEST_SIDE`], at most 40 MB. Cameos take a fifth of that.
const MOST_KEPT: usize = 600;
/// In pixels. A larger sprite is thinned out.
const LONGEST_SIDE: usize = 128;

/// What there is to show of a type.
#[derive(Clone, Default)]
pub(super) struct Likeness {
    /// `None` stands for the plain tile.
    pub texture: Option<TextureHandle>,
    /// A sentence on a damaged file.
    pub fault: Option<String>,
}

struct Kept {
    likeness: Likeness,
    /// The one that it was read for. It stays on show until it has been read for the next.
    revision: Revision,
    last_shown: u64,
}

#[derive(Default)]
struct Shelf {
    kept: FxHashMap<Face, Kept>,
    /// Those that this frame has lacked.
    wanted: Vec<Face>,
    revision: Revision,
    frame: u64,
}

fn shelf_id() -> egui::Id {
    egui::Id::unique("portraits")
}

/// What has been read so far for a type. Anything else is read after the frame.
pub(super) fn likeness(ctx: &egui::Context, face: &Face) -> Likeness {
    let Some(shelf) = ctx.data(|data| data.get_temp::<Arc<Mutex<Shelf>>>(shelf_id())) else {
        return Likeness::default();
    };
    let shelf = &mut *shelf.lock();
    let mut likeness = Likeness::default();
    if let Some(kept) = shelf.kept.get_mut(face) {
        kept.last_shown = shelf.frame;
        likeness = kept.likeness.clone();
        if kept.revision == shelf.revision {
            return likeness;
        }
    }
    if !shelf.wanted.contains(face) {
        shelf.wanted.push(face.clone());
    }
    likeness
}

fn image_of(portrait: &Portrait) -> ColorImage {
    let step = portrait.width.max(portrait.height).div_ceil(LONGEST_SIDE);
    let rows = portrait.pixels.chunks(portrait.width).step_by(step);
    let bytes: Vec<u8> = rows.flat_map(|row| row.iter().step_by(step)).flatten().copied().collect();
    ColorImage::from_rgba_unmultiplied(
        [portrait.width.div_ceil(step), portrait.height.div_ceil(step)],
        &bytes,
    )
}

fn read(ctx: &egui::Context, analysis: &Analysis, face: &Face) -> Likeness {
    match Portrait::of(analysis, face) {
        Ok(portrait) => {
            let options = TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            };
            let texture =
                portrait.map(|portrait| ctx.load_texture("portrait", image_of(&portrait), options));
            Likeness { texture, fault: None }
        }
        Err(fault) => Likeness { texture: None, fault: Some(fault) },
    }
}

/// Reads what the widgets have asked for.
#[derive(Default)]
pub(super) struct Portraits {
    shelf: Arc<Mutex<Shelf>>,
    /// Those that are being read. Others wait their turn, so that scrolling cancels nothing.
    batch: Vec<Face>,
    job: Job<(Revision, Vec<Face>), Vec<Likeness>>,
}

impl Portraits {
    /// To be called before the widgets are drawn.
    pub(super) fn begin_frame(
        &mut self,
        workers: &Workers,
        analysis: &Analysis,
        revision: Revision,
    ) {
        let mut shelf = self.shelf.lock();
        shelf.revision = revision;
        shelf.frame += 1;
        shelf.wanted.clear();
        workers.ctx.data_mut(|data| match analysis.game.art_source {
            Some(_) => {
                data.insert_temp(shelf_id(), self.shelf.clone());
            }
            None => data.remove::<Arc<Mutex<Shelf>>>(shelf_id()),
        });
    }

    /// To be called after them.
    pub(super) fn end_frame(&mut self, workers: &Workers, analysis: &Arc<Analysis>) {
        let mut shelf = self.shelf.lock();
        if self.batch.is_empty() {
            self.batch = std::mem::take(&mut shelf.wanted);
        }
        if self.batch.is_empty() {
            return;
        }
        let revision = shelf.revision;
        let prepare = || {
            let faces = self.batch.clone();
            let analysis = analysis.clone();
            let ctx = workers.ctx.clone();
            move |_: &Task| faces.iter().map(|face| read(&ctx, &analysis, face)).collect()
        };
        if self.job.current(workers, (revision, self.batch.clone()), prepare).is_none() {
            return;
        }
        let last_shown = shelf.frame;
        for (face, likeness) in self.batch.drain(..).zip(self.job.take().unwrap_or_default()) {
            shelf.kept.insert(face, Kept { likeness, revision, last_shown });
        }
        if shelf.kept.len() > MOST_KEPT {
            let mut times: Vec<u64> = shelf.kept.values().map(|kept| kept.last_shown).collect();
            let surplus = times.len() - MOST_KEPT;
            let (_, &mut oldest_kept, _) = times.select_nth_unstable(surplus);
            shelf.kept.retain(|_, kept| kept.last_shown >= oldest_kept);
        }
        workers.ctx.request_repaint();
    }
}
