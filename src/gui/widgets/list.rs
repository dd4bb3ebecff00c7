//! Lists and tables that draw only their visible rows.

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{
    self, Align, Align2, Color32, FontId, Key, Layout, Modifiers, Rect, Response, Sense, Ui, pos2,
    vec2,
};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;

use crate::format::ini::value;
use crate::gui::theme::{self, DOUBLE_ROW, GAP, Palette, RADIUS, ROW, TIGHT};
use crate::insight::check::Severity;
use crate::model::game::LayerList;

pub fn paint_row_background(ui: &Ui, response: &Response, is_selected: bool) {
    let palette = Palette::of(ui);
    if is_selected || response.hovered() {
        ui.painter().rect_filled(
            response.rect,
            RADIUS,
            if is_selected { palette.selection } else { palette.control },
        );
    }
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            RADIUS,
            (1.0, palette.accent),
            egui::StrokeKind::Inside,
        );
    }
}

#[derive(Default)]
pub struct ListRow<'a> {
    pub title: &'a str,
    /// Follows the title in a quieter colour.
    pub note: &'a str,
    /// A second line.
    pub detail: Option<&'a str>,
    pub indent: f32,
    pub layers: LayerList,
    pub severity: Option<Severity>,
    pub icon: Option<(Icon, Color32)>,
    pub is_changed: bool,
    pub is_dimmed: bool,
    pub is_selected: bool,
}

impl ListRow<'_> {
    pub fn show(self, ui: &mut Ui) -> Response {
        let palette = Palette::of(ui);
        let height = if self.detail.is_some() { DOUBLE_ROW } else { ROW };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| {
            egui::WidgetInfo::selected(
                egui::Role::ListBoxOption,
                true,
                self.is_selected,
                self.title,
            )
        });
        paint_row_background(ui, &response, self.is_selected);
        let painter = ui.painter();
        let middle = rect.top() + ROW / 2.0 + if self.detail.is_some() { 1.0 } else { 0.0 };
        let left = rect.left() + GAP + self.indent;
        let mut right = rect.right() - GAP;
        let mut put_right = |text: &str, font, color| {
            right =
                painter.text(pos2(right, middle), Align2::RIGHT_CENTER, text, font, color).left()
                    - TIGHT
                    - 1.0;
        };
        for layer in self.layers.iter().rev() {
            put_right(layer.tag(), theme::bold(9.5), palette.layer(layer));
        }
        let marks = [
            self.icon,
            self.severity
                .map(|severity| (super::severity_icon(severity), palette.severity(severity))),
            self.is_changed.then_some((Icon::RefreshCw, palette.accent)),
        ];
        for (icon, color) in marks.into_iter().flatten() {
            put_right(&char::from(icon).to_string(), theme::small(), color);
        }

        let line = |parts: &[(&str, FontId, Color32)], middle: f32, right: f32| {
            let mut job = egui::text::LayoutJob {
                wrap: egui::text::TextWrapping::truncate_at_width(right - left),
                ..Default::default()
            };
            for (position, (text, font, color)) in
                parts.iter().enumerate().filter(|(_, part)| !part.0.is_empty())
            {
                let format = egui::TextFormat {
                    valign: Align::Center,
                    ..egui::TextFormat::simple(font.clone(), *color)
                };
                job.append(value::cut(text, 400), position as f32 * GAP, format);
            }
            let galley = painter.layout_job(job);
            painter.galley(pos2(left, middle - galley.size().y / 2.0), galley, palette.text);
        };
        let color = if self.is_selected {
            palette.strong
        } else if self.is_dimmed {
            palette.weak
        } else {
            palette.text
        };
        line(
            &[(self.title, theme::body(), color), (self.note, theme::small(), palette.weak)],
            middle,
            right,
        );
        if let Some(detail) = self.detail {
            line(&[(detail, theme::small(), palette.weak)], middle + 17.0, rect.right() - GAP);
        }
        if self.is_changed {
            response.on_hover_text("Changed by another program")
        } else {
            response
        }
    }
}

/// The heading of a group that opens and closes.
pub fn group_row(
    ui: &mut Ui,
    heading: &str,
    count: usize,
    is_open: bool,
    is_changed: bool,
) -> Response {
    let title =
        super::with_icon(if is_open { Icon::ChevronDown } else { Icon::ChevronRight }, heading);
    let row = ListRow { title: &title, note: &count.to_string(), is_changed, ..ListRow::default() };
    row.show(ui).accessible_name(format!("{heading} group"))
}

/// A group that opens and closes.
pub fn fold(
    ui: &mut Ui,
    heading: &str,
    count: usize,
    starts_open: bool,
    contents: impl FnOnce(&mut Ui),
) {
    let mut state = CollapsingState::load_with_default_open(
        ui.ctx(),
        ui.make_persistent_id((heading, starts_open)),
        starts_open,
    );
    if group_row(ui, heading, count, state.is_open(), false).clicked() {
        state.toggle(ui);
    }
    state.show_body_unindented(ui, contents);
}

