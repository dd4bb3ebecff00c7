//! What is drawn over the picture of a map. The ground is the same in every theme, and so are these.

use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::map_camera::Camera;
use crate::gui::theme;
use crate::model::ai::{MapCell, Stop};

const DARK: Color32 = Color32::from_rgb(16, 18, 22);
const ROUTE: Color32 = Color32::from_rgb(255, 204, 64);
const ARRIVAL: Color32 = Color32::from_rgb(92, 222, 140);
const START: Color32 = Color32::from_rgb(232, 56, 56);
const SELECTED: Color32 = Color32::from_rgb(110, 190, 255);
const MARKED: Color32 = Color32::from_rgb(255, 130, 255);
const BADGE: f32 = 9.0;
const ARROW: f32 = 6.0;
/// What a waypoint's number of two digits takes.
const NUMBER_SIZE: Vec2 = vec2(18.0, 12.0);

/// How a waypoint is drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// The start position that it is, from 0.
    pub start: Option<i32>,
    pub stands_out: bool,
    /// Without its number, beside a route or another number.
    pub is_quiet: bool,
}

fn badge(painter: &Painter, position: Pos2, text: &str, fill: Color32, ink: Color32) {
    painter.circle(position, BADGE, fill, Stroke::new(1.5, DARK));
    painter.text(position, Align2::CENTER_CENTER, text, theme::bold(10.5), ink);
}

/// Whether the numbers of waypoints at these places would cover each other.
pub(super) fn numbers_overlap(one: Pos2, other: Pos2) -> bool {
    let apart = (one - other).abs();
    apart.x < NUMBER_SIZE.x && apart.y < NUMBER_SIZE.y
}

pub(super) fn waypoint(painter: &Painter, position: Pos2, number: i32, look: Look) {
    let color = if look.stands_out { SELECTED } else { Color32::WHITE };
    if look.stands_out {
        painter.circle_stroke(position, BADGE + 3.0, Stroke::new(2.0, SELECTED));
    }
    if let Some(start) = look.start {
        badge(painter, position, &(start + 1).to_string(), START, Color32::WHITE);
        return;
    }
    painter.circle(position, if look.is_quiet { 2.0 } else { 3.0 }, color, Stroke::new(1.0, DARK));
    if !look.is_quiet {
        let label = painter.layout_no_wrap(number.to_string(), theme::bold(10.0), color);
        let place = Rect::from_min_size(position + vec2(6.0, -label.size().y / 2.0), label.size());
        painter.rect_filled(place.expand2(vec2(2.0, 0.0)), 3.0, DARK.gamma_multiply(0.7));
        painter.galley(place.min, label, color);
    }
}

pub(super) fn cells(painter: &Painter, camera: Camera, cells: &[MapCell]) {
    let radius = (3.0 * camera.zoom).clamp(4.0, 14.0);
    for &cell in cells {
        painter.circle_stroke(camera.position_of(cell), radius, Stroke::new(1.5, MARKED));
    }
}

fn leg(painter: &Painter, from: Pos2, to: Pos2) {
    painter.line_segment([from, to], Stroke::new(5.0, DARK.gamma_multiply(0.7)));
    painter.line_segment([from, to], Stroke::new(2.5, ROUTE));
    if from.distance(to) > 4.0 * BADGE {
        let ahead: Vec2 = (to - from).normalized() * ARROW;
        let middle = from.lerp(to, 0.5);
        let corners =
            vec![middle + ahead, middle - ahead + ahead.rot90(), middle - ahead - ahead.rot90()];
        painter.add(Shape::convex_polygon(corners, ROUTE, Stroke::new(1.0, DARK)));
    }
}

/// The lines from each start to the first stop, and on from there.
pub(super) fn route(painter: &Painter, camera: Camera, starts: &[Stop], route: &[Stop]) {
    let positions = |stops: &[Stop]| -> Vec<Pos2> {
        stops.iter().filter_map(|stop| stop.cell).map(|cell| camera.position_of(cell)).collect()
    };
    let stops = positions(route);
    if let Some(&first) = stops.first() {
        for start in positions(starts) {
            leg(painter, start, first);
        }
    }
    for pair in stops.windows(2) {
        leg(painter, pair[0], pair[1]);
    }
}

/// A place that is visited twice shows its first number.
pub(super) fn stops(painter: &Painter, camera: Camera, starts: &[Stop], route: &[Stop]) {
    for (position, stop) in route.iter().enumerate().rev() {
        if let Some(cell) = stop.cell {
            badge(painter, camera.position_of(cell), &(position + 1).to_string(), ROUTE, DARK);
        }
    }
    for cell in starts.iter().filter_map(|stop| stop.cell) {
        badge(painter, camera.position_of(cell), "in", ARRIVAL, DARK);
    }
}
