//! Plots and bars.

use std::time::Duration;

use eframe::egui::{self, Align2, Response, Ui, vec2};

use crate::gui::theme::{self, Colors, TIGHT};
use crate::sync::Progress;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const BAR_HEIGHT: f32 = 18.0;

/// Redraws a few times a second for as long as it is shown.
pub(crate) fn progress(ui: &mut Ui, what: &str, Progress { done, total }: Progress) {
    ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
    let text = if total > 0 { format!("{what}: {done} of {total}") } else { format!("{what}…") };
    let share = done as f32 / total.max(1) as f32;
    ui.add(egui::ProgressBar::new(share).desired_width(320.0).text(text)).accessible_name(what);
}

/// Fixed in place, so that the wheel still scrolls the page.
pub(crate) fn plot<'a>(ui: &Ui, name: &str, height: f32) -> egui_plot::Plot<'a> {
    egui_plot::Plot::new(name)
        .height(height)
        .show_background(false)
        .grid_color(Colors::of(ui).hover)
        .show_crosshair(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .include_y(0.0)
}

/// One bar of a chart that is laid out as a table. `share` is its length, from 0 to 1.
pub(crate) fn bar(ui: &mut Ui, share: f64, text: &str) -> Response {
    let size = vec2(ui.available_width(), BAR_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));

    let colors = Colors::of(ui);
    let share = if share.is_finite() { share.clamp(0.0, 1.0) as f32 } else { 0.0 };
    let filled = rect.with_max_x(rect.left() + rect.width() * share);
    ui.painter().rect_filled(filled, 3, colors.accent.gamma_multiply(0.3));
    let start = rect.left_center() + vec2(TIGHT, 0.0);
    ui.painter().text(start, Align2::LEFT_CENTER, text, theme::body(), colors.strong);
    response
}

/// With its labels close enough together for a small plot.
pub(crate) fn y_axis(label: &str) -> egui_plot::AxisHints<'static> {
    egui_plot::AxisHints::new_y()
        .label(label.to_owned())
        .label_spacing(9.0..=12.0)
        .min_thickness(36.0)
}
