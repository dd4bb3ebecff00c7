//! How large everything is drawn.

use eframe::egui::{self, Vec2, vec2};

/// The least room that every view is laid out for.
pub(super) const SMALLEST_WINDOW: Vec2 = vec2(960.0, 500.0);
const LEAST: f32 = 0.5;
const STEPS_PER_UNIT: f32 = 10.0;
/// In steps. Without it, a window that fits exactly could lose a step to rounding.
const TOLERANCE: f32 = 0.01;

/// The largest zoom that leaves the views their room.
fn limit(ctx: &egui::Context) -> f32 {
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let times = (window / SMALLEST_WINDOW).min_elem();
    let steps = (times * STEPS_PER_UNIT + TOLERANCE).floor();
    (steps / STEPS_PER_UNIT).max(LEAST)
}

/// The present zoom after some steps in, or out if they are negative.
pub(super) fn stepped(ctx: &egui::Context, steps: f32) -> f32 {
    let total = (ctx.zoom_factor() * STEPS_PER_UNIT + steps).round();
    (total / STEPS_PER_UNIT).clamp(LEAST, limit(ctx))
}

/// Comes as close to the user's wish as the window's size allows.
pub(super) fn apply(ctx: &egui::Context, wanted: Option<f32>) {
    ctx.set_zoom_factor(wanted.unwrap_or(1.0).clamp(LEAST, limit(ctx)));
}
