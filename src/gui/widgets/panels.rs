//! The frames that views are laid out in. Their sizes are remembered.

use eframe::egui::{self, Frame, Margin, Panel, Ui};

use crate::gui::context::Cx;
use crate::gui::requests::Request;
use crate::gui::theme::{GAP, Palette, WIDE};

/// What a side panel leaves at least.
const PAGE_WIDTH: f32 = 590.0;
const MARGIN: Margin = Margin::symmetric(WIDE as i8, GAP as i8);

/// `axis` is 0 for a width and 1 for a height.
fn resizable(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &'static str,
    panel: Panel,
    (axis, usual): (usize, f32),
    contents: impl FnOnce(&mut Ui),
) {
    let size = cx.settings.panel_sizes.get(name).copied().unwrap_or(usual);
    let room = ui.available_size()[axis];
    let most = if axis == 0 { (room * 0.55).min(room - PAGE_WIDTH) } else { room * 0.55 };
    let frame = Frame::new().fill(Palette::of(ui).panel).inner_margin(GAP);
    let shown = panel
        .resizable(true)
        .default_size(size)
        .size_range(110.0..=most.max(110.0))
        .frame(frame)
        .show(ui, |ui| {
            // Contents that are too large are cut off rather than allowed to grow the panel.
            let rect = ui.available_rect_before_wrap();
            contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
            ui.advance_cursor_after_rect(rect);
        });
    let now = shown.response.rect.size()[axis];
    if (now - size).abs() > 2.0 && ui.input(|input| input.pointer.any_released()) {
        cx.send(Request::Settings(Box::new(move |settings| {
            _ = settings.panel_sizes.insert(name.into(), now);
        })));
    }
}

pub fn side_panel(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &'static str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) {
    let width = width.min(ui.available_width() * 0.29);
    resizable(ui, cx, name, Panel::left(name), (0, width), contents);
}

pub fn bottom_panel(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &'static str,
    height: f32,
    contents: impl FnOnce(&mut Ui),
) {
    resizable(ui, cx, name, Panel::bottom(name), (1, height), contents);
}

/// A strip above a page that does not scroll with it.
pub fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let span = ui.available_rect_before_wrap().x_range();
    let rect = Frame::new().inner_margin(MARGIN).show(ui, contents).response.rect;
    ui.painter().hline(span, rect.bottom(), (1.0, Palette::of(ui).line));
}

/// The rest of the room, with margins.
pub fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::CentralPanel::no_frame().frame(Frame::new().inner_margin(MARGIN)).show(ui, contents);
}

pub fn scrolling_page(ui: &mut Ui, name: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    egui::CentralPanel::no_frame().show(ui, |ui| {
        egui::ScrollArea::vertical()
            .id_salt(name)
            .auto_shrink(false)
            .show(ui, |ui| Frame::new().inner_margin(MARGIN).show(ui, contents))
    });
}

/// The rest of the room as two columns, of which the left takes `share`.
pub fn split(ui: &mut Ui, share: f32, contents: impl FnOnce(&mut Ui, &mut Ui)) {
    let room = ui.available_rect_before_wrap();
    let (left, right) = room.split_left_right_at_fraction(share);
    let mut column = |name, rect: egui::Rect| {
        ui.new_child(
            egui::UiBuilder::new()
                .id_salt(name)
                .max_rect(rect)
                .layout(egui::Layout::top_down(egui::Align::Min)),
        )
    };
    let mut columns = (
        column("left", left.with_max_x(left.right() - GAP)),
        column("right", right.with_min_x(right.left() + GAP)),
    );
    contents(&mut columns.0, &mut columns.1);
    ui.advance_cursor_after_rect(columns.0.min_rect().union(columns.1.min_rect()));
}
