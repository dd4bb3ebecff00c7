//! Painting the sheet, and reading the clicks on it.

use eframe::egui::{self, Align2, Rect, Response, Ui, vec2};
use lucide_icons::Icon;

use super::question::Question;
use super::selection::Selection;
use crate::engine::ValueType;
use crate::gui::context::Cx;
use crate::gui::theme::{self, Colors, GAP, TIGHT};
use crate::gui::widgets::{self, Matrix, MatrixPart, Position};
use crate::insight::picture::Face;
use crate::insight::table::{Cell, CellRange, TableColumn};
use crate::model::analysis::{Analysis, Target};
use crate::model::game::LayerId;
use crate::model::rules::Object;

const CORNER: egui::Vec2 = vec2(230.0, 36.0);
const ROW_HEIGHT: f32 = 30.0;
const LEAST_ROOM_FOR_ID: f32 = 36.0;

fn column_width(column: &TableColumn) -> f32 {
    let name = column.name();
    let longest_line = name.rsplitn(2, '.').map(str::len).max().unwrap_or(0);
    let for_values = match column.key().map(|key| &key.value_type) {
        None
        | Some(
            ValueType::Int
            | ValueType::Float
            | ValueType::Speed
            | ValueType::Cells
            | ValueType::Bool,
        ) => 85.0,
        Some(ValueType::Ref(_)) => 130.0,
        Some(other) if other.is_list_of_names() || *other == ValueType::Verses => 210.0,
        Some(_) => 92.0,
    };
    (longest_line as f32 * 7.0 + 20.0).max(for_values)
}

/// One frame of the sheet.
pub(super) struct Cells<'a> {
    pub cx: &'a Cx<'a>,
    pub sheet: &'a CellRange,
    /// The game in the other mode.
    pub other: &'a Analysis,
    pub question: &'a mut Question,
    pub selection: &'a mut Selection,
    /// Set by a double click.
    pub wants_editing: &'a mut bool,
}

