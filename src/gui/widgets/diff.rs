//! The lines that change, over any number of files.

use std::cell::RefCell;

use eframe::egui::{self, Align2, Sense, TextStyle, Ui, vec2};

use crate::edit::{Change, DiffLine, DiffMark, diff};
use crate::format::ini::Document;
use crate::gui::cache::Memo;
use crate::gui::theme::{self, GAP, Palette, WIDE, wash};

const LINE_HEIGHT: f32 = 18.0;
/// In characters: the number and the sign, and the most that is shown of one line.
const GUTTER: usize = 9;
const MOST_SHOWN: usize = 2000;

enum Row {
    File(String),
    /// Why the file changes.
    Reason(String),
    Line(DiffLine),
}

/// What one line on screen shows of a row.
struct Part {
    row: usize,
    skipped: usize,
}

#[derive(Default)]
pub struct DiffView {
    rows: Vec<Row>,
    wrapped: RefCell<Memo<usize, Vec<Part>>>,
}

impl DiffView {
    pub fn add(&mut self, name: &str, old: &[u8], new: &[u8]) {
        self.add_lines(name, diff(old, new));
    }

    pub fn add_lines(&mut self, name: &str, lines: Vec<DiffLine>) {
        let counts = [(DiffMark::Added, '+'), (DiffMark::Removed, '−')].map(|(mark, sign)| {
            let count = lines.iter().filter(|line| line.mark == mark).count();
            if count > 0 { format!("   {sign}{count}") } else { String::new() }
        });
        self.rows.push(Row::File(format!("{name}{}", counts.concat())));
        self.rows.extend(lines.into_iter().map(Row::Line));
    }

    pub fn add_whole(&mut self, name: &str, text: &Document) {
        let line = |number| DiffLine {
            mark: DiffMark::Context,
            number: number as usize,
            text: text.line_text(number),
        };
        self.add_lines(name, (1..=text.line_count()).map(line).collect());
    }

    pub fn of(change: &Change) -> DiffView {
        let mut view = DiffView::default();
        for file in &change.files {
            let first_line = view.rows.len() + 1;
            view.add(&file.after.name, file.before.source.bytes(), file.after.source.bytes());
            let reasons = file.reasons.iter().cloned().map(Row::Reason);
            view.rows.splice(first_line..first_line, reasons);
        }
        view
    }

    /// Long lines are wrapped: a trigger's line ends with what is most often changed.
    fn parts(&self, columns: usize) -> Vec<Part> {
        let count = |row: &Row| match row {
            Row::Line(line) => line.text.chars().take(MOST_SHOWN).count().div_ceil(columns).max(1),
            Row::Reason(text) => text.chars().count().div_ceil(columns).max(1),
            Row::File(_) => 1,
        };
        let parts = self.rows.iter().enumerate();
        parts
            .flat_map(|(row, text)| {
                (0..count(text)).map(move |part| Part { row, skipped: part * columns })
            })
            .collect()
    }

    /// No taller than it needs to be.
    pub fn show(&self, ui: &mut Ui, most_height: f32) {
        let frame = egui::Frame::new().fill(Palette::of(ui).card).corner_radius(theme::RADIUS);
        frame.inner_margin(theme::TIGHT).show(ui, |ui| {
            let font = TextStyle::Monospace.resolve(ui.style());
            let room = (ui.available_width() - WIDE - GAP)
                / ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
            let columns = (room as usize).saturating_sub(GUTTER).max(20);
            let mut wrapped = self.wrapped.borrow_mut();
            let parts = wrapped.get(columns, || self.parts(columns));
            let height = (LINE_HEIGHT * parts.len() as f32).clamp(64.0, most_height.max(64.0));
            ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                super::virtual_list(ui, "diff", LINE_HEIGHT, parts.len(), None, |ui, position| {
                    self.rows[parts[position].row].show(ui, parts[position].skipped, columns)
                })
            });
        });
    }
}

impl Row {
    fn show(&self, ui: &mut Ui, skipped: usize, columns: usize) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
        let palette = Palette::of(ui);
        let font = TextStyle::Monospace.resolve(ui.style());
        let painter = ui.painter_at(rect);
        let (text, font, color) = match self {
            Row::File(name) => (name.clone(), theme::bold(12.0), palette.strong),
            Row::Reason(text) => {
                (text.chars().skip(skipped).take(columns).collect(), font, palette.accent)
            }
            Row::Line(DiffLine { mark: DiffMark::Gap, .. }) => {
                ("     …".into(), font, palette.weak)
            }
            Row::Line(DiffLine { mark, number, text }) => {
                let (sign, color) = match mark {
                    DiffMark::Added => ('+', palette.good),
                    DiffMark::Removed => ('-', palette.error),
                    _ => (' ', palette.text),
                };
                if *mark != DiffMark::Context {
                    painter.rect_filled(rect, 0.0, wash(color));
                }
                let gutter = if skipped == 0 { format!("{number} {sign} ") } else { String::new() };
                let part: String = text.chars().skip(skipped).take(columns).collect();
                (format!("{gutter:>GUTTER$}{}", part.replace(char::is_control, " ")), font, color)
            }
        };
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
        painter.text(rect.left_center() + vec2(GAP, 0.0), Align2::LEFT_CENTER, text, font, color);
    }
}
