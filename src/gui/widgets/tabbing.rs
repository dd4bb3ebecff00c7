//! Where Tab goes when nothing has the focus: to the first field of the page, not to the menus.

use eframe::egui::{self, Ui};

use crate::gui::theme::ROW;

fn start_id() -> egui::Id {
    egui::Id::unique("where Tab starts")
}

/// Makes Tab start at the next control. The last call of a frame counts.
pub(crate) fn tab_starts_here(ui: &Ui) {
    let id = ui.next_auto_id().with(start_id());
    ui.data_mut(|data| data.insert_temp(start_id(), id));
    // It takes part only for as long as it takes to hand the focus on.
    if ui.memory(|memory| memory.has_focus(id)) {
        let spot = egui::Rect::from_min_size(ui.cursor().min, egui::Vec2::ZERO);
        ui.interact(spot, id, egui::Sense::focusable_noninteractive());
    }
}

/// To be called before anything is drawn.
pub(crate) fn begin_tabbing(ctx: &egui::Context) {
    let is_tab = ctx.input(|input| input.key_pressed(egui::Key::Tab) && input.modifiers.is_none());
    if is_tab
        && ctx.memory(|memory| memory.focused().is_none())
        && let Some(start) = ctx.data(|data| data.get_temp(start_id()))
    {
        ctx.memory_mut(|memory| memory.request_focus(start));
    }
}

/// Scrolls to the control that Tab has just reached, if it is within `ui`.
pub(super) fn follow_focus(ui: &Ui) {
    if ui.input(|input| input.key_down(egui::Key::Tab) || input.key_released(egui::Key::Tab))
        && let Some(response) =
            ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id))
        && ui.min_rect().contains(response.rect.center())
        && response.layer_id == ui.layer_id()
    {
        ui.scroll_to_rect(response.rect.expand(ROW), None);
    }
}
