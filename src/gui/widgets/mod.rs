//! The small pieces that every view is made of.

mod choices;
mod diff;
mod fields;
mod list;
mod panels;
mod picker;

use std::path::PathBuf;

pub use choices::{
    argument_choices, filter_picker, house_choices, layer_picker, object_choices, optional, plain_picker, side_choices,
    type_choices, type_facts, type_name,
};
pub use diff::DiffView;
use eframe::egui::{self, Align, Button, Color32, Frame, Layout, Margin, Response, RichText, Ui, vec2};
pub use fields::{
    check, checkbox, filter_box, focus_and_select, has_filter_focus, line_edit, live_number, number, outlined,
    take_typing_flag, text_field,
};
pub use list::{
    ListRow, arrow_step, dropped_on, fold, grip, group_row, paint_row_background, simple_table, table, virtual_list,
};
use lucide_icons::Icon;
pub use panels::{bottom_panel, page, scrolling_page, side_panel, split, toolbar};
pub use picker::{Choice, Picker};

use super::command::Command;
use super::context::Cx;
use super::theme::{self, GAP, Palette, RADIUS, TIGHT, WIDE, wash};
use crate::check::Severity;
use crate::game::LayerId;

pub fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", char::from(icon))
}

/// Beside a text that says the same, so a screen reader skips it.
pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) -> Response {
    ui.colored_label(color, String::from(char::from(icon))).accessible_name("")
}

pub fn bare_icon(icon: Icon) -> Button<'static> {
    Button::new(String::from(char::from(icon))).frame_when_inactive(false)
}

/// `name` is its tooltip, and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.add(bare_icon(icon)).accessible_name(name).on_hover_text(name)
}

/// The icon is left out of what a screen reader says.
pub fn button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.button(with_icon(icon, text)).accessible_name(text)
}

pub fn primary(ui: &Ui, text: impl Into<String>) -> Button<'static> {
    Button::new(RichText::new(text).color(Palette::of(ui).on_accent).font(theme::bold(13.0)))
        .fill(Palette::of(ui).accent)
}

pub fn severity_icon(severity: Severity) -> Icon {
    [Icon::CircleX, Icon::TriangleAlert, Icon::Lightbulb][severity as usize]
}

pub fn severity_mark(ui: &mut Ui, severity: Severity) -> Response {
    icon(ui, severity_icon(severity), Palette::of(ui).severity(severity)).accessible_name(severity.to_string())
}

pub fn changed_mark(ui: &mut Ui) {
    let text = "Changed by another program";
    icon(ui, Icon::RefreshCw, Palette::of(ui).accent).accessible_name(text).on_hover_text(text);
}

pub fn chip(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let galley = ui.painter().layout_no_wrap(text.into(), theme::bold(10.5), color);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(10.0, TIGHT), egui::Sense::hover());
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
    if ui.available_width() < 200.0 {
        icon(ui, Icon::Info, Palette::of(ui).weak).accessible_name(text).on_hover_text(text);
    } else {
        note(ui, text);
    }
}

pub fn some_lines(ui: &mut Ui, lines: &[String], most: usize) {
    lines.iter().take(most).for_each(|line| _ = ui.add(egui::Label::new(line).wrap()));
    if lines.len() > most {
        ui.weak(format!("…and {} more.", lines.len() - most));
    }
}

/// A slot of fixed width in a row, so that rows line up.
pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inside = |ui: &mut Ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = TIGHT;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        contents(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, ui.spacing().interact_size.y), Layout::left_to_right(Align::Center), inside)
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
    let color = if severity == Severity::Hint { Palette::of(ui).accent } else { Palette::of(ui).severity(severity) };
    Frame::new().fill(wash(color)).corner_radius(RADIUS).inner_margin(Margin::symmetric(GAP as i8, 2)).show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal_wrapped(|ui| {
            icon(ui, if severity == Severity::Hint { Icon::Info } else { severity_icon(severity) }, color);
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

/// A row of choices of which one is on. Gives the one that was clicked, if it is another.
pub fn segments<T: PartialEq, S: Into<String>>(
    ui: &mut Ui,
    current: T,
    choices: impl IntoIterator<Item = (T, S)>,
) -> Option<T> {
    let (mut choices, mut chosen): (Vec<_>, _) = (choices.into_iter().collect(), None);
    if ui.layout().prefer_right_to_left() {
        choices.reverse();
    }
    Frame::new().fill(Palette::of(ui).control).corner_radius(RADIUS).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (value, label) in choices {
                if ui.add(Button::selectable(value == current, label.into())).clicked() && value != current {
                    chosen = Some(value);
                }
            }
        })
    });
    chosen
}

