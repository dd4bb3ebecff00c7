//! One row per key, one column per file, then the value in game.

use eframe::egui::{self, Response, RichText, Sense, Ui};
use egui_extras::TableRow;
use lucide_icons::Icon;

use super::value_control;
use super::widths::{DEFAULT_SUFFIX, GridColumn, SizedColumn, fit_columns, row_height};
use crate::format::ini::value::cut;
use crate::gui::context::{Cx, Request};
use crate::gui::navigation::Whereabouts;
use crate::gui::theme::{self, Colors, RADIUS, ROW, TIGHT, wash};
use crate::gui::widgets::{self, ColumnWidth, LineMark, wrapped};
use crate::model::analysis::{KeyTrace, Sheet, Verdict};
use crate::model::game::{LayerId, NO_LEAKS_WITH_CLIENT};
use crate::model::rules::BetweenGames;

/// In bytes: the most of a value that a cell can have a use for.
const LONGEST_VALUE: usize = 300;
/// In bytes.
const LONGEST_VALUE_IN_TOOLTIP: usize = 600;
/// In bytes.
const LONGEST_KEY: usize = 120;
const NO_ROWS: &str = "No file sets anything here. \
    Add a key, or tick Defaults to see what the game uses.";

fn select(cx: &Cx<'_>, row: &KeyTrace, layer: Option<LayerId>) {
    cx.send(Request::Select(Whereabouts { key: Some(row.key.clone()), layer, ..cx.here.clone() }));
}

/// Draws the grid, and lets the arrow keys move through it.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet) {
    let trace = &sheet.trace;
    let count = sheet.shown.len();
    if count == 0 {
        widgets::empty_state(ui, Icon::Layers, NO_ROWS);
        return;
    }
    let row_at = |position: usize| &trace.rows[sheet.shown[position]];
    let selected = (0..count).find(|&at| cx.here.key.as_ref() == Some(&row_at(at).key));
    let mut reveal = if cx.navigation.has_arrived { selected } else { None };
    if cx.are_keys_free
        && let Some(position) = widgets::arrow_step(ui, selected, count)
    {
        select(cx, row_at(position), cx.here.layer);
        reveal = Some(position);
    }

    let layers = cx.analysis.layers_of_sheet(sheet);
    let columns = fit_columns(cx.game(), sheet, &layers, ui.available_width());
    ui.spacing_mut().item_spacing.x = TIGHT;
    egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        let widths = columns.iter().map(|sized| ColumnWidth::Fixed(sized.width));
        let mut table =
            widgets::table(ui, ("grid", &trace.name, trace.stack), widths).sense(Sense::CLICK);
        if let Some(position) = reveal {
            table = table.scroll_to_row(position, None);
        }
        let table = table.header(ROW + TIGHT, |mut header| {
            for sized in &columns {
                header.col(|ui| heading(ui, cx, sized.column));
            }
        });
        table.body(|body| {
            let heights = (0..count).map(|position| row_height(row_at(position), &columns));
            body.heterogeneous_rows(heights, |mut cells| {
                let is_selected = selected == Some(cells.index());
                let row = GridRow { cx, sheet, trace: row_at(cells.index()), is_selected };
                row.show(&mut cells, &columns);
            });
        });
    });
}

fn heading(ui: &mut Ui, cx: &Cx<'_>, column: GridColumn) {
    let other_mode = cx.analysis.scenario.mode.other();
    match column {
        GridColumn::Key => widgets::aside(ui, "Key"),
        GridColumn::File(layer) => file_heading(ui, cx, layer),
        GridColumn::InGame => widgets::caption(ui, "In game"),
        GridColumn::OtherMode => widgets::aside(ui, format!("In {other_mode}")),
        GridColumn::NextGame => widgets::aside(ui, "Next game"),
    }
}

/// The tag of a file that this scenario does not read is struck through.
fn file_heading(ui: &mut Ui, cx: &Cx<'_>, layer: LayerId) {
    let Some(reason) = cx.analysis.scenario.skips(layer) else {
        widgets::layer_chip(ui, cx.game(), layer);
        return;
    };
    let text = RichText::new(widgets::layer_tag(cx.game(), layer))
        .font(theme::bold(10.5))
        .weak()
        .strikethrough();
    ui.add_space(TIGHT);
    ui.label(text).on_hover_text(format!("{}: {reason}.", cx.game().name(layer)));
}

/// One key's row, while it is drawn.
struct GridRow<'a> {
    cx: &'a Cx<'a>,
    sheet: &'a Sheet,
    trace: &'a KeyTrace,
    is_selected: bool,
}