impl<'a> Cells<'a> {
    pub(super) fn show(mut self, ui: &mut Ui, reveal: Option<Position>) {
        let widths: Vec<f32> = self.sheet.columns.iter().map(column_width).collect();
        let matrix = Matrix {
            corner: CORNER,
            rows: self.sheet.rows.len(),
            row_height: ROW_HEIGHT,
            widths: &widths,
            reveal,
        };
        matrix.show(ui, self.sheet.kind, |ui, part, rect, response| {
            let colors = Colors::of(ui);
            if !matches!(part, MatrixPart::Cell(_)) {
                ui.painter().rect_filled(rect, 0, colors.panel);
            }
            match part {
                MatrixPart::Corner => self.heading(ui, rect, &response, None),
                MatrixPart::ColumnHead(column) => self.column_head(ui, rect, response, column),
                MatrixPart::RowHead(row) => self.row_head(ui, rect, &response, row),
                MatrixPart::Cell(position) => self.cell(ui, rect, response, position),
            }
            ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.line));
            ui.painter().vline(rect.right() - 0.5, rect.y_range(), (1.0, colors.line));
        });
    }

    fn object(&self, row: usize) -> Option<&'a Object> {
        self.cx.analysis.rules().find(self.sheet.kind, &self.sheet.rows[row])
    }

    fn heading(&mut self, ui: &Ui, rect: Rect, response: &Response, column: Option<&TableColumn>) {
        let colors = Colors::of(ui);
        let name = column.map_or("Name".into(), TableColumn::name);
        widgets::describe(response, || format!("Sort by {name}"), "");
        let rect = rect.shrink2(vec2(GAP, TIGHT - 1.0));
        let (link, key) = name.rsplit_once('.').unwrap_or(("", &name));
        let is_editable = column.is_none_or(TableColumn::is_editable);
        let color = if is_editable { colors.strong } else { colors.weak };
        widgets::paint_line(ui, rect, Align2::LEFT_TOP, link, theme::small(), colors.weak);
        widgets::paint_line(ui, rect, Align2::LEFT_BOTTOM, key, theme::bold(12.0), color);
        if let Some(sorting) = &self.question.sorting
            && sorting.column.as_ref() == column
        {
            let arrow =
                char::from(if sorting.is_descending { Icon::ArrowDown } else { Icon::ArrowUp });
            ui.painter().text(
                rect.right_top(),
                Align2::RIGHT_TOP,
                arrow,
                theme::small(),
                colors.accent,
            );
        }
        if response.clicked() {
            self.question.sort_by(column);
        }
    }

    fn column_head(&mut self, ui: &Ui, rect: Rect, response: Response, position: usize) {
        let column = &self.sheet.columns[position];
        self.heading(ui, rect, &response, Some(column));
        response.context_menu(|ui| {
            if ui.button("Select the column").clicked() {
                let last =
                    Position { row: self.sheet.rows.len().saturating_sub(1), column: position };
                *self.selection = Selection::spanning(Position { row: 0, ..last }, last);
            }
            if ui
                .add_enabled(self.sheet.columns.len() > 1, egui::Button::new("Hide the column"))
                .clicked()
            {
                self.question
                    .change_columns(self.cx, |columns| columns.retain(|other| other != column));
            }
        });
        response.on_hover_text(
            format!("{}\nClick to sort. Right-click to select or hide it.", column.help()).trim(),
        );
    }

    fn row_head(&mut self, ui: &Ui, rect: Rect, response: &Response, row: usize) {
        let Some(object) = self.object(row) else { return };
        let colors = Colors::of(ui);
        widgets::describe(response, || format!("Row of {}", object.id), object.name());
        let color = if self.selection.rows.contains(&row) { colors.accent } else { colors.text };
        let face = Face::of(self.cx.analysis.rules(), object, None);
        let rest = widgets::paint_type(
            ui,
            rect.shrink2(vec2(GAP, 0.0)),
            face.as_ref(),
            object.name(),
            color,
        );
        if object.name() != &*object.id && rest.width() > LEAST_ROOM_FOR_ID {
            widgets::paint_line(
                ui,
                rest,
                Align2::RIGHT_CENTER,
                &object.id,
                theme::small(),
                colors.weak,
            );
        }
        if response.double_clicked() {
            self.cx.go(Target::of_type(object));
        } else if response.clicked() {
            self.selection.click(
                Position { row, ..self.selection.cursor },
                ui.input(|input| input.modifiers),
            );
        }
    }

    /// What the cell holds in the other mode, if that is something else.
    fn other_text(&self, position: Position, cell: &Cell<'_>) -> Option<String> {
        let object = self.other.rules().find(self.sheet.kind, &self.sheet.rows[position.row])?;
        let text = self.sheet.columns[position.column].cell(self.other, object).text;
        if text == cell.text {
            return None;
        }
        Some(if text.is_empty() { "none".into() } else { text })
    }

    fn cell(&mut self, ui: &Ui, rect: Rect, response: Response, position: Position) {
        let Some(object) = self.object(position.row) else { return };
        let column = &self.sheet.columns[position.column];
        let cell = column.cell(self.cx.analysis, object);
        let other = self.other_text(position, &cell);
        let other_mode = self.other.scenario.mode;
        self.follow_pointer(ui, &response, position);
        widgets::describe(&response, || format!("{} of {}", column.name(), object.id), &cell.text);

        let colors = Colors::of(ui);
        if self.selection.contains(position) {
            ui.painter().rect_filled(rect, 0, colors.selection);
        }
        if self.selection.cursor == position {
            ui.painter().rect_stroke(
                rect.shrink(1.0),
                0,
                (1.5, colors.accent),
                egui::StrokeKind::Inside,
            );
        }
        let mut line = rect.shrink2(vec2(GAP, 1.0));
        if let Some(other) = &other {
            // The other mode goes without the map, which is then what makes the difference.
            let label = if cell.layer.is_some_and(LayerId::is_map) {
                "no map".into()
            } else {
                other_mode.to_string()
            };
            let font = egui::FontId::proportional(9.5);
            line.max.y = widgets::paint_line(
                ui,
                line.expand2(vec2(TIGHT, 0.0)).translate(vec2(TIGHT, 0.0)),
                Align2::LEFT_BOTTOM,
                &format!("{label} {other}"),
                font,
                colors.weak,
            )
            .top();
        }
        let mut color = if cell.layer.is_some() { colors.text } else { colors.weak };
        // The first file's tag would stand in nearly every cell.
        if let Some(layer) = cell.layer.filter(|&layer| layer != LayerId::Rules) {
            color = colors.layer(layer);
            let tag_line = line.translate(vec2(TIGHT, 0.0));
            line.max.x = widgets::paint_line(
                ui,
                tag_line,
                Align2::RIGHT_CENTER,
                layer.tag(),
                theme::bold(8.5),
                color,
            )
            .left();
        }
        widgets::paint_line(ui, line, Align2::LEFT_CENTER, &cell.text, theme::body(), color);
        if !cell.text.is_empty() {
            response.on_hover_ui(|ui| {
                ui.label(&cell.text);
                ui.weak(source_text(self.cx, column, &cell));
                if let Some(other) = other {
                    let without_map =
                        if self.cx.game().map().is_some() { ", without this map" } else { "" };
                    ui.weak(format!("In {other_mode}{without_map}: {other}"));
                }
            });
        }
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response, position: Position) {
        // What is being typed is for the cells that were selected.
        if ui.ctx().text_edit_focused() {
            return;
        }
        let dragging = egui::Id::unique("dragging over cells");
        if response.double_clicked() && self.selection.cursor == position {
            *self.wants_editing = true;
        } else if response.clicked() || response.drag_started() {
            self.selection.click(position, ui.input(|input| input.modifiers));
        }
        if response.drag_started() {
            egui::DragAndDrop::set_payload(ui.ctx(), dragging);
        }
        if response.dnd_hover_payload::<egui::Id>().is_some_and(|payload| *payload == dragging)
            && self.selection.cursor != position
        {
            *self.selection = Selection::spanning(self.selection.anchor, position);
        }
    }
}

/// Where a cell's value comes from.
pub(super) fn source_text(cx: &Cx<'_>, column: &TableColumn, cell: &Cell<'_>) -> String {
    match (cell.layer, cell.target) {
        (Some(layer), Some((object, _))) => {
            format!("From [{}] in {}", object.id, cx.game().name(layer))
        }
        (Some(layer), None) => {
            format!("From {}; edit it on the type's page", cx.game().name(layer))
        }
        (None, _) if column.key().is_none() => "Worked out from other keys".into(),
        (None, _) if cell.text.is_empty() => String::new(),
        (None, _) => "The engine's default".into(),
    }
}
