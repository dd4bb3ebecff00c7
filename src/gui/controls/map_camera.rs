//! Which part of a map is on the screen.

use eframe::egui::{self, Color32, Mesh, Pos2, Rect, Vec2, pos2, vec2};

use crate::model::ai::MapCell;
use crate::model::terrain::{MapPoint, MapShape};

/// In points to a unit of the map.
const MOST_ZOOM: f32 = 24.0;
/// In units of the map: how much is seen around a route.
const SURROUNDINGS: f32 = 36.0;

/// Which part of the map fills a rectangle of the screen.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub shape: MapShape,
    pub rect: Rect,
    pub middle: Vec2,
    /// In points to a unit of the map.
    pub zoom: f32,
}

pub(super) fn as_vec(point: MapPoint) -> Vec2 {
    vec2(point.across, point.down)
}

impl Camera {
    pub(super) fn of_whole(shape: MapShape, rect: Rect) -> Camera {
        let extent = as_vec(shape.extent());
        Camera {
            shape,
            rect,
            middle: extent / 2.0,
            zoom: (rect.size() / extent).min_elem().max(f32::EPSILON),
        }
    }

    pub(super) fn around(shape: MapShape, rect: Rect, cells: &[MapCell]) -> Camera {
        let whole = Camera::of_whole(shape, rect);
        let points: Vec<Pos2> =
            cells.iter().map(|&cell| as_vec(shape.point_of(cell)).to_pos2()).collect();
        if points.is_empty() {
            return whole;
        }
        let bounds = Rect::from_points(&points).expand(SURROUNDINGS);
        Camera {
            middle: bounds.center().to_vec2(),
            zoom: (rect.size() / bounds.size()).min_elem(),
            ..whole
        }
    }

    /// No further out than the whole map, and no further aside than its edges.
    pub(super) fn keep_in_bounds(&mut self) {
        let extent = as_vec(self.shape.extent());
        let least = Camera::of_whole(self.shape, self.rect).zoom;
        self.zoom = self.zoom.min(MOST_ZOOM).max(least);
        let slack = (extent - self.rect.size() / self.zoom).max(Vec2::ZERO) / 2.0;
        self.middle = self.middle.max(extent / 2.0 - slack).min(extent / 2.0 + slack);
    }

    fn on_screen(self, point: MapPoint) -> Pos2 {
        self.rect.center() + (as_vec(point) - self.middle) * self.zoom
    }

    pub(super) fn position_of(self, cell: MapCell) -> Pos2 {
        self.on_screen(self.shape.point_of(cell))
    }

    pub(super) fn cell_at(self, position: Pos2) -> Option<MapCell> {
        let point = self.middle + (position - self.rect.center()) / self.zoom;
        let cell = self.shape.cell_at(MapPoint { across: point.x, down: point.y });
        if self.shape.has(cell) { Some(cell) } else { None }
    }

    /// The place under the pointer stays there.
    pub(super) fn zoom_by(&mut self, factor: f32, pointer: Pos2) {
        let offset = pointer - self.rect.center();
        let place = self.middle + offset / self.zoom;
        self.zoom *= factor;
        self.keep_in_bounds();
        self.middle = place - offset / self.zoom;
    }

    /// The square of cells, turned and flattened as the game shows it.
    pub(super) fn ground(self, texture: egui::TextureId) -> Mesh {
        let side = self.shape.side() as f32;
        let mut mesh = Mesh::with_texture(texture);
        for uv in [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)] {
            let pos = self.on_screen(self.shape.point_at(uv.x * side - 0.5, uv.y * side - 0.5));
            mesh.vertices.push(egui::epaint::Vertex { pos, uv, color: Color32::WHITE });
        }
        mesh.add_triangle(0, 1, 2);
        mesh.add_triangle(0, 2, 3);
        mesh
    }

    /// The map without its jagged edge.
    pub(super) fn even_part(self) -> Rect {
        let extent = self.shape.extent();
        let far = MapPoint { across: extent.across - 2.0, down: extent.down - 0.5 };
        Rect::from_min_max(self.on_screen(MapPoint { across: 2.0, down: 0.5 }), self.on_screen(far))
    }
}