/// `reveal` scrolls to that row if it is out of sight.
pub fn virtual_list(
    ui: &mut Ui,
    name: impl egui::AsIdSalt,
    height: f32,
    count: usize,
    reveal: Option<usize>,
    mut row: impl FnMut(&mut Ui, usize),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show_rows(
            ui,
            height,
            count,
            |ui, rows| {
                if let Some(position) = reveal {
                    let top = ui.cursor().top() + (position as f32 - rows.start as f32) * height;
                    ui.scroll_to_rect(
                        Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + height),
                        (!rows.contains(&position)).then_some(Align::Center),
                    );
                }
                for position in rows {
                    ui.push_id(position, |ui| row(ui, position));
                }
            },
        );
    });
}

/// Where Up or Down leads from `current` in a list of `count`. Call it before any widget can take those keys.
pub fn arrow_step(ui: &Ui, current: Option<usize>, count: usize) -> Option<usize> {
    // With Alt they move a row.
    let has_alt =
        |event: &egui::Event| matches!(event, egui::Event::Key { modifiers, .. } if modifiers.alt);
    if ui.input(|input| input.events.iter().any(has_alt)) {
        return None;
    }
    let (up, down) = ui.input_mut(|input| {
        (
            input.count_and_consume_key(Modifiers::NONE, Key::ArrowUp),
            input.count_and_consume_key(Modifiers::NONE, Key::ArrowDown),
        )
    });
    let last = count.checked_sub(1).filter(|_| up + down > 0)?;
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    Some(current.map_or(0, |position| (position + down).saturating_sub(up).min(last)))
}

/// A table that fills the room. A width of 0 shares what the other columns leave.
pub fn table<'a>(
    ui: &'a mut Ui,
    name: impl egui::AsIdSalt,
    widths: impl IntoIterator<Item = f32>,
) -> TableBuilder<'a> {
    let widths: Vec<_> = widths.into_iter().collect();
    let spare = ui.available_width() - widths.iter().map(|width| width + GAP).sum::<f32>() - GAP;
    let share =
        (spare / widths.iter().filter(|&&width| width == 0.0).count().max(1) as f32).max(60.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let builder = TableBuilder::new(ui)
        .id_salt(name)
        .auto_shrink([false, true])
        .min_scrolled_height(0.0)
        .animate_scrolling(false)
        .cell_margin(egui::Margin::symmetric(TIGHT as i8, 0));
    let builder = builder.cell_layout(Layout::left_to_right(Align::Center));
    widths.into_iter().fold(builder, |table, width| {
        table.column(Column::exact(if width == 0.0 { share } else { width }).clip(true))
    })
}

/// Headings with their widths, and a function that draws the cell of a row and a column.
pub fn simple_table(
    ui: &mut Ui,
    name: &str,
    columns: &[(&str, f32)],
    count: usize,
    mut cell: impl FnMut(&mut Ui, usize, usize),
) {
    ui.push_id(name, |ui| {
        let headed =
            table(ui, name, columns.iter().map(|column| column.1)).header(ROW, |mut header| {
                for (heading, _) in columns {
                    header.col(|ui| super::aside(ui, *heading));
                }
            });
        headed.body(|body| {
            body.rows(ROW, count, |mut row| {
                let position = row.index();
                for column in 0..columns.len() {
                    row.col(|ui| cell(ui, position, column));
                }
            });
        });
    });
}

/// The handle by which row `at` is dragged. With the focus on it, Alt+Up and Alt+Down move the row.
pub fn grip(ui: &mut Ui, at: usize, count: usize, noun: &str, move_to: impl FnOnce(usize)) {
    let button = super::bare_icon(Icon::GripVertical).sense(Sense::click_and_drag());
    let response = ui
        .add(button)
        .accessible_name(format!("Move {noun} {}", at + 1))
        .on_hover_cursor(egui::CursorIcon::Grab);
    response.dnd_set_drag_payload(at);
    let moved = egui::Id::unique("moved row");
    if response.clicked() || ui.data(|data| data.get_temp(moved)) == Some(at) {
        ui.data_mut(|data| data.remove::<usize>(moved));
        response.request_focus();
    }
    let is_pressed =
        |key| response.has_focus() && ui.input_mut(|input| input.consume_key(Modifiers::ALT, key));
    let to = if is_pressed(Key::ArrowUp) {
        at.checked_sub(1)
    } else {
        is_pressed(Key::ArrowDown).then_some(at + 1)
    };
    if let Some(to) = to.filter(|&to| to < count) {
        // The focus follows the row.
        ui.data_mut(|data| data.insert_temp(moved, to));
        move_to(to);
    }
    response.on_hover_text("Drag to move, or click and press Alt+Up or Alt+Down");
}

/// The row that was dragged onto row `at`.
pub fn dropped_on(ui: &Ui, row: &Response, at: usize) -> Option<usize> {
    let with_gaps = row.rect.expand2(vec2(0.0, ui.spacing().item_spacing.y / 2.0));
    let from = *egui::DragAndDrop::payload::<usize>(ui.ctx())?;
    if from == at || !ui.rect_contains_pointer(with_gaps) {
        return None;
    }
    ui.painter().hline(
        row.rect.x_range(),
        if from < at { row.rect.bottom() + 2.0 } else { row.rect.top() - 2.0 },
        (2.0, Palette::of(ui).accent),
    );
    let is_released = ui.input(|input| input.pointer.any_released());
    is_released
        .then(|| egui::DragAndDrop::take_payload::<usize>(ui.ctx()))
        .flatten()
        .map(|from| *from)
}
