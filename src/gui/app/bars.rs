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
use crate::gui::navigation::View;
use crate::gui::theme::{self, Colors, GAP, TIGHT};
use crate::gui::widgets::{self, Choice, Picker, with_icon};
use crate::insight::check::Severity;
use crate::model::game::LayerSet;
use crate::model::wording::plural;
use crate::workspace::Watcher;

const RAIL_WIDTH: f32 = 80.0;
const RAIL_SPACING: f32 = 2.0;

/// The background of the bars.
pub(super) fn chrome(ui: &Ui, margin: Margin) -> Frame {
    Frame::new().fill(Colors::of(ui).chrome).inner_margin(margin)
}

/// One button for each view. They shrink to fit a low window.
pub(super) fn rail(ui: &mut Ui, cx: &Cx<'_>) {
    let frame = chrome(ui, Margin::same(TIGHT as i8));
    Panel::left("rail").exact_size(RAIL_WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        let share = ui.available_height() / View::ALL.len() as f32;
        let height = (share - RAIL_SPACING).clamp(36.0, 52.0);
        ui.spacing_mut().item_spacing.y = RAIL_SPACING;
        for view in View::ALL {
            rail_button(ui, cx, view, height);
        }
    });
}

fn rail_button(ui: &mut Ui, cx: &Cx<'_>, view: View, height: f32) {
    let is_shown = cx.here.view == view;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response
        .widget_info(|| egui::WidgetInfo::selected(egui::Role::Tab, true, is_shown, view.label()));
    widgets::paint_row_background(ui, &response, is_shown);

    let color = if is_shown { Colors::of(ui).accent } else { Colors::of(ui).weak };
    let icon_center = rect.center() - vec2(0.0, 8.0);
    let label_center = rect.center() + vec2(0.0, 11.0);
    let icon = char::from(view.icon());
    ui.painter().text(icon_center, Align2::CENTER_CENTER, icon, FontId::proportional(17.0), color);
    ui.painter().text(label_center, Align2::CENTER_CENTER, view.label(), theme::small(), color);

    let command = UiCommand::Show(view);
    let response = response.on_hover_ui(|ui| {
        ui.label(command.shortcut_text(ui.ctx()));
    });
    if response.clicked() {
        cx.send_command(command);
    }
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
    let mut space_before = 0.0;
    for severity in [Severity::Error, Severity::Warning, Severity::Hint] {
        let count = cx.problems.count(severity);
        let color = if count > 0 { colors.severity(severity) } else { colors.weak };
        let text =
            with_icon(widgets::severity_icon(severity), &plural(count, &severity.to_string()));
        job.append(&text, space_before, egui::TextFormat::simple(theme::small(), color));
        space_before = 12.0;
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
