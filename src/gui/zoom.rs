//! How large everything is drawn.

use eframe::egui::{self, Vec2, vec2};

/// The least room that every view is laid out for.
pub const SMALLEST_WINDOW: Vec2 = vec2(960.0, 500.0);
const LEAST: f32 = 0.5;
const STEPS_PER_UNIT: f32 = 10.0;

/// The largest zoom that leaves the views their room.
fn limit(ctx: &egui::Context) -> f32 {
    let times = (ctx.content_rect().size() * ctx.zoom_factor() / SMALLEST_WINDOW).min_elem();
    ((times * STEPS_PER_UNIT + 0.01).floor() / STEPS_PER_UNIT).max(LEAST)
}

/// The present zoom after some steps in or out.
pub fn stepped(ctx: &egui::Context, steps: f32) -> f32 {
    ((ctx.zoom_factor() * STEPS_PER_UNIT + steps).round() / STEPS_PER_UNIT).clamp(LEAST, limit(ctx))
}

pub fn apply(ctx: &egui::Context, wanted: Option<f32>) {
    ctx.set_zoom_factor(wanted.unwrap_or(1.0).clamp(LEAST, limit(ctx)));
}
