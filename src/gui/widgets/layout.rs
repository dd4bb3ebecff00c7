//! Pages, and the rows and boxes within them.

use eframe::egui::{self, Align, Frame, Layout, Margin, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::text::{clipped, icon, note, severity_icon};
use crate::gui::theme::{Colors, GAP, RADIUS, TIGHT, WIDE, wash};
use crate::insight::check::Severity;

const PAGE_MARGIN: Margin = Margin::symmetric(WIDE as i8, GAP as i8);

/// A strip above a page that does not scroll with it.
pub(crate) fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let span = ui.available_rect_before_wrap().x_range();
    let rect = Frame::new().inner_margin(PAGE_MARGIN).show(ui, contents).response.rect;
    ui.painter().hline(span, rect.bottom(), (1.0, Colors::of(ui).line));
}

/// The rest of the room, with margins.
pub(crate) fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::CentralPanel::no_frame().frame(Frame::new().inner_margin(PAGE_MARGIN)).show(ui, contents);
}

/// A [`page`] that scrolls. Each `name` remembers how far.
pub(crate) fn scrolling_page(
    ui: &mut Ui,
    name: impl egui::AsIdSalt,
    contents: impl FnOnce(&mut Ui),
) {
    egui::CentralPanel::no_frame().show(ui, |ui| {
        let area = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false);
        area.show(ui, |ui| {
            Frame::new().inner_margin(PAGE_MARGIN).show(ui, contents);
            super::tabbing::follow_focus(ui);
        })
    });
}

/// A strip below a page for what comes and goes with an edit, so that no field ever moves for it.
/// It has to be drawn before the page.
pub(crate) fn notices(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(WIDE as i8, TIGHT as i8));
    egui::Panel::bottom("notices")
        .min_size(0.0)
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = TIGHT;
            contents(ui);
        });
}

/// The rest of the room as two columns, of which the left takes `share`.
pub(crate) fn split(ui: &mut Ui, share: f32, contents: impl FnOnce(&mut Ui, &mut Ui)) {
    let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(share);
    let mut left = column(ui, "left", left.with_max_x(left.right() - GAP));
    let mut right = column(ui, "right", right.with_min_x(right.left() + GAP));
    contents(&mut left, &mut right);
    ui.advance_cursor_after_rect(left.min_rect().union(right.min_rect()));
}

fn column(ui: &mut Ui, name: &str, rect: egui::Rect) -> Ui {
    let builder = egui::UiBuilder::new().id_salt(name).max_rect(rect);
    ui.new_child(builder.layout(Layout::top_down(Align::Min)))
}

/// A slot of fixed width in a row, so that rows line up.
pub(crate) fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width, ui.spacing().interact_size.y);
    let shown = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = TIGHT;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        contents(ui)
    });
    shown.inner
}

/// A row that begins with a label of fixed width.
pub(crate) fn labelled<R>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let shown = ui.horizontal(|ui| {
        cell(ui, width, |ui| clipped(ui, label));
        contents(ui)
    });
    shown.inner
}

/// `right` gets the room that it needs, filling it from the right, and `left` the rest.
pub(crate) fn spread(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    egui::Sides::new().shrink_left().truncate().show(ui, left, right);
}

/// A box as wide as the page.
pub(crate) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) {
    let frame = Frame::new()
        .fill(Colors::of(ui).card)
        .corner_radius(RADIUS)
        .inner_margin(GAP + TIGHT)
        .outer_margin(Margin::symmetric(0, 2));
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.vertical(contents);
    });
}

/// A tinted strip with an icon, for something that the user should know.
pub(crate) fn callout<R>(ui: &mut Ui, severity: Severity, contents: impl FnOnce(&mut Ui) -> R) {
    let colors = Colors::of(ui);
    let (symbol, color) = match severity {
        Severity::Hint => (Icon::Info, colors.accent),
        Severity::Warning | Severity::Error => (severity_icon(severity), colors.severity(severity)),
    };
    let frame = Frame::new()
        .fill(wash(color))
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(GAP as i8, 2));
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal_wrapped(|ui| {
            icon(ui, symbol, color);
            contents(ui);
        });
    });
}

/// Says what to do next where there is nothing to show.
pub(crate) fn empty_state(ui: &mut Ui, icon: Icon, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 4.0).clamp(GAP, 160.0));
        ui.label(RichText::new(char::from(icon)).size(26.0).weak());
        ui.add_space(GAP);
        note(ui, text);
    });
}
