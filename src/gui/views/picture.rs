//! The picture of the open map, with its waypoints.

use eframe::egui::{Button, Frame, Panel, Ui};
use lucide_icons::Icon;

use crate::edit::Spot;
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Request};
use crate::gui::controls::{self, Gesture, MapCanvas};
use crate::gui::dialogs::{PathKind, PathPrompt};
use crate::gui::navigation::Whereabouts;
use crate::gui::picture_job::ShownPicture;
use crate::gui::theme::ROW;
use crate::gui::widgets::{self, ListRow};
use crate::insight::check::Severity;
use crate::insight::mission::describe_cell;
use crate::model::ai::{PlacedWaypoint, WaypointUse, waypoint_letters};
use crate::model::analysis::Target;
use crate::model::wording::plural;

const HELP: &str =
    "Drag to pan, and turn the wheel to zoom. Drag a waypoint to move it; a double click adds one.";
const MOST_USERS: usize = 8;

/// Draws the Map view, which remembers nothing.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>) {
    let Some(map) = cx.game().map_layer() else {
        controls::no_map(ui, cx, "Open a map to see its terrain, its objects and its waypoints.");
        return;
    };
    let shown = cx.picture().and_then(Result::ok);
    controls::side_panel(ui, cx, "waypoints", 220.0, |ui| {
        waypoint_panel(ui, cx, shown.as_ref().map_or(&[], |shown| &shown.waypoint_uses));
    });
    widgets::toolbar(ui, |ui| {
        let heading = |ui: &mut Ui| {
            widgets::caption(ui, map.facts().name(cx.game()).as_deref().unwrap_or(&map.name));
            widgets::aside(ui, HELP);
        };
        widgets::spread(ui, heading, |ui| {
            if widgets::icon_button(ui, Icon::ImageDown, "Save as PNG…").clicked() {
                cx.open(png_prompt());
            }
            controls::command_button(
                ui,
                cx,
                UiCommand::NewReinforcement,
                Button::new("New reinforcement"),
            );
        });
    });
    widgets::page(ui, |ui| {
        if let Some(damage) = shown.as_ref().and_then(|shown| shown.picture.terrain.damage.as_ref())
        {
            widgets::callout(ui, Severity::Warning, |ui| ui.label(damage));
        }
        let canvas = MapCanvas {
            name: "The map",
            size: ui.available_size(),
            selected: cx.here.waypoint,
            has_the_wheel: true,
            moves_waypoints: true,
            ..MapCanvas::default()
        };
        if let (Some(gesture), Some(shown)) = (canvas.show(ui, cx), &shown) {
            follow(cx, shown, &gesture);
        }
    });
}

/// Deletes the selected waypoint, after showing what uses it.
pub(super) fn run_command(cx: &Cx<'_>, command: UiCommand) {
    if let (UiCommand::Delete, Some(number)) = (command, cx.here.waypoint) {
        cx.change(move |editor| editor.remove_waypoint(number));
    }
}

fn png_prompt() -> PathPrompt {
    PathPrompt::running("Save the picture", PathKind::NewFile("map.png"), |workspace, path| {
        let pictures = workspace.pictures();
        workspace.write_picture(path, pictures.png_of(&pictures.of_open_map()?)?)?;
        Ok(Some(format!("Wrote {}", path.display())))
    })
}

fn follow(cx: &Cx<'_>, shown: &ShownPicture, gesture: &Gesture) {
    match *gesture {
        Gesture::Clicked(Spot::Waypoint(number)) | Gesture::Grabbed(number) => {
            cx.select(Target::Waypoint(number));
        }
        Gesture::Clicked(Spot::Cell(cell)) => {
            match describe_cell(cx.ai(), &shown.picture, cell).target {
                Some(target) => cx.go(target),
                None => cx.send(Request::Select(Whereabouts { waypoint: None, ..cx.here.clone() })),
            }
        }
        Gesture::DoubleClicked(cell) => cx.change(move |editor| editor.add_waypoint(cell)),
        Gesture::Dropped(number, cell) => {
            cx.change(move |editor| editor.place_waypoint(number, cell));
        }
    }
}

fn waypoint_panel(ui: &mut Ui, cx: &Cx<'_>, uses: &[WaypointUse]) {
    let logic = cx.ai().logic();
    if let Some(selected) = cx.here.waypoint.and_then(|number| logic.waypoint(number)) {
        let panel =
            Panel::bottom("selected waypoint").frame(Frame::NONE).show_separator_line(false);
        panel.show(ui, |ui| widgets::card(ui, |ui| selected_waypoint(ui, cx, selected, uses)));
    }
    widgets::caption(ui, &plural(logic.waypoints.len(), "waypoint"));
    let current =
        logic.waypoints.iter().position(|waypoint| Some(waypoint.number) == cx.here.waypoint);
    let step = if cx.are_keys_free {
        widgets::arrow_step(ui, current, logic.waypoints.len())
    } else {
        None
    };
    if let Some(row) = step {
        cx.start_at(Target::Waypoint(logic.waypoints[row].number));
    }
    let reveal = if cx.navigation.has_arrived { current } else { None };
    widgets::virtual_list(ui, "waypoints", ROW, logic.waypoints.len(), reveal, |ui, row| {
        let number = logic.waypoints[row].number;
        let count = uses.iter().filter(|used| used.waypoint == number).count();
        let note = match cx.ai().start_position_at(number) {
            Some(start) => format!("start {}", start + 1),
            None if count == 0 => String::new(),
            None => plural(count, "use"),
        };
        let title = format!("Waypoint {number}");
        let list_row = ListRow {
            title: &title,
            note: &note,
            is_selected: current == Some(row),
            ..ListRow::default()
        };
        if list_row.show(ui).clicked() {
            cx.start_at(Target::Waypoint(number));
        }
    });
}

fn selected_waypoint(ui: &mut Ui, cx: &Cx<'_>, waypoint: &PlacedWaypoint, uses: &[WaypointUse]) {
    let number = waypoint.number;
    let heading = |ui: &mut Ui| {
        widgets::caption(ui, &format!("Waypoint {number} ({})", waypoint_letters(number)));
    };
    widgets::spread(ui, heading, |ui| {
        controls::command_icon(ui, cx, UiCommand::Delete, Icon::Trash2);
    });
    widgets::aside(ui, format!("At {}", waypoint.cell));
    let own: Vec<&WaypointUse> = uses.iter().filter(|used| used.waypoint == number).collect();
    if own.is_empty() {
        widgets::note(ui, "No trigger, team or script of this map uses it.");
    }
    for used in own.iter().take(MOST_USERS) {
        if ui.link(&used.user).clicked()
            && let Some(target) = cx.analysis.target_of(used.loc)
        {
            cx.go(target);
        }
    }
    if own.len() > MOST_USERS {
        widgets::aside(ui, format!("and {} more", own.len() - MOST_USERS));
    }
}
