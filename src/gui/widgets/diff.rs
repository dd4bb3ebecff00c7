//! The lines that change, over any number of files.

use std::cell::RefCell;
use std::sync::Arc;

use eframe::egui::{self, Align2, Color32, Response, Sense, TextStyle, Ui, vec2};

use super::list::virtual_list;
use crate::edit::{Change, DiffLine, DiffMark, diff};
use crate::format::ini::CodePage;
use crate::format::ini::Document;
use crate::gui::cache::Memo;
use crate::gui::theme::{self, Colors, GAP, RADIUS, TIGHT, WIDE, wash};
use crate::model::game::Game;

const LINE_HEIGHT: f32 = 18.0;
const LEAST_HEIGHT: f32 = 64.0;
/// In characters: the line's number and its sign.
const GUTTER: usize = 9;
/// In characters: the narrowest that lines are wrapped to.
const FEWEST_COLUMNS: usize = 20;
/// In characters: the most that is shown of one line.
const MOST_SHOWN: usize = 2000;
/// After this many rows, further files show their lines only when asked.
const UNFOLDED_ROWS: usize = 1500;

enum DiffRow {
    /// A file's heading.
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
#[derive(Clone, Copy)]
struct ScreenLine {
    row: usize,
    /// How many lines on screen the row has taken above this one.
    wraps: usize,
}

/// A diff that scrolls.
#[derive(Default)]
pub(crate) struct DiffView {
    code_page: Option<CodePage>,
    rows: RefCell<Vec<DiffRow>>,
    /// By the number of characters that fit on a line.
    screen_lines: RefCell<Memo<usize, Vec<ScreenLine>>>,
}

/// "AI.INI   +2   −1"
fn file_heading(name: &str, lines: &[DiffLine]) -> String {
    let mut heading = name.to_owned();
    for (mark, sign) in [(DiffMark::Added, '+'), (DiffMark::Removed, '−')] {
        let count = lines.iter().filter(|line| line.mark == mark).count();
        if count > 0 {
            heading += &format!("   {sign}{count}");
        }
    }
    heading
}

impl DiffView {
    /// An empty one, whose lines will be shown in the mod's code page.
    pub(crate) fn for_game(game: &Game) -> DiffView {
        DiffView { code_page: game.code_page, ..DiffView::default() }
    }

    /// Every file of a change, each with its reasons.
    pub(crate) fn of(change: &Change) -> DiffView {
        let mut view = DiffView::for_game(&change.after.game);
        for file in &change.files {
            let old = file.before.source.clone();
            let new = file.after.source.clone();
            view.add_file(&file.after.name, &file.reasons, old, new);
        }
        view
    }

    /// Compares two texts at once.
    pub(crate) fn add(&mut self, name: &str, old: &[u8], new: &[u8]) {
        self.add_lines(name, diff(old, new, self.code_page));
    }

    /// Lines that have been compared already.
    pub(crate) fn add_lines(&mut self, name: &str, lines: Vec<DiffLine>) {
        let rows = self.rows.get_mut();
        rows.push(DiffRow::File(file_heading(name, &lines)));
        rows.extend(lines.into_iter().map(DiffRow::Line));
    }

    /// A whole text, without any mark.
    pub(crate) fn add_whole(&mut self, name: &str, text: &Document) {
        let mut lines = Vec::new();
        for number in 1..=text.line_count() {
            let text = text.line_text(number);
            lines.push(DiffLine { mark: DiffMark::Context, number: number as usize, text });
        }
        self.add_lines(name, lines);
    }

    /// One of what may be hundreds of files.
    pub(crate) fn add_file(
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
            self.rows.get_mut().push(DiffRow::File(name.into()));
            self.rows.get_mut().push(DiffRow::Folded { old, new });
        }
        let below_heading = heading + 1..heading + 1;
        self.rows.get_mut().splice(below_heading, reasons.iter().cloned().map(DiffRow::Reason));
    }

    fn unfold(&self, row: usize) {
        let mut rows = self.rows.borrow_mut();
        if let DiffRow::Folded { old, new } = &rows[row] {
            let lines = diff(&old.peek(), &new.peek(), self.code_page);
            rows.splice(row..=row, lines.into_iter().map(DiffRow::Line));
            self.screen_lines.take();
        }
    }

    /// Long lines are wrapped: an AI trigger's line ends with what is most often changed.
    fn wrap(&self, columns: usize) -> Vec<ScreenLine> {
        let mut lines = Vec::new();
        for (position, row) in self.rows.borrow().iter().enumerate() {
            for wraps in 0..row.screen_line_count(columns) {
                lines.push(ScreenLine { row: position, wraps });
            }
        }
        lines
    }

    /// No taller than it needs to be.
    pub(crate) fn show(&self, ui: &mut Ui, most_height: f32) {
        let frame = egui::Frame::new().fill(Colors::of(ui).card).corner_radius(RADIUS);
        let clicked = frame.inner_margin(TIGHT).show(ui, |ui| self.show_rows(ui, most_height));
        if let Some(row) = clicked.inner {
            self.unfold(row);
        }
    }

