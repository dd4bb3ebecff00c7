//! The lines that change, over any number of files.

use std::cell::RefCell;
use std::sync::Arc;

use eframe::egui::{self, Align2, Response, Sense, TextStyle, Ui, vec2};

use crate::edit::{Change, DiffLine, DiffMark, diff};
use crate::format::ini::Document;
use crate::gui::cache::Memo;
use crate::gui::theme::{self, GAP, Palette, WIDE, wash};

const LINE_HEIGHT: f32 = 18.0;
/// In characters: the number and the sign, and the most that is shown of one line.
const GUTTER: usize = 9;
const MOST_SHOWN: usize = 2000;
/// After this many rows, further files show their lines only when asked.
const UNFOLDED_ROWS: usize = 1500;

enum Row {
    File(String),
    /// Why the file changes.
    Reason(String),
    Line(DiffLine),
    /// Stands for the lines of a file, which have not been compared yet.
    Folded {
        old: Arc<Document>,
        new: Arc<Document>,
    },
}

/// What one line on screen shows of a row.
struct Part {
    row: usize,
    /// How many lines on screen the row has taken above this one.
    wraps: usize,
}

#[derive(Default)]
pub struct DiffView {
    rows: RefCell<Vec<Row>>,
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
        let rows = self.rows.get_mut();
        rows.push(Row::File(format!("{name}{}", counts.concat())));
        rows.extend(lines.into_iter().map(Row::Line));
    }

    /// One of what may be hundreds of files.
    pub fn add_file(
        &mut self,
        name: &str,
        reasons: &[String],
        old: Arc<Document>,
        new: Arc<Document>,
    ) {
        let heading = self.rows.get_mut().len();
        if heading < UNFOLDED_ROWS {
            self.add(name, &old.peek(), &new.peek());
        } else {
            self.rows.get_mut().extend([Row::File(name.into()), Row::Folded { old, new }]);
        }
        let below_heading = heading + 1..heading + 1;
        self.rows.get_mut().splice(below_heading, reasons.iter().cloned().map(Row::Reason));
    }

    fn unfold(&self, row: usize) {
        let mut rows = self.rows.borrow_mut();
        if let Row::Folded { old, new } = &rows[row] {
            let lines = diff(&old.peek(), &new.peek());
            rows.splice(row..=row, lines.into_iter().map(Row::Line));
            self.wrapped.take();
        }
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
            let (old, new) = (file.before.source.clone(), file.after.source.clone());
            view.add_file(&file.after.name, &file.reasons, old, new);
        }
        view
    }

    /// Long lines are wrapped: a trigger's line ends with what is most often changed.
    fn parts(&self, columns: usize) -> Vec<Part> {
        let count = |row: &Row| match row {
            Row::Line(line) => line.text.chars().take(MOST_SHOWN).count().div_ceil(columns).max(1),
            Row::Reason(text) => text.chars().count().div_ceil(columns + GUTTER).max(1),
            Row::File(_) | Row::Folded { .. } => 1,
        };
        let rows = self.rows.borrow();
        rows.iter()
            .enumerate()
            .flat_map(|(row, text)| (0..count(text)).map(move |wraps| Part { row, wraps }))
            .collect()
    }

    /// No taller than it needs to be.
    pub fn show(&self, ui: &mut Ui, most_height: f32) {
        let frame = egui::Frame::new().fill(Palette::of(ui).card).corner_radius(theme::RADIUS);
        let mut clicked = None;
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
                    let Part { row, wraps } = parts[position];
                    if self.rows.borrow()[row].show(ui, wraps, columns).clicked() {
                        clicked = Some(row);
                    }
                });
            });
        });
        if let Some(row) = clicked {
            self.unfold(row);
        }
    }
}

impl Row {
    fn show(&self, ui: &mut Ui, wraps: usize, columns: usize) -> Response {
        let (sense, role) = match self {
            Row::Folded { .. } => (Sense::click(), egui::Role::Button),
            _ => (Sense::hover(), egui::Role::Label),
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), sense);
        let palette = Palette::of(ui);
        let font = TextStyle::Monospace.resolve(ui.style());
        let painter = ui.painter_at(rect);
        let (text, font, color) = match self {
            Row::File(name) => (name.clone(), theme::bold(12.0), palette.strong),
            Row::Reason(text) => {
                let width = columns + GUTTER;
                (text.chars().skip(wraps * width).take(width).collect(), font, palette.accent)
            }
            Row::Folded { .. } => {
                let is_aimed_at = response.hovered() || response.has_focus();
                let color = if is_aimed_at { palette.strong } else { palette.weak };
                ("     Show the lines".into(), font, color)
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
                let gutter = if wraps == 0 { format!("{number} {sign} ") } else { String::new() };
                let part: String = text.chars().skip(wraps * columns).take(columns).collect();
                (format!("{gutter:>GUTTER$}{}", part.replace(char::is_control, " ")), font, color)
            }
        };
        response.widget_info(|| egui::WidgetInfo::labeled(role, true, &text));
        painter.text(rect.left_center() + vec2(GAP, 0.0), Align2::LEFT_CENTER, text, font, color);
        response
    }
}