/// A view's own tabs, which Ctrl+PageDown and Ctrl+PageUp step through.
pub fn view_tabs<T: PartialEq + Copy + ToString + strum::IntoEnumIterator>(ui: &mut Ui, cx: &Cx<'_>, current: &mut T) {
    let all: Vec<_> = T::iter().collect();
    let step = match cx.command {
        Some(Command::NextTab) => 1,
        Some(Command::PreviousTab) => all.len() - 1,
        _ => 0,
    };
    *current = all[(all.iter().take_while(|&tab| tab != current).count() + step) % all.len()];
    tabs(ui, current, all);
}

/// [`segments`] for a value that the view owns.
pub fn tabs<T: PartialEq + Copy + ToString>(ui: &mut Ui, current: &mut T, choices: impl IntoIterator<Item = T>) {
    *current =
        segments(ui, *current, choices.into_iter().map(|choice| (choice, choice.to_string()))).unwrap_or(*current);
}

pub fn toggle(ui: &mut Ui, is_on: &mut bool, text: &str) -> Response {
    let response = ui.add(Button::new(RichText::new(text).small()).selected(*is_on).corner_radius(WIDE));
    *is_on ^= response.clicked();
    response
}

/// Redraws a few times a second for as long as it is shown.
pub fn progress(ui: &mut Ui, what: &str, (done, total): (usize, usize)) {
    ui.ctx().request_repaint_after(std::time::Duration::from_millis(100));
    let text = if total > 0 { format!("{what}: {done} of {total}") } else { format!("{what}…") };
    ui.add(egui::ProgressBar::new(done as f32 / total.max(1) as f32).desired_width(240.0).text(text))
        .accessible_name(what);
}

pub fn recent_games(ui: &mut Ui, cx: &Cx<'_>) -> Option<PathBuf> {
    let mut chosen = None;
    for game in &cx.settings.recent {
        let button = Button::new(crate::game::file_name(game)).frame_when_inactive(false).truncate();
        if ui
            .add(button.shortcut_text(game.parent().unwrap_or(game).display().to_string()))
            .accessible_name(game.display().to_string())
            .clicked()
        {
            chosen = Some(game.clone());
        }
    }
    chosen
}

/// Fixed in place, so that the wheel still scrolls the page.
pub fn plot<'a>(ui: &Ui, name: &str, height: f32) -> egui_plot::Plot<'a> {
    let plot = egui_plot::Plot::new(name)
        .height(height)
        .show_background(false)
        .grid_color(Palette::of(ui).hover)
        .show_crosshair(false);
    plot.allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .include_y(0.0)
}

/// One bar of a chart that is laid out as a table. `share` is its length, from 0 to 1.
pub fn bar(ui: &mut Ui, share: f64, text: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    let (palette, share) = (Palette::of(ui), if share.is_finite() { share.clamp(0.0, 1.0) as f32 } else { 0.0 });
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + rect.width() * share),
        3,
        palette.accent.gamma_multiply(0.3),
    );
    ui.painter().text(
        rect.left_center() + vec2(TIGHT, 0.0),
        egui::Align2::LEFT_CENTER,
        text,
        theme::body(),
        palette.strong,
    );
    response
}

/// With its labels close enough together for a small plot.
pub fn y_axis(label: &str) -> egui_plot::AxisHints<'static> {
    egui_plot::AxisHints::new_y().label(label.to_owned()).label_spacing(9.0..=12.0).min_thickness(36.0)
}
