//! Tables that draw only their visible rows.
//!
//! A table's columns are an enum, so that the compiler asks for a new column's head and cell.

use eframe::egui::{self, Align, Layout, Ui};
use egui_extras::TableBuilder;

use super::text::aside;
use crate::gui::theme::{GAP, ROW, TIGHT};

const LEAST_SHARED_WIDTH: f32 = 60.0;

/// How much room a column takes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ColumnWidth {
    /// This many points.
    Fixed(f32),
    /// An equal part of what the fixed columns leave.
    Shared,
}

impl ColumnWidth {
    fn or(self, share: f32) -> f32 {
        match self {
            ColumnWidth::Fixed(width) => width,
            ColumnWidth::Shared => share,
        }
    }
}

/// The heading and the width of a column.
pub(crate) struct ColumnHead<'a> {
    heading: &'a str,
    width: ColumnWidth,
}

impl<'a> ColumnHead<'a> {
    /// A column of [`ColumnWidth::Fixed`].
    pub(crate) fn fixed(heading: &'a str, width: f32) -> ColumnHead<'a> {
        ColumnHead { heading, width: ColumnWidth::Fixed(width) }
    }

    /// A column of [`ColumnWidth::Shared`].
    pub(crate) fn shared(heading: &'a str) -> ColumnHead<'a> {
        ColumnHead { heading, width: ColumnWidth::Shared }
    }
}

/// A table that fills the room. Its header and its rows are left to the caller.
pub(crate) fn table(
    ui: &mut Ui,
    name: impl egui::AsIdSalt,
    widths: impl IntoIterator<Item = ColumnWidth>,
) -> TableBuilder<'_> {
    let widths: Vec<ColumnWidth> = widths.into_iter().collect();
    let taken: f32 = widths.iter().map(|width| width.or(0.0) + GAP).sum();
    let spare = ui.available_width() - taken - GAP;
    let sharing = widths.iter().filter(|&&width| width == ColumnWidth::Shared).count();
    let share = (spare / sharing.max(1) as f32).max(LEAST_SHARED_WIDTH);

    ui.spacing_mut().item_spacing.y = 0.0;
    let mut builder = TableBuilder::new(ui)
        .id_salt(name)
        .auto_shrink([false, true])
        .min_scrolled_height(0.0)
        .animate_scrolling(false)
        .cell_margin(egui::Margin::symmetric(TIGHT as i8, 0))
        .cell_layout(Layout::left_to_right(Align::Center));
    for width in widths {
        builder = builder.column(egui_extras::Column::exact(width.or(share)).clip(true));
    }
    builder
}

/// A table with plain headings and rows of one height. `cell` draws one column of one row.
pub(crate) fn simple_table<'a, C: Copy, R>(
    ui: &mut Ui,
    name: &str,
    columns: impl IntoIterator<Item = C>,
    head_of: impl Fn(C) -> ColumnHead<'a>,
    rows: &[R],
    cell: impl FnMut(&mut Ui, &R, C),
) {
    tall_table(ui, name, ROW, columns, head_of, rows, cell);
}

/// A [`simple_table`] whose rows have any height.
pub(crate) fn tall_table<'a, C: Copy, R>(
    ui: &mut Ui,
    name: &str,
    row_height: f32,
    columns: impl IntoIterator<Item = C>,
    head_of: impl Fn(C) -> ColumnHead<'a>,
    rows: &[R],
    mut cell: impl FnMut(&mut Ui, &R, C),
) {
    let columns: Vec<C> = columns.into_iter().collect();
    ui.push_id(name, |ui| {
        let widths = columns.iter().map(|&column| head_of(column).width);
        let headed = table(ui, name, widths).header(ROW, |mut header| {
            for &column in &columns {
                header.col(|ui| aside(ui, head_of(column).heading));
            }
        });
        headed.body(|body| {
            body.rows(row_height, rows.len(), |mut cells| {
                let row = &rows[cells.index()];
                for &column in &columns {
                    cells.col(|ui| cell(ui, row, column));
                }
            });
        });
    });
}
