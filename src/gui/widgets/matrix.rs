//! A grid whose heads stay in place while its cells scroll both ways.

use eframe::egui::{self, Rect, Response, Sense, Ui, pos2, vec2};

/// One cell of a [`Matrix`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

/// A part of a [`Matrix`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MatrixPart {
    /// Where the heads meet.
    Corner,
    /// Above a column.
    ColumnHead(usize),
    /// Before a row.
    RowHead(usize),
    /// In the body.
    Cell(Position),
}

/// The sizes of a grid that fills the room, and draws only what is in sight.
pub(crate) struct Matrix<'a> {
    /// The width of the rows' heads, and the height of the columns'.
    pub corner: egui::Vec2,
    /// How many rows it has.
    pub rows: usize,
    /// Of each of them.
    pub row_height: f32,
    /// One for each column.
    pub widths: &'a [f32],
    /// A cell to scroll to.
    pub reveal: Option<Position>,
}

impl Matrix<'_> {
    /// `draw` paints one part into its rectangle, and sees to its response.
    pub(crate) fn show(
        &self,
        ui: &mut Ui,
        name: impl egui::AsIdSalt,
        mut draw: impl FnMut(&Ui, MatrixPart, Rect, Response),
    ) {
        egui::ScrollArea::both().id_salt(name).auto_shrink(false).show_viewport(
            ui,
            |ui, viewport| {
                let body_size = vec2(self.widths.iter().sum(), self.rows as f32 * self.row_height);
                let (whole, _) = ui.allocate_exact_size(self.corner + body_size, Sense::hover());
                let sight = viewport.translate(whole.min.to_vec2());
                let corner = Rect::from_min_size(sight.min, self.corner);
                let body = Rect::from_min_max(corner.max, sight.max);
                let mut lefts = vec![whole.left() + self.corner.x];
                for (column, width) in self.widths.iter().enumerate() {
                    lefts.push(lefts[column] + width);
                }
                let rect_of = |Position { row, column }| {
                    let top = whole.top() + self.corner.y + row as f32 * self.row_height;
                    Rect::from_min_max(
                        pos2(lefts[column], top),
                        pos2(lefts[column + 1], top + self.row_height),
                    )
                };
                if let Some(position) = self.reveal
                    && position.column < self.widths.len()
                {
                    let cell = rect_of(position);
                    ui.scroll_to_rect(Rect::from_min_max(cell.min - self.corner, cell.max), None);
                }

                let first_row = (viewport.top().max(0.0) / self.row_height) as usize;
                let rows = first_row
                    ..self.rows.min(first_row + (body.height() / self.row_height) as usize + 2);
                let clip = ui.clip_rect();
                let mut show_part = |part, rect: Rect, within: Rect| {
                    let visible = rect.intersect(within).intersect(clip);
                    if visible.is_positive() {
                        ui.set_clip_rect(visible);
                        let response = ui.interact(
                            visible,
                            ui.make_persistent_id(part),
                            Sense::CLICK | Sense::DRAG,
                        );
                        draw(ui, part, rect, response);
                    }
                };
                show_part(MatrixPart::Corner, corner, corner);
                for column in 0..self.widths.len() {
                    let head =
                        Rect::from_x_y_ranges(lefts[column]..=lefts[column + 1], corner.y_range());
                    show_part(MatrixPart::ColumnHead(column), head, body.with_min_y(corner.top()));
                }
                for row in rows {
                    let top = whole.top() + self.corner.y + row as f32 * self.row_height;
                    let head = Rect::from_x_y_ranges(corner.x_range(), top..=top + self.row_height);
                    show_part(MatrixPart::RowHead(row), head, body.with_min_x(corner.left()));
                    for column in 0..self.widths.len() {
                        let position = Position { row, column };
                        show_part(MatrixPart::Cell(position), rect_of(position), body);
                    }
                }
                ui.set_clip_rect(clip);
            },
        );
    }
}

/// Gives a painted part the name and the value that a screen reader says.
pub(crate) fn describe(response: &Response, name: impl Fn() -> String, value: &str) {
    response.widget_info(|| egui::WidgetInfo {
        current_text_value: Some(value.into()),
        ..egui::WidgetInfo::labeled(egui::Role::Cell, true, name())
    });
}
