//! Plots and bars.

use eframe::egui::{self, Response, Ui, vec2};

use crate::gui::theme::{self, Palette, TIGHT};

/// Redraws a few times a second for as long as it is shown.
pub fn progress(ui: &mut Ui, what: &str, (done, total): (usize, usize)) {
    ui.ctx().request_repaint_after(std::time::Duration::from_millis(100));
    let text = if total > 0 { format!("{what}: {done} of {total}") } else { format!("{what}…") };
    ui.add(
        egui::ProgressBar::new(done as f32 / total.max(1) as f32).desired_width(320.0).text(text),
    )
    .accessible_name(what);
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
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 18.0), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    let palette = Palette::of(ui);
    let share = if share.is_finite() { share.clamp(0.0, 1.0) as f32 } else { 0.0 };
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
    egui_plot::AxisHints::new_y()
        .label(label.to_owned())
        .label_spacing(9.0..=12.0)
        .min_thickness(36.0)
}
