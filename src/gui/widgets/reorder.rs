//! Moving the rows of a short list, by dragging or by keys.

use eframe::egui::{self, DragAndDrop, Modifiers, Response, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::buttons::bare_icon;
use crate::gui::theme::Colors;

/// A row by what its list calls one, so that a page can have several lists.
#[derive(Clone, Copy, PartialEq)]
struct Row {
    noun: &'static str,
    at: usize,
}

/// The handle by which row `at` of `count` is dragged. With the focus on it, Alt+Up and Alt+Down
/// move the row; then it gives the new position.
pub(crate) fn grip(ui: &mut Ui, at: usize, count: usize, noun: &'static str) -> Option<usize> {
    let response = ui
        .add(bare_icon(Icon::GripVertical).sense(Sense::click_and_drag()))
        .accessible_name(format!("Move {noun} {}", at + 1))
        .on_hover_cursor(egui::CursorIcon::Grab);
    response.dnd_set_drag_payload(Row { noun, at });

    // The focus follows a row that the keys have moved.
    let moved_row = egui::Id::unique("moved row");
    if response.clicked() || ui.data(|data| data.get_temp(moved_row)) == Some(Row { noun, at }) {
        ui.data_mut(|data| data.remove::<Row>(moved_row));
        response.request_focus();
    }
    let destination = if response.has_focus() { keyed_move(ui, at, count) } else { None };
    if let Some(to) = destination {
        ui.data_mut(|data| data.insert_temp(moved_row, Row { noun, at: to }));
    }
    response.on_hover_text("Drag to move, or click and press Alt+Up or Alt+Down");
    destination
}

fn keyed_move(ui: &Ui, at: usize, count: usize) -> Option<usize> {
    let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::ALT, key));
    if is_pressed(egui::Key::ArrowUp) {
        at.checked_sub(1)
    } else if is_pressed(egui::Key::ArrowDown) && at + 1 < count {
        Some(at + 1)
    } else {
        None
    }
}

/// The row that was dragged onto row `at`. Until it is let go, a line shows where it would land.
pub(crate) fn dropped_on(ui: &Ui, row: &Response, at: usize, noun: &str) -> Option<usize> {
    let from = DragAndDrop::payload::<Row>(ui.ctx()).filter(|dragged| dragged.noun == noun)?.at;
    let with_gaps = row.rect.expand2(vec2(0.0, ui.spacing().item_spacing.y / 2.0));
    if from == at || !ui.rect_contains_pointer(with_gaps) {
        return None;
    }
    let landing = if from < at { row.rect.bottom() + 2.0 } else { row.rect.top() - 2.0 };
    ui.painter().hline(row.rect.x_range(), landing, (2.0, Colors::of(ui).accent));
    if !ui.input(|input| input.pointer.any_released()) {
        return None;
    }
    DragAndDrop::take_payload::<Row>(ui.ctx()).map(|dragged| dragged.at)
}
