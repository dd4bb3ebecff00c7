//! Rows and boxes within a page.

use eframe::egui::{self, Align, Frame, Layout, Margin, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::{clipped, icon, note, severity_icon};
use crate::gui::theme::{GAP, Palette, RADIUS, TIGHT, wash};
use crate::insight::check::Severity;

/// A slot of fixed width in a row, so that rows line up.
pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inside = |ui: &mut Ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = TIGHT;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        contents(ui)
    };
    ui.allocate_ui_with_layout(
        vec2(width, ui.spacing().interact_size.y),
        Layout::left_to_right(Align::Center),
        inside,
    )
    .inner
}

/// A row that begins with a label of fixed width.
pub fn labelled<R>(ui: &mut Ui, label: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        cell(ui, width, |ui| clipped(ui, label));
        contents(ui)
    };
    ui.horizontal(row).inner
}

/// `right` gets the room that it needs, and `left` the rest.
pub fn spread(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    egui::Sides::new().shrink_left().truncate().show(ui, left, right);
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inside = |ui: &mut Ui| {
        ui.take_available_width();
        ui.vertical(contents).inner
    };
    Frame::new()
        .fill(Palette::of(ui).card)
        .corner_radius(RADIUS)
        .inner_margin(GAP + TIGHT)
        .outer_margin(Margin::symmetric(0, 2))
        .show(ui, inside)
        .inner
}

pub fn callout<R>(ui: &mut Ui, severity: Severity, contents: impl FnOnce(&mut Ui) -> R) {
    let color = if severity == Severity::Hint {
        Palette::of(ui).accent
    } else {
        Palette::of(ui).severity(severity)
    };
    Frame::new()
        .fill(wash(color))
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(GAP as i8, 2))
        .show(ui, |ui| {
            ui.take_available_width();
            ui.horizontal_wrapped(|ui| {
                icon(
                    ui,
                    if severity == Severity::Hint { Icon::Info } else { severity_icon(severity) },
                    color,
                );
                contents(ui);
            });
        });
}

/// Says what to do next where there is nothing to show.
pub fn empty_state(ui: &mut Ui, icon: Icon, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 4.0).clamp(GAP, 160.0));
        ui.label(RichText::new(char::from(icon)).size(26.0).weak());
        ui.add_space(GAP);
        note(ui, text);
    });
}
