//! The picture of the open map, to pan, zoom and click.

use eframe::egui::{self, Color32, Id, Pos2, Rect, Response, Sense, Ui, Vec2};
use lucide_icons::Icon;

use super::map_camera::{Camera, as_vec};
use super::map_marks;
use crate::edit::Spot;
use crate::gui::context::Cx;
use crate::gui::picture_job::ShownPicture;
use crate::gui::theme::RADIUS;
use crate::gui::widgets;
use crate::insight::mission::describe_cell;
use crate::model::ai::{MapCell, PlacedWaypoint, Stop};
use crate::model::terrain::MapShape;

const BACKDROP: Color32 = Color32::from_rgb(12, 14, 17);
/// In points: the square around a waypoint that takes its clicks.
const HANDLE: f32 = 16.0;
const MOST_USERS: usize = 8;

/// What the user has done on the picture.
pub(crate) enum Gesture {
    /// A click on a waypoint or on a cell.
    Clicked(Spot),
    /// A double click on a cell.
    DoubleClicked(MapCell),
    /// The first move of a waypoint that is being dragged.
    Grabbed(i32),
    /// The waypoint has been let go on a cell.
    Dropped(i32, MapCell),
}

/// One place in the window that shows the map.
#[derive(Default)]
pub(crate) struct MapCanvas<'a> {
    /// Identifies it, and is what a screen reader says.
    pub name: &'a str,
    /// In points.
    pub size: Vec2,
    /// Where a team comes in.
    pub starts: &'a [Stop],
    /// Where it goes from there.
    pub route: &'a [Stop],
    /// Cells to point out, such as the holders of a tag.
    pub marked: &'a [MapCell],
    /// The waypoint that stands out. The view follows it.
    pub selected: Option<i32>,
    /// Whether it begins with the route and the marked cells rather than the whole map.
    pub begins_close: bool,
    /// Whether the wheel zooms without Ctrl, since no page scrolls around it.
    pub has_the_wheel: bool,
    /// Whether waypoints can be dragged.
    pub moves_waypoints: bool,
}

impl MapCanvas<'_> {
    /// Gives what the user has done.
    pub(crate) fn show(&self, ui: &mut Ui, cx: &Cx<'_>) -> Option<Gesture> {
        let shown = match cx.picture() {
            Some(Ok(shown)) => shown,
            Some(Err(error)) => {
                widgets::empty_state(ui, Icon::Map, &error.to_string());
                return None;
            }
            None => {
                let (rect, _) = ui.allocate_exact_size(self.size, Sense::hover());
                ui.painter().rect_filled(rect, RADIUS, BACKDROP);
                return None;
            }
        };
        let (rect, response) = ui.allocate_exact_size(self.size, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, self.name));
        let id = ui.make_persistent_id((self.name, cx.game().map_layer().map(|map| &map.path)));
        let camera = self.steered(ui, cx, id, &response, shown.picture.shape());

        ui.painter().rect_filled(rect, RADIUS, BACKDROP);
        ui.painter_at(rect.intersect(camera.even_part())).add(camera.ground(shown.texture.id()));
        let painter = ui.painter_at(rect);
        map_marks::cells(&painter, camera, self.marked);
        map_marks::route(&painter, camera, self.starts, self.route);
        let mut gesture = on_ground(cx, &shown, camera, response);
        let mut view =
            WaypointView { canvas: self, cx, shown: &shown, camera, id, numbered: Vec::new() };
        for waypoint in &cx.ai().logic().waypoints {
            if rect.contains(camera.position_of(waypoint.cell)) {
                gesture = view.show(ui, &painter, waypoint).or(gesture);
            }
        }
        map_marks::stops(&painter, camera, self.starts, self.route);
        gesture
    }

    fn steered(
        &self,
        ui: &Ui,
        cx: &Cx<'_>,
        id: Id,
        response: &Response,
        shape: MapShape,
    ) -> Camera {
        let rect = response.rect;
        let kept = ui.data(|data| data.get_temp::<Camera>(id)).filter(|kept| kept.shape == shape);
        let mut camera = match kept {
            Some(kept) => Camera { rect, ..kept },
            None if self.begins_close => {
                let stops = self.starts.iter().chain(self.route).filter_map(|stop| stop.cell);
                Camera::around(
                    shape,
                    rect,
                    &stops.chain(self.marked.iter().copied()).collect::<Vec<_>>(),
                )
            }
            None => Camera::of_whole(shape, rect),
        };
        let before = (camera.middle, camera.zoom);
        camera.middle -= response.drag_delta() / camera.zoom;
        if response.contains_pointer()
            && let Some(pointer) = ui.ctx().pointer_hover_pos()
        {
            let wheel =
                |input: &mut egui::InputState| std::mem::take(&mut input.smooth_scroll_delta).y;
            let turned = if self.has_the_wheel { ui.input_mut(wheel) } else { 0.0 };
            let factor = ui.input(egui::InputState::zoom_delta) * (turned / 200.0).exp();
            if (factor - 1.0).abs() > f32::EPSILON {
                camera.zoom_by(factor, pointer);
            }
        }
        if cx.navigation.has_arrived
            && let Some(selected) =
                self.selected.and_then(|number| cx.ai().logic().waypoint(number))
            && !rect.contains(camera.position_of(selected.cell))
        {
            camera.middle = as_vec(shape.point_of(selected.cell));
        }
        // Until the user moves it, it follows what it shows.
        let is_moved = kept.is_some() || before != (camera.middle, camera.zoom);
        camera.keep_in_bounds();
        if is_moved {
            ui.data_mut(|data| data.insert_temp(id, camera));
        }
        camera
    }
}