    /// Gives the row that was clicked.
    fn show_rows(&self, ui: &mut Ui, most_height: f32) -> Option<usize> {
        let font = TextStyle::Monospace.resolve(ui.style());
        let character_width = ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
        let characters = ((ui.available_width() - WIDE - GAP) / character_width) as usize;
        let columns = characters.saturating_sub(GUTTER).max(FEWEST_COLUMNS);

        let mut memo = self.screen_lines.borrow_mut();
        let lines = memo.get(columns, || self.wrap(columns));
        let full_height = LINE_HEIGHT * lines.len() as f32;
        let height = full_height.clamp(LEAST_HEIGHT, most_height.max(LEAST_HEIGHT));
        let mut clicked = None;
        let mut scroll = scroll_by_keys(ui, height);
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            virtual_list(ui, "diff", LINE_HEIGHT, lines.len(), None, |ui, position| {
                if let Some(distance) = scroll.take() {
                    ui.scroll_with_delta(vec2(0.0, -distance));
                }
                let ScreenLine { row, wraps } = lines[position];
                if self.rows.borrow()[row].show(ui, wraps, columns).clicked() {
                    clicked = Some(row);
                }
            });
        });
        clicked
    }
}

/// How far down the keys of this frame lead, in a view of this height.
fn scroll_by_keys(ui: &Ui, height: f32) -> Option<f32> {
    if !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id())) {
        return None;
    }
    let page = height - LINE_HEIGHT;
    let is_pressed = |key| ui.input(|input| input.modifiers.is_none() && input.key_pressed(key));
    if is_pressed(egui::Key::PageDown) {
        Some(page)
    } else if is_pressed(egui::Key::PageUp) {
        Some(-page)
    } else {
        None
    }
}

/// The part of a text that is on the line after `wraps` others of `width` characters.
fn wrapped_part(text: &str, wraps: usize, width: usize) -> String {
    text.chars().skip(wraps * width).take(width).collect()
}

fn line_text(line: &DiffLine, wraps: usize, columns: usize) -> String {
    let sign = match line.mark {
        DiffMark::Gap => return "     …".into(),
        DiffMark::Added => '+',
        DiffMark::Removed => '-',
        DiffMark::Context => ' ',
    };
    let gutter = if wraps == 0 { format!("{} {sign} ", line.number) } else { String::new() };
    let part = wrapped_part(&line.text, wraps, columns).replace(char::is_control, " ");
    format!("{gutter:>GUTTER$}{part}")
}

impl DiffRow {
    fn screen_line_count(&self, columns: usize) -> usize {
        let count = match self {
            DiffRow::Line(line) => line.text.chars().take(MOST_SHOWN).count().div_ceil(columns),
            DiffRow::Reason(text) => text.chars().count().div_ceil(columns + GUTTER),
            DiffRow::File(_) | DiffRow::Folded { .. } => 1,
        };
        count.max(1)
    }

    fn text(&self, wraps: usize, columns: usize) -> String {
        match self {
            DiffRow::File(heading) => heading.clone(),
            DiffRow::Reason(text) => wrapped_part(text, wraps, columns + GUTTER),
            DiffRow::Line(line) => line_text(line, wraps, columns),
            DiffRow::Folded { .. } => "     Show the lines".into(),
        }
    }

    fn color(&self, colors: &Colors, response: &Response) -> Color32 {
        match self {
            DiffRow::File(_) => colors.strong,
            DiffRow::Reason(_) => colors.accent,
            DiffRow::Line(line) => match line.mark {
                DiffMark::Gap => colors.weak,
                DiffMark::Added => colors.good,
                DiffMark::Removed => colors.error,
                DiffMark::Context => colors.text,
            },
            DiffRow::Folded { .. } if response.hovered() || response.has_focus() => colors.strong,
            DiffRow::Folded { .. } => colors.weak,
        }
    }

    fn show(&self, ui: &mut Ui, wraps: usize, columns: usize) -> Response {
        let is_button = matches!(self, DiffRow::Folded { .. });
        let sense = if is_button { Sense::click() } else { Sense::hover() };
        let role = if is_button { egui::Role::Button } else { egui::Role::Label };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), sense);
        let text = self.text(wraps, columns);
        response.widget_info(|| egui::WidgetInfo::labeled(role, true, &text));

        let painter = ui.painter_at(rect);
        let color = self.color(Colors::of(ui), &response);
        if let DiffRow::Line(DiffLine { mark: DiffMark::Added | DiffMark::Removed, .. }) = self {
            painter.rect_filled(rect, 0.0, wash(color));
        }
        let font = match self {
            DiffRow::File(_) => theme::bold(12.0),
            _ => TextStyle::Monospace.resolve(ui.style()),
        };
        painter.text(rect.left_center() + vec2(GAP, 0.0), Align2::LEFT_CENTER, text, font, color);
        response
    }
}