impl GridRow<'_> {
    fn show(&self, cells: &mut TableRow<'_, '_>, columns: &[SizedColumn]) {
        cells.set_selected(self.is_selected);
        let mut clicked_layer = None;
        for sized in columns {
            let (_, response) = cells.col(|ui| match sized.column {
                GridColumn::Key => self.key_cell(ui),
                GridColumn::File(layer) => {
                    if self.file_cell(ui, layer).clicked() {
                        clicked_layer = Some(layer);
                    }
                }
                GridColumn::InGame => self.in_game_cell(ui),
                GridColumn::OtherMode => self.other_mode_cell(ui),
                GridColumn::NextGame => self.next_game_cell(ui),
            });
            if sized.column == GridColumn::Key {
                response.widget_info(|| {
                    let role = egui::Role::ListBoxOption;
                    let name = format!("Row {}", self.trace.key);
                    egui::WidgetInfo::selected(role, true, self.is_selected, name)
                });
            }
        }
        if clicked_layer.is_some() || cells.response().clicked() {
            select(self.cx, self.trace, clicked_layer);
        }
    }

    fn key_cell(&self, ui: &mut Ui) {
        let section = &self.sheet.trace.name;
        let key = &self.trace.key;
        ui.add_space(TIGHT);
        if let Some(problem) = self.cx.problems.of_key(section, Some(key)).next() {
            widgets::problem_mark(ui, problem);
        }
        if self.cx.was_key_changed_outside(section, key) {
            widgets::changed_mark(ui);
        }
        let colors = Colors::of(ui);
        let color = if self.trace.value.is_some() { colors.text } else { colors.weak };
        widgets::clipped(ui, RichText::new(cut(key, LONGEST_KEY)).color(color));
    }

    fn file_cell(&self, ui: &mut Ui, layer: LayerId) -> Response {
        let colors = Colors::of(ui);
        let rect = ui.max_rect().shrink2(egui::vec2(0.0, 2.0));
        if self.is_decided_by(layer) {
            ui.painter().rect_filled(rect, RADIUS, wash(colors.layer(layer)));
        }
        ui.add_space(TIGHT + 1.0);
        if let Some(line) = self.trace.in_layer(layer) {
            LineMark::of(&line.verdict).show(ui, layer, cut(&line.text, LONGEST_VALUE));
        } else if self.trace.reset_in(layer).is_some() {
            LineMark::Resets.show(ui, layer, "");
        } else {
            ui.colored_label(colors.hover, "·");
        }

        let id = ui.scope_id().with(("cell", layer, &self.trace.key));
        let response = ui.interact(rect, id, Sense::CLICK);
        response.widget_info(|| {
            let file = self.cx.game().name(layer);
            let name = format!("{} in {file}: {}", self.trace.key, self.state_in(layer));
            egui::WidgetInfo::labeled(egui::Role::Cell, true, name)
        });
        let is_selected = self.is_selected && self.cx.here.layer == Some(layer);
        if response.hovered() || is_selected {
            let color = if response.hovered() { colors.weak } else { colors.accent };
            ui.painter().rect_stroke(rect, RADIUS, (1.0, color), egui::StrokeKind::Inside);
        }
        if response.double_clicked() {
            value_control::focus_next_frame(ui);
        }
        response.on_hover_ui(|ui| self.file_tooltip(ui, layer))
    }

    /// Whether the layer's line, or its lack of one, gives the value in game.
    fn is_decided_by(&self, layer: LayerId) -> bool {
        if let Some(line) = self.trace.in_layer(layer) {
            return line.verdict == Verdict::Wins;
        }
        self.trace.reset_in(layer).is_some_and(|reset| self.trace.source == Some(reset))
    }

    fn state_in(&self, layer: LayerId) -> &'static str {
        match self.trace.in_layer(layer) {
            Some(line) => line.verdict.word(),
            None if self.trace.reset_in(layer).is_some() => LineMark::LEFT_OUT,
            None => "not set",
        }
    }

    fn file_tooltip(&self, ui: &mut Ui, layer: LayerId) {
        let analysis = self.cx.analysis;
        let mut reason = None;
        if let Some(line) = self.trace.in_layer(layer) {
            ui.monospace(cut(&line.text, LONGEST_VALUE_IN_TOOLTIP));
            reason = analysis.reason(&line.verdict);
        }
        if reason.is_none() {
            reason = self.trace.reset_in(layer).map(|reset| analysis.source_text(reset));
        }
        let mut text = format!("{}: {}", analysis.game.name(layer), self.state_in(layer));
        if let Some(reason) = reason {
            text += &format!(" ({reason})");
        }
        ui.label(text);
    }

    fn in_game_cell(&self, ui: &mut Ui) {
        let row = self.trace;
        let Some(value) = &row.value else {
            let is_built_in =
                row.source.is_none() && row.schema.is_some() && row.assignments.is_empty();
            widgets::aside(ui, if is_built_in { "built in" } else { "not read" });
            return;
        };
        let value = cut(value, LONGEST_VALUE);
        if value.is_empty() {
            widgets::aside(ui, "empty");
        } else if row.source.is_none() {
            widgets::aside(ui, format!("{value}{DEFAULT_SUFFIX}"));
        } else if !row.is_plain() {
            let text = RichText::new(value).color(Colors::of(ui).strong).font(theme::bold(13.0));
            wrapped(ui, text).on_hover_text(value);
        }
        if let Some(converted) = row.converted_value() {
            widgets::clipped(ui, RichText::new(converted).small().weak());
        }
    }

    fn other_mode_cell(&self, ui: &mut Ui) {
        let value = match self.sheet.other_mode.get(&self.trace.key) {
            Some(differing) => differing.as_deref().unwrap_or("not set"),
            None => "",
        };
        wrapped(ui, RichText::new(cut(value, LONGEST_VALUE))).on_hover_text(value);
    }

    fn next_game_cell(&self, ui: &mut Ui) {
        let row = self.trace;
        if let Some(leak) = self.cx.analysis.worst_leak(&self.sheet.trace.name, row) {
            let word = widgets::leak_word(leak);
            let text = widgets::with_icon(Icon::Droplet, word);
            let mut color = Colors::of(ui).leak(leak);
            let mut story = leak.story();
            if self.cx.game().has_client() {
                color = Colors::of(ui).weak;
                story = format!("{story}. {NO_LEAKS_WITH_CLIENT}");
            }
            widgets::chip(ui, &text, color).accessible_name(word).on_hover_text(story);
        } else if row.between_games != BetweenGames::Resets {
            let text = RichText::new(row.between_games.to_string()).small().weak();
            ui.label(text).on_hover_text(row.between_games.explanation());
        }
    }
}
