//! Picking a waypoint on the map, and a team's way across it.

use eframe::egui::{Popup, PopupCloseBehavior, Ui, vec2};
use lucide_icons::Icon;

use super::map_canvas::{Gesture, MapCanvas};
use crate::edit::{Editor, Outcome, Spot};
use crate::gui::context::{Cx, Request};
use crate::gui::widgets;
use crate::model::ai::Stop;
use crate::model::analysis::Target;

const ROUTE_HEIGHT: f32 = 260.0;

/// Says that a view needs a map, and offers the mod's.
pub(crate) fn no_map(ui: &mut Ui, cx: &Cx<'_>, text: &str) {
    widgets::empty_state(ui, Icon::Map, text);
    ui.horizontal(|ui| {
        ui.add_space(ui.available_width() / 2.0 - 80.0);
        if let Some(map) = widgets::map_picker(ui, "Map to open", None, cx.game(), cx.index) {
            cx.send(Request::OpenMap(map));
        }
    });
}

/// A button that opens the map. `set` is the edit that uses the waypoint which is clicked there; a
/// click beside all waypoints makes a new one in the same step.
pub(crate) fn waypoint_pin(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &str,
    current: Option<i32>,
    set: impl Fn(Editor<'_>, i32) -> Outcome + Send + Sync + 'static,
) {
    if cx.game().map().is_none() {
        return;
    }
    let name = format!("Pick {name} on the map");
    let button = widgets::icon_button(ui, Icon::MapPin, &name);
    let id = ui.make_persistent_id(&name);
    let popup = Popup::from_toggle_button_response(&button)
        .id(id)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let size = (ui.ctx().content_rect().size() * vec2(0.55, 0.45)).min(vec2(900.0, 480.0));
        ui.set_width(size.x);
        widgets::aside(ui, "Click a waypoint, or the ground for a new one. Drag to pan, and turn the wheel to zoom.");
        MapCanvas { name: "Map to pick on", size, selected: current, has_the_wheel: true, ..MapCanvas::default() }.show(ui, cx)
    });
    if let Some(Gesture::Clicked(spot)) = shown.and_then(|shown| shown.inner) {
        Popup::close_id(ui.ctx(), id);
        cx.change(move |editor| editor.at_spot(spot, &set));
    }
}

fn stop_text(stop: &Stop) -> String {
    match (stop.waypoint, stop.cell) {
        (Some(number), Some(_)) => number.to_string(),
        (Some(number), None) => format!("{number} (not on the map)"),
        (None, cell) => cell.map(|cell| format!("cell {cell}")).unwrap_or_default(),
    }
}

/// Where a team comes in and where it goes, if the open map has any of those places.
pub(crate) fn route_picture(ui: &mut Ui, cx: &Cx<'_>, starts: &[Stop], route: &[Stop]) {
    if starts.iter().chain(route).all(|stop| stop.cell.is_none()) {
        return;
    }
    let mut parts = Vec::new();
    if !starts.is_empty() {
        parts.push(format!(
            "Comes in at waypoint {}.",
            starts.iter().map(stop_text).collect::<Vec<_>>().join(" or ")
        ));
    }
    if !route.is_empty() {
        parts.push(format!(
            "Goes to {}.",
            route.iter().map(stop_text).collect::<Vec<_>>().join(" → ")
        ));
    }
    widgets::subheading(ui, "On the map");
    widgets::aside(ui, parts.join(" "));
    let size = vec2(ui.available_width(), ROUTE_HEIGHT);
    let canvas = MapCanvas {
        name: "The route on the map",
        size,
        starts,
        route,
        begins_close: true,
        ..MapCanvas::default()
    };
    if let Some(Gesture::Clicked(Spot::Waypoint(number))) = canvas.show(ui, cx) {
        cx.go(Target::Waypoint(number));
    }
}
