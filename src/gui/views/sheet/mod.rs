//! The types of one kind as a spreadsheet.

mod cells;
mod entry;
mod exchange;
mod question;
mod selection;

use std::sync::Arc;

use eframe::egui::{self, Ui};
use lucide_icons::Icon;

use crate::gui::cache::{Memo, Revision};
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Position};
use crate::insight::table::CellRange;
use crate::model::analysis::Analysis;
use entry::Onward;
use question::Question;
use selection::Selection;

/// The rows and columns that were last worked out.
struct Answer {
    revision: Revision,
    question: Question,
    sheet: Arc<CellRange>,
}

/// The Sheet view.
#[derive(Default)]
pub(super) struct SheetView {
    question: Question,
    answer: Option<Answer>,
    selection: Selection,
    bar: entry::EntryBar,
    other_mode: Memo<Revision, Analysis>,
}

fn part_of(
    sheet: &CellRange,
    rows: impl Iterator<Item = usize>,
    columns: impl Iterator<Item = usize>,
) -> CellRange {
    CellRange {
        kind: sheet.kind,
        rows: rows.filter_map(|row| sheet.rows.get(row).cloned()).collect(),
        columns: columns.filter_map(|column| sheet.columns.get(column).cloned()).collect(),
    }
}

impl SheetView {
    /// Draws the controls above the cells.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if !cx.game().has_rules() {
            widgets::empty_state(
                ui,
                Icon::Sheet,
                "This game has no rules file. Files shows where one would go.",
            );
            return;
        }
        let mut cursor_before = Some(self.selection.cursor);
        let sheet = self.sheet(cx);
        let last = Position {
            row: sheet.rows.len().saturating_sub(1),
            column: sheet.columns.len().saturating_sub(1),
        };
        if cx.are_keys_free && self.selection.steer(ui, last) {
            cursor_before = None;
        }
        if cx.command == Some(UiCommand::SelectAll) {
            self.selection = Selection::spanning(last, Position::default());
        }
        let selected =
            part_of(&sheet, self.selection.rows.iter().copied(), self.selection.columns());
        self.clipboard(ui, cx, &sheet, &selected);
        self.toolbar(ui, cx, &sheet, &selected);

        let reveal = if cursor_before == Some(self.selection.cursor) {
            None
        } else {
            Some(self.selection.cursor)
        };
        if sheet.rows.is_empty() {
            widgets::empty_state(ui, Icon::Sheet, "Nothing matches the filter.");
        } else {
            let other = self
                .other_mode
                .get(cx.revision, || cx.analysis.in_mode(cx.analysis.scenario.mode.other()));
            let cells = cells::Cells {
                cx,
                sheet: &sheet,
                other,
                question: &mut self.question,
                selection: &mut self.selection,
                wants_editing: &mut self.bar.wants_editing,
            };
            cells.show(ui, reveal);
        }
        if self.bar.wants_editing
            || self.answer.as_ref().is_some_and(|answer| answer.question != self.question)
        {
            ui.ctx().request_repaint();
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &Cx<'_>, sheet: &CellRange, selected: &CellRange) {
        let cursor = self.selection.cursor;
        widgets::toolbar(ui, |ui| {
            let layer = self.bar.layer(cx);
            widgets::spread(
                ui,
                |ui| self.question.controls(ui, cx, cursor.column + 1),
                |ui| exchange::buttons(ui, cx, layer, sheet),
            );
            let next = match ui.horizontal(|ui| self.bar.show(ui, cx, selected)).inner {
                Some(Onward::Down) => Position { row: cursor.row + 1, ..cursor },
                Some(Onward::Right) => Position { column: cursor.column + 1, ..cursor },
                None => return,
            };
            let is_inside = next.row < sheet.rows.len() && next.column < sheet.columns.len();
            if is_inside && self.selection.is_one_cell() {
                self.selection.click(next, egui::Modifiers::NONE);
            }
        });
    }

    /// A selection is of positions, so it starts afresh when they come to mean other cells.
    fn sheet(&mut self, cx: &Cx<'_>) -> Arc<CellRange> {
        let same = self.answer.as_ref().filter(|answer| answer.question == self.question);
        if let Some(answer) = same
            && answer.revision == cx.revision
        {
            return answer.sheet.clone();
        }
        let sheet =
            Arc::new(self.question.answer(cx, same.map_or(&[], |answer| &answer.sheet.rows)));
        if self.answer.as_ref().is_some_and(|answer| answer.sheet != sheet) {
            let start = Position {
                row: 0,
                column: self.selection.cursor.column.min(sheet.columns.len().saturating_sub(1)),
            };
            self.selection = Selection::spanning(start, start);
        }
        self.answer = Some(Answer {
            revision: cx.revision,
            question: self.question.clone(),
            sheet: sheet.clone(),
        });
        sheet
    }

    fn clipboard(&self, ui: &Ui, cx: &Cx<'_>, sheet: &CellRange, selected: &CellRange) {
        match cx.command {
            Some(UiCommand::Copy) => exchange::copy(cx, selected, sheet),
            Some(UiCommand::Paste) => {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
            }
            _ => {}
        }
        if !cx.are_keys_free {
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            let egui::Event::Paste(text) = event else { continue };
            let columns = *self.selection.columns().start()..sheet.columns.len();
            // Rows that were picked one by one are the only ones that are meant.
            let room = if self.selection.rows.len() > 1 {
                part_of(sheet, self.selection.rows.iter().copied(), columns)
            } else {
                part_of(sheet, self.selection.cursor.row..sheet.rows.len(), columns)
            };
            exchange::paste(cx, self.bar.layer(cx), selected.clone(), room, text);
        }
    }
}
