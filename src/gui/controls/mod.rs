//! Widgets that views and dialogs share, and that read the context or send requests.

mod commands;
mod flow;
mod map_camera;
mod map_canvas;
mod map_marks;
mod panels;
mod problems;
mod uses;
mod waypoints;

pub(super) use commands::{
    command_button, command_icon, command_label, is_enabled, menu_item, shown_original,
    shown_trigger, shown_type, view_tabs,
};
pub(super) use flow::flow_diagram;
pub(super) use map_canvas::{Gesture, MapCanvas};
pub(super) use panels::{bottom_panel, side_panel};
pub(super) use problems::{fix_button, problem_callout};
pub(super) use uses::{use_link, uses_table};
pub(super) use waypoints::{no_map, route_picture, waypoint_pin};
