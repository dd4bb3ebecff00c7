//! Labels, icons and chips.

use eframe::egui::{self, Color32, Response, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::gui::context::Cx;
use crate::gui::theme::{self, GAP, Palette, TIGHT, wash};
use crate::insight::check::Severity;
use crate::model::game::LayerId;

pub fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", char::from(icon))
}

/// Beside a text that says the same, so a screen reader skips it.
pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) -> Response {
    ui.colored_label(color, String::from(char::from(icon))).accessible_name("")
}

pub fn severity_icon(severity: Severity) -> Icon {
    [Icon::CircleX, Icon::TriangleAlert, Icon::Lightbulb][severity as usize]
}

pub fn severity_mark(ui: &mut Ui, severity: Severity) -> Response {
    icon(ui, severity_icon(severity), Palette::of(ui).severity(severity))
        .accessible_name(severity.to_string())
}

pub fn changed_mark(ui: &mut Ui) {
    let text = "Changed by another program";
    icon(ui, Icon::RefreshCw, Palette::of(ui).accent).accessible_name(text).on_hover_text(text);
}

pub fn chip(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let galley = ui.painter().layout_no_wrap(text.into(), theme::bold(10.5), color);
    let (rect, response) =
        ui.allocate_exact_size(galley.size() + vec2(10.0, TIGHT), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    ui.painter().rect_filled(rect, TIGHT, wash(color));
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
    response
}

pub fn layer_chip(ui: &mut Ui, cx: &Cx<'_>, layer: LayerId) -> Response {
    chip(ui, layer.tag(), Palette::of(ui).layer(layer)).on_hover_text(cx.analysis.game.name(layer))
}

pub fn subheading(ui: &mut Ui, text: &str) {
    ui.add_space(GAP + TIGHT);
    caption(ui, text);
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(theme::bold(13.0)).color(Palette::of(ui).strong));
}

pub fn title(ui: &mut Ui, text: &str) {
    clipped(ui, RichText::new(text).heading().color(Palette::of(ui).strong));
}

/// One line that ends in an ellipsis, and shows the rest on hover.
pub fn clipped(ui: &mut Ui, text: impl Into<egui::WidgetText>) {
    ui.add(egui::Label::new(text).truncate());
}

/// [`clipped`], in a quieter colour.
pub fn aside(ui: &mut Ui, text: impl Into<String>) {
    clipped(ui, RichText::new(text).weak());
}

/// An ID or a code, beside the name that says more. It is left out where there is no room.
pub fn id(ui: &mut Ui, text: &str) {
    if ui.available_width() > 60.0 {
        clipped(ui, RichText::new(text).monospace().weak());
    }
}

pub fn note(ui: &mut Ui, text: impl Into<RichText>) {
    ui.add(egui::Label::new(text.into().weak()).wrap());
}

/// Help at the end of a row. Without room for its text, it shrinks to a mark with a tooltip.
pub fn help(ui: &mut Ui, text: &str) {
    if ui.available_width() < 180.0 {
        icon(ui, Icon::Info, Palette::of(ui).weak).accessible_name(text).on_hover_text(text);
    } else {
        note(ui, RichText::new(text).small());
    }
}

pub fn some_lines(ui: &mut Ui, lines: &[String], most: usize) {
    for line in lines.iter().take(most) {
        ui.add(egui::Label::new(line).wrap());
    }
    if lines.len() > most {
        ui.weak(format!("…and {} more.", lines.len() - most));
    }
}
