//! Labels, icons and chips.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Color32, Response, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::format::ini::value;
use crate::gui::theme::{self, Colors, GAP, TIGHT, wash};
use crate::insight::check::{Problem, Severity};
use crate::model::game::{Game, LayerId};
use crate::model::rules::Leak;

/// The height of each line of a [`wrapped`] text.
pub(crate) const WRAPPED_LINE: f32 = 16.0;
pub(super) const CHANGED_OUTSIDE: &str = "Changed by another program";
/// In bytes.
const LONGEST_TAG: usize = 22;
/// In bytes. No line is wide enough for more.
const LONGEST_PAINTED: usize = 400;
const LEAST_ROOM_FOR_ID: f32 = 60.0;
const LEAST_ROOM_FOR_HELP: f32 = 180.0;

/// A text with an icon before it.
pub(crate) fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", char::from(icon))
}

/// Beside a text that says the same, so a screen reader skips it.
pub(crate) fn icon(ui: &mut Ui, icon: Icon, color: Color32) -> Response {
    ui.colored_label(color, String::from(char::from(icon))).accessible_name("")
}

/// The icon before a group that opens and closes.
pub(crate) fn chevron(is_open: bool) -> Icon {
    if is_open { Icon::ChevronDown } else { Icon::ChevronRight }
}

/// So that colour is not the only signal.
pub(crate) fn severity_icon(severity: Severity) -> Icon {
    match severity {
        Severity::Error => Icon::CircleX,
        Severity::Warning => Icon::TriangleAlert,
        Severity::Hint => Icon::Lightbulb,
    }
}

/// A severity's icon in its colour.
pub(crate) fn severity_mark(ui: &mut Ui, severity: Severity) -> Response {
    let color = Colors::of(ui).severity(severity);
    icon(ui, severity_icon(severity), color).accessible_name(severity.to_string())
}

/// A mark beside a field, with the problem's message as its tooltip.
pub(crate) fn problem_mark(ui: &mut Ui, problem: &Problem) {
    severity_mark(ui, problem.severity).on_hover_text(&problem.message);
}

/// A mark beside something that another program changed.
pub(crate) fn changed_mark(ui: &mut Ui) {
    let mark = icon(ui, Icon::RefreshCw, Colors::of(ui).accent);
    mark.accessible_name(CHANGED_OUTSIDE).on_hover_text(CHANGED_OUTSIDE);
}

/// A word on a wash of its own colour.
pub(crate) fn chip(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let galley = ui.painter().layout_no_wrap(text.into(), theme::bold(10.5), color);
    let size = galley.size() + vec2(10.0, TIGHT);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    ui.painter().rect_filled(rect, TIGHT, wash(color));
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
    response
}

/// A layer's tag, with its file's name as the tooltip.
pub(crate) fn layer_chip(ui: &mut Ui, game: &Game, layer: LayerId) {
    chip(ui, &layer_tag(game, layer), Colors::of(ui).layer(layer)).on_hover_text(game.name(layer));
}

/// What stands on a layer's chip: for one of the lobby's files, the start of its label.
pub(crate) fn layer_tag(game: &Game, layer: LayerId) -> String {
    let label = game.label(layer);
    let start = value::cut(label, LONGEST_TAG);
    if start == label { start.into() } else { format!("{}…", start.trim_end()) }
}

/// What stands on a leak's chip.
pub(crate) fn leak_word(leak: &Leak) -> &'static str {
    if leak.is_harmless { "harmless" } else { leak.verb() }
}

/// The heading of a page or a dialog.
pub(crate) fn title(ui: &mut Ui, text: &str) {
    clipped(ui, RichText::new(text).heading().color(Colors::of(ui).strong));
}

/// A [`caption`] with room above it.
pub(crate) fn subheading(ui: &mut Ui, text: &str) {
    ui.add_space(GAP + TIGHT);
    caption(ui, text);
}

/// Bold text of ordinary size.
pub(crate) fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(theme::bold(13.0)).color(Colors::of(ui).strong));
}

/// One line that ends in an ellipsis, and shows the rest on hover.
pub(crate) fn clipped(ui: &mut Ui, text: impl Into<egui::WidgetText>) {
    ui.add(egui::Label::new(text).truncate());
}

/// [`clipped`], in a quieter colour.
pub(crate) fn aside(ui: &mut Ui, text: impl Into<String>) {
    clipped(ui, RichText::new(text).weak());
}

/// An ID or a code, beside the name that says more. It is left out where there is no room.
pub(crate) fn id(ui: &mut Ui, text: &str) {
    if ui.available_width() > LEAST_ROOM_FOR_ID {
        clipped(ui, RichText::new(text).monospace().weak());
    }
}

/// Quiet text on as many lines as it needs.
pub(crate) fn note(ui: &mut Ui, text: impl Into<RichText>) {
    ui.add(egui::Label::new(text.into().weak()).wrap());
}

/// Help at the end of a row. Without room for its text, it shrinks to a mark with a tooltip.
pub(crate) fn help(ui: &mut Ui, text: &str) {
    if ui.available_width() < LEAST_ROOM_FOR_HELP {
        icon(ui, Icon::Info, Colors::of(ui).weak).accessible_name(text).on_hover_text(text);
    } else {
        note(ui, RichText::new(text).small());
    }
}

/// The first `most` lines, and a count of the rest.
pub(crate) fn some_lines(ui: &mut Ui, lines: &[String], most: usize) {
    for line in lines.iter().take(most) {
        ui.add(egui::Label::new(line).wrap());
    }
    if lines.len() > most {
        ui.weak(format!("…and {} more.", lines.len() - most));
    }
}

/// On as many lines as the row has room for. A list has no spaces, so it breaks at its commas.
pub(crate) fn wrapped(ui: &mut Ui, text: RichText) -> Response {
    let mut job = LayoutJob::default();
    text.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    let lines_that_fit = ((ui.max_rect().height() - GAP) / WRAPPED_LINE) as usize;
    job.wrap.max_width = ui.available_width();
    job.wrap.max_rows = lines_that_fit.max(1);
    job.wrap.break_anywhere = job.wrap.max_rows == 1;
    let galley = ui.painter().layout_job(job);
    ui.add(egui::Label::new(galley).show_tooltip_when_elided(false))
}

/// Paints one line into a rectangle, with an ellipsis where that ends. Gives the room that it took.
pub(crate) fn paint_line(
    ui: &Ui,
    rect: egui::Rect,
    align: egui::Align2,
    text: &str,
    font: egui::FontId,
    color: Color32,
) -> egui::Rect {
    let mut job =
        LayoutJob::simple_singleline(value::cut(text, LONGEST_PAINTED).into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let taken = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(taken.min, galley, color);
    taken
}
