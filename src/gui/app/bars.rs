//! The rail of views, and the status bar.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Align, Align2, Button, FontId, Frame, Layout, Margin, Panel, RichText, Sense, Ui, vec2,
};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use crate::engine::Release;
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::navigation::Area;
use crate::gui::navigation::View;
use crate::gui::theme::{self, Colors, GAP, TIGHT};
use crate::gui::widgets::{self, Choice, Picker, with_icon};
use crate::insight::check::Severity;
use crate::model::game::LayerSet;
use crate::model::wording::plural;
use crate::workspace::Watcher;

const RAIL_WIDTH: f32 = 96.0;
const RAIL_SPACING: f32 = 2.0;

/// The background of the bars.
pub(super) fn chrome(ui: &Ui, margin: Margin) -> Frame {
    Frame::new().fill(Colors::of(ui).chrome).inner_margin(margin)
}

/// One button for each area, and the views of the one on show.
pub(super) fn rail(ui: &mut Ui, cx: &Cx<'_>) {
    let frame = chrome(ui, Margin::same(TIGHT as i8));
    Panel::left("rail").exact_size(RAIL_WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = RAIL_SPACING;
        for area in Area::iter() {
            let is_unfolded = cx.here.view.area() == area && area.views().len() > 1;
            let fill = if is_unfolded { Colors::of(ui).card } else { Colors::of(ui).chrome };
            Frame::new().fill(fill).corner_radius(theme::RADIUS).show(ui, |ui| {
                area_button(ui, cx, area);
                if is_unfolded {
                    for &view in area.views() {
                        view_button(ui, cx, view);
                    }
                }
            });
        }
    });
}

/// Gives its rectangle, in which the caller paints.
fn rail_button(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &str,
    view: View,
    height: f32,
    is_lit: bool,
) -> egui::Rect {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Tab, true, is_lit, name));
    widgets::paint_row_background(ui, &response, is_lit);
    let command = UiCommand::Show(view);
    let response = response.on_hover_ui(|ui| {
        ui.label(format!("{}   {}", view.label(), command.shortcut_text(ui.ctx())));
    });
    if response.clicked() {
        cx.send_command(command);
    }
    rect
}

fn area_button(ui: &mut Ui, cx: &Cx<'_>, area: Area) {
    let is_shown = cx.here.view.area() == area;
    let name = area.to_string();
    let rect = rail_button(
        ui,
        cx,
        &name,
        cx.navigation.view_in(area),
        50.0,
        is_shown && area.views().len() == 1,
    );
    let color = if is_shown { Colors::of(ui).accent } else { Colors::of(ui).weak };
    let icon = char::from(area.icon());
    ui.painter().text(
        rect.center() - vec2(0.0, 8.0),
        Align2::CENTER_CENTER,
        icon,
        FontId::proportional(18.0),
        color,
    );
    ui.painter().text(
        rect.center() + vec2(0.0, 12.0),
        Align2::CENTER_CENTER,
        name,
        theme::bold(11.5),
        color,
    );
}

fn view_button(ui: &mut Ui, cx: &Cx<'_>, view: View) {
    let is_shown = cx.here.view == view;
    let rect = rail_button(ui, cx, view.label(), view, 24.0, is_shown);
    let color = if is_shown { Colors::of(ui).strong } else { Colors::of(ui).text };
    widgets::paint_line(
        ui,
        rect,
        Align2::CENTER_CENTER,
        view.label(),
        FontId::proportional(12.0),
        color,
    );
}

/// The problems' counts, what happened last, whether the files are watched, and the release.
pub(super) fn status(ui: &mut Ui, cx: &Cx<'_>, status: &str, watcher: Option<&Watcher>) {
    Panel::bottom("status").frame(chrome(ui, Margin::symmetric(GAP as i8, 2))).show(ui, |ui| {
        ui.horizontal(|ui| {
            let counts = Button::selectable(cx.settings.shows_problems, problem_counts(ui, cx));
            controls::command_button(ui, cx, UiCommand::Problems, counts);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                release_picker(ui, cx);
                watch_label(ui, cx, watcher);
                ui.add_space(GAP);
                widgets::clipped(ui, RichText::new(status).small());
            });
        });
    });
}

fn problem_counts(ui: &Ui, cx: &Cx<'_>) -> LayoutJob {
    let colors = Colors::of(ui);
    let mut job = LayoutJob::default();
    job.append("This scenario", 0.0, egui::TextFormat::simple(theme::small(), colors.weak));
    for severity in [Severity::Error, Severity::Warning, Severity::Hint] {
        let count = cx.problems.count(severity);
        let color = if count > 0 { colors.severity(severity) } else { colors.weak };
        let text =
            with_icon(widgets::severity_icon(severity), &plural(count, &severity.to_string()));
        job.append(&text, 12.0, egui::TextFormat::simple(theme::small(), color));
    }
    job
}

/// The choice is the mod's, and goes into its rulestack.ini.
fn release_picker(ui: &mut Ui, cx: &Cx<'_>) {
    let name_of = |release: Release| format!("OpenTS {release}");
    let picker = Picker::new("Engine release", name_of(cx.analysis.engine().release)).width(130.0);
    let choice =
        |release: Release| Choice::new(release, name_of(release)).detail(release.summary());
    if let Some(release) = picker.show(ui, || Release::iter().map(choice).collect()) {
        cx.run(move |workspace| {
            workspace.choose_release(release)?;
            Ok(Some(format!("The mod is now read as OpenTS {release} reads it")))
        });
    }
}

fn watch_label(ui: &mut Ui, cx: &Cx<'_>, watcher: Option<&Watcher>) {
    let text = if watcher.is_some() {
        let files = plural(cx.game().layers(LayerSet::ALL).count(), "file");
        with_icon(Icon::Eye, &format!("Watching {files}"))
    } else {
        with_icon(Icon::EyeOff, "Live reload is off")
    };
    let root = cx.workspace.root().display().to_string();
    ui.label(RichText::new(text).small().weak()).on_hover_text(root);
}