fn on_ground(
    cx: &Cx<'_>,
    shown: &ShownPicture,
    camera: Camera,
    response: Response,
) -> Option<Gesture> {
    let cell = camera.cell_at(response.interact_pointer_pos().or(response.hover_pos())?)?;
    let response = response.on_hover_ui_at_pointer(|ui| {
        for line in describe_cell(cx.ai(), &shown.picture, cell).lines {
            ui.add(egui::Label::new(line).extend());
        }
    });
    if response.double_clicked() {
        Some(Gesture::DoubleClicked(cell))
    } else if response.clicked() {
        Some(Gesture::Clicked(Spot::Cell(cell)))
    } else {
        None
    }
}

/// What each waypoint is drawn with.
struct WaypointView<'a> {
    canvas: &'a MapCanvas<'a>,
    cx: &'a Cx<'a>,
    shown: &'a ShownPicture,
    camera: Camera,
    id: Id,
    /// Where the waypoints are that show their numbers.
    numbered: Vec<Pos2>,
}

impl WaypointView<'_> {
    fn show(
        &mut self,
        ui: &Ui,
        painter: &egui::Painter,
        waypoint: &PlacedWaypoint,
    ) -> Option<Gesture> {
        let number = waypoint.number;
        let mut position = self.camera.position_of(waypoint.cell);
        let sense =
            if self.canvas.moves_waypoints { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
        let response = ui.interact(
            Rect::from_center_size(position, Vec2::splat(HANDLE)),
            self.id.with(number),
            sense,
        );
        response.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Button,
                true,
                format!("Waypoint {number} on the map"),
            )
        });

        let under_pointer =
            response.interact_pointer_pos().and_then(|pointer| self.camera.cell_at(pointer));
        let mut gesture = None;
        if response.clicked() {
            gesture = Some(Gesture::Clicked(Spot::Waypoint(number)));
        } else if response.drag_started() {
            gesture = Some(Gesture::Grabbed(number));
        } else if (response.dragged() || response.drag_stopped())
            && let Some(cell) = under_pointer
        {
            position = self.camera.position_of(cell);
            if response.drag_stopped() && cell != waypoint.cell {
                gesture = Some(Gesture::Dropped(number, cell));
            }
        }
        let start = self.cx.ai().start_position_at(number);
        let stands_out = self.canvas.selected == Some(number) || response.hovered();
        let is_crowded =
            self.numbered.iter().any(|&other| map_marks::numbers_overlap(position, other));
        let is_quiet = (self.canvas.begins_close || is_crowded) && !stands_out;
        if !is_quiet {
            self.numbered.push(position);
        }
        map_marks::waypoint(
            painter,
            position,
            number,
            map_marks::Look { start, stands_out, is_quiet },
        );
        response.on_hover_ui(|ui| {
            widgets::caption(ui, &format!("Waypoint {number}, at {}", waypoint.cell));
            let own = self.shown.waypoint_uses.iter().filter(|used| used.waypoint == number);
            widgets::some_lines(
                ui,
                &own.map(|used| used.user.clone()).collect::<Vec<_>>(),
                MOST_USERS,
            );
        });
        gesture
    }
}
