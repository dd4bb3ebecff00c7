//! The grid's measures. Long values wrap rather than being cut.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, RichText, Ui};

use crate::gui::theme::{GAP, ROW};
use crate::model::analysis::{KeyTrace, Sheet};
use crate::model::game::LayerId;

const CHARACTER: f32 = 7.8;
const LINE: f32 = 16.0;
const MOST_LINES: f32 = 4.0;

const MARGINS: f32 = 34.0;
const BETWEEN_GAMES: f32 = 72.0;
/// Columns are measured by this many rows.
const SAMPLE: usize = 500;

pub struct Widths {
    key: f32,
    files: Vec<(LayerId, f32)>,
    in_game: f32,
    pub other_mode: Option<f32>,
}

fn width_of(length: usize) -> f32 {
    length as f32 * CHARACTER + MARGINS
}

/// The greatest width that the columns which want more can have, if the rest get what they want.
fn cap(mut wants: Vec<f32>, mut room: f32) -> f32 {
    wants.sort_by(f32::total_cmp);
    for (position, want) in wants.iter().enumerate() {
        let share = room / (wants.len() - position) as f32;
        if *want > share {
            return share;
        }
        room -= want;
    }
    f32::INFINITY
}

impl Widths {
    pub fn of(sheet: &Sheet, layers: &[LayerId], room: f32) -> Widths {
        let rows = || sheet.shown.iter().take(SAMPLE).map(|&at| &sheet.trace.rows[at]);
        let longest =
            |text: &dyn Fn(&KeyTrace) -> Option<usize>| rows().filter_map(text).max().map(width_of);
        let key = longest(&|row| Some(row.key.len())).unwrap_or(0.0).clamp(80.0, 240.0);
        // A file that says nothing here needs no more room than its tag.
        let of_file = |&layer: &LayerId| {
            let is_reset = |row: &KeyTrace| {
                row.omissions.iter().any(|header| header.layer == layer).then_some("left out".len())
            };
            let values =
                longest(&|row| row.in_layer(layer).map(|line| line.text.len()).or(is_reset(row)));
            values.unwrap_or(0.0).max(10.0 + CHARACTER * layer.tag().len() as f32)
        };
        let in_game = longest(&|row| {
            Some(
                row.value.as_ref()?.len()
                    + if row.source.is_some() { 0 } else { " (default)".len() },
            )
        });
        let other_mode =
            longest(&|row| Some(sheet.other_mode.get(&row.key)?.as_ref().map_or(0, String::len)));
        let results =
            [in_game.unwrap_or(0.0)].into_iter().chain(other_mode).map(|want| want.max(84.0));
        let wants: Vec<_> = layers.iter().map(of_file).chain(results).collect();

        let room = room - key - BETWEEN_GAMES - GAP * (wants.len() + 3) as f32;
        let cap = cap(wants.clone(), room).max(96.0);
        let spare = (room - wants.iter().sum::<f32>()).max(0.0) / wants.len() as f32;
        let mut widths = wants.into_iter().map(|want| want.min(cap) + spare);
        let files = layers.iter().copied().zip(&mut widths).collect();
        Widths { key, files, in_game: widths.next().unwrap_or(cap), other_mode: widths.next() }
    }

    pub fn all(&self) -> impl Iterator<Item = f32> {
        let files = self.files.iter().map(|(_, width)| *width);
        [self.key]
            .into_iter()
            .chain(files)
            .chain([self.in_game])
            .chain(self.other_mode)
            .chain([BETWEEN_GAMES])
    }

    /// Tall enough for the value that needs the most lines.
    pub fn height_of(&self, row: &KeyTrace) -> f32 {
        let of_files = self
            .files
            .iter()
            .filter_map(|&(layer, width)| Some((&row.in_layer(layer)?.text, width)));
        let cells = of_files.chain(row.value.iter().map(|value| (value, self.in_game)));
        // Lines break at commas, and so end short.
        let lines = |(text, width): (&String, f32)| match text.len() as f32 * CHARACTER
            / (width - MARGINS)
        {
            ..=1.01 => 1.0,
            full => (full * 1.2).ceil().min(MOST_LINES),
        };
        ROW + 2.0 + LINE * (cells.map(lines).fold(1.0, f32::max) - 1.0)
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
