//! Panels that the user can resize. The settings keep each size under the panel's name.

use eframe::egui::{self, Frame, Panel, Ui};

use crate::gui::context::Cx;
use crate::gui::theme::{Colors, GAP};

/// What a side panel leaves at least.
const PAGE_WIDTH: f32 = 590.0;
const LEAST_SIZE: f32 = 110.0;
/// Of the room, the most that a panel can be dragged to.
const MOST_SHARE: f32 = 0.55;
/// Of the room, the most that a side panel takes until it is dragged.
const USUAL_SIDE_SHARE: f32 = 0.29;
/// A smaller difference comes from rounding, not from the user.
const LEAST_RESIZE: f32 = 2.0;

#[derive(Clone, Copy)]
enum Edge {
    Left,
    Bottom,
}

/// A panel on the left, `width` wide until it is dragged.
pub(crate) fn side_panel(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &'static str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) {
    let width = width.min(ui.available_width() * USUAL_SIDE_SHARE);
    resizable(ui, cx, name, Edge::Left, width, contents);
}

/// A panel at the bottom, `height` tall until it is dragged.
pub(crate) fn bottom_panel(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &'static str,
    height: f32,
    contents: impl FnOnce(&mut Ui),
) {
    resizable(ui, cx, name, Edge::Bottom, height, contents);
}

fn resizable(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &'static str,
    edge: Edge,
    usual_size: f32,
    contents: impl FnOnce(&mut Ui),
) {
    let size = cx.settings.panel_sizes.get(name).copied().unwrap_or(usual_size);
    let room = ui.available_size();
    let (panel, most) = match edge {
        Edge::Left => (Panel::left(name), (room.x * MOST_SHARE).min(room.x - PAGE_WIDTH)),
        Edge::Bottom => (Panel::bottom(name), room.y * MOST_SHARE),
    };
    let panel = panel
        .resizable(true)
        .default_size(size)
        .size_range(LEAST_SIZE..=most.max(LEAST_SIZE))
        .frame(Frame::new().fill(Colors::of(ui).panel).inner_margin(GAP));
    let shown = panel.show(ui, |ui| {
        // Contents that are too large are cut off rather than allowed to grow the panel.
        let rect = ui.available_rect_before_wrap();
        contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
        ui.advance_cursor_after_rect(rect);
    });

    let new_size = match edge {
        Edge::Left => shown.response.rect.width(),
        Edge::Bottom => shown.response.rect.height(),
    };
    if (new_size - size).abs() > LEAST_RESIZE && ui.input(|input| input.pointer.any_released()) {
        cx.change_settings(move |settings| {
            settings.panel_sizes.insert(name.into(), new_size);
        });
    }
}
