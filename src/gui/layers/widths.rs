//! The grid's measures. Long values wrap rather than being cut.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, RichText, Ui};

use crate::analysis::{KeyTrace, Sheet};
use crate::game::LayerId;
use crate::gui::theme::{GAP, ROW};

const CHARACTER: f32 = 7.2;
const LINE: f32 = 16.0;
const MOST_LINES: f32 = 4.0;

pub struct Widths {
    key: f32,
    /// For each file that says nothing here, and so needs no more room than its tag.
    silent: Vec<Option<f32>>,
    /// Of every column that holds values.
    value: f32,
    pub has_other_mode: bool,
}

impl Widths {
    const BETWEEN_GAMES: f32 = 72.0;

    pub fn of(sheet: &Sheet, layers: &[LayerId], room: f32) -> Widths {
        let longest_key = sheet.shown.iter().take(500).map(|&at| sheet.trace.rows[at].key.len()).max().unwrap_or(0);
        let key = (longest_key as f32 * CHARACTER + 34.0).clamp(80.0, 240.0);
        let tag_width = |layer: &LayerId| 10.0 + CHARACTER * layer.tag().len() as f32;
        let silent: Vec<_> =
            layers.iter().map(|layer| (!sheet.written_in.contains(*layer)).then(|| tag_width(layer))).collect();
        let has_other_mode = !sheet.other_mode.is_empty();
        let values = silent.iter().filter(|width| width.is_none()).count() + 1 + usize::from(has_other_mode);
        let gaps = GAP * (layers.len() + 5) as f32;
        let spare = room - key - silent.iter().flatten().sum::<f32>() - Widths::BETWEEN_GAMES - gaps;
        Widths { key, silent, value: (spare / values as f32).max(84.0), has_other_mode }
    }

    pub fn all(&self) -> impl Iterator<Item = f32> {
        let files = self.silent.iter().map(|width| width.unwrap_or(self.value));
        let results = [self.value].into_iter().chain(self.has_other_mode.then_some(self.value));
        [self.key].into_iter().chain(files).chain(results).chain([Widths::BETWEEN_GAMES])
    }

    /// Tall enough for the row's longest value.
    pub fn height_of(&self, row: &KeyTrace) -> f32 {
        let texts = row.assignments.iter().map(|line| &line.text).chain(&row.value);
        let longest = texts.map(String::len).max().unwrap_or(0) as f32;
        let lines = (longest * (CHARACTER + 1.2) / (self.value - 26.0)).ceil().clamp(1.0, MOST_LINES);
        ROW + 2.0 + LINE * (lines - 1.0)
    }
}

/// On as many lines as the row has room for. A list has no spaces, so it breaks at its commas.
pub fn wrapped(ui: &mut Ui, text: RichText) -> egui::Response {
    let mut job = LayoutJob::default();
    text.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    job.wrap.max_width = ui.available_width();
    job.wrap.max_rows = (((ui.max_rect().height() - GAP) / LINE) as usize).max(1);
    job.wrap.break_anywhere = job.wrap.max_rows == 1;
    let galley = ui.painter().layout_job(job);
    ui.add(egui::Label::new(galley).show_tooltip_when_elided(false))
}
