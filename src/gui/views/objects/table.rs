//! The objects of one kind as a sortable table. Its columns are in `insight::listing`.

use std::sync::Arc;

use eframe::egui::{self, Popup, PopupCloseBehavior, RichText, Sense, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use super::listing::{Listing, ListingForm};
use super::{bulk, filters};
use crate::engine::AiKind;
use crate::gui::context::Cx;
use crate::gui::theme::{Colors, GAP, ROW};
use crate::gui::widgets::{self, ColumnWidth};
use crate::insight::listing::{Column, Sorting, TextLength};
use crate::model::ai::Handle;
use crate::model::analysis::AiName;

/// Below this, the table scrolls sideways rather than squeeze its wide columns.
const LEAST_WIDE_COLUMN: f32 = 160.0;
const ARROW_WIDTH: f32 = 22.0;
const CHARACTER_WIDTH: f32 = 7.0;

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, kind: AiKind, listing: &mut Listing) {
    let reveal = listing.steer(ui, cx, kind);
    let mut columns = listing.columns.take().unwrap_or_else(|| Column::usual(kind));
    widgets::toolbar(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            let to_list = widgets::button(ui, Icon::PanelLeft, "List");
            if to_list.accessible_name("Show as a list").clicked() {
                listing.form = ListingForm::List;
            }
            listing.filter_box(ui, cx, 160.0);
            columns_menu(ui, kind, &mut columns);
            bulk::show(ui, cx, kind, listing);
        });
        ui.horizontal_wrapped(|ui| filters::show(ui, cx, &mut listing.filter));
    });
    widgets::page(ui, |ui| {
        let width = ui.available_width().max(least_width(&columns));
        egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.set_width(width);
            rows(ui, cx, kind, listing, &columns, reveal);
        });
    });
    listing.columns = Some(columns);
}

fn rows(
    ui: &mut Ui,
    cx: &Cx<'_>,
    kind: AiKind,
    listing: &mut Listing,
    columns: &[Column],
    reveal: Option<usize>,
) {
    let rows = listing.rows(cx, kind);
    let never_sent = listing.never_sent(cx, kind);
    let widths = columns.iter().copied().map(column_width);
    let mut table = widgets::table(ui, (kind, columns), widths).sense(Sense::CLICK);
    if let Some(row) = reveal {
        table = table.scroll_to_row(row, None);
    }
    let headed = table.header(ROW, |mut header| {
        for &column in columns {
            header.col(|ui| heading(ui, column, &mut listing.sorting));
        }
    });
    headed.body(|body| {
        body.rows(ROW, rows.len(), |mut row| {
            let position = row.index();
            let handle = rows[position];
            row.set_selected(listing.is_selected(cx, &AiName::of(cx.ai(), handle)));
            for &column in columns {
                let (_, response) = row.col(|ui| cell(ui, cx, handle, column, &never_sent));
                response.widget_info(|| {
                    let label = format!("{} of {}", column.heading(), cx.ai().head(handle).name);
                    egui::WidgetInfo::labeled(egui::Role::Cell, true, label)
                });
            }
            listing.respond(cx, &row.response(), &rows, position);
            if row.response().double_clicked() {
                listing.form = ListingForm::List;
            }
        });
    });
}

fn cell(
    ui: &mut Ui,
    cx: &Cx<'_>,
    handle: Handle,
    column: Column,
    never_sent: &FxHashSet<Arc<str>>,
) {
    if column == Column::Name && never_sent.contains(&cx.ai().head(handle).id) {
        widgets::icon(ui, Icon::Ban, Colors::of(ui).weak)
            .on_hover_text("Never sent in this scenario");
    }
    if column == Column::Name
        && let Some(severity) = cx.problems.mark_of_object(&AiName::of(cx.ai(), handle))
    {
        widgets::severity_mark(ui, severity);
    }
    let text = if column == Column::Name {
        cx.ai().label(handle)
    } else {
        column.cell(cx.ai(), handle).to_string()
    };
    widgets::clipped(ui, text);
}

/// A narrow column is as wide as its heading with a sorting arrow, or as the names that it holds.
fn column_width(column: Column) -> ColumnWidth {
    let TextLength::Characters(fewest_characters) = column.length() else {
        return ColumnWidth::Shared;
    };
    let characters = column.heading().len().max(fewest_characters);
    ColumnWidth::Fixed(ARROW_WIDTH + CHARACTER_WIDTH * characters as f32)
}

fn least_width(columns: &[Column]) -> f32 {
    let mut total = 0.0;
    for &column in columns {
        total += match column_width(column) {
            ColumnWidth::Fixed(width) => width + GAP,
            ColumnWidth::Shared => LEAST_WIDE_COLUMN,
        };
    }
    total
}

/// Clicks go from ascending to descending, and then back to the engine's order.
fn heading(ui: &mut Ui, column: Column, sorting: &mut Option<Sorting>) {
    let ascending = Some(Sorting { column, is_descending: false });
    let descending = Some(Sorting { column, is_descending: true });
    let (arrow, next) = if *sorting == ascending {
        (Icon::ArrowUp.into(), descending)
    } else if *sorting == descending {
        (Icon::ArrowDown.into(), None)
    } else {
        (' ', ascending)
    };
    ui.spacing_mut().button_padding.x = 0.0;
    let text = RichText::new(format!("{} {arrow}", column.heading())).weak();
    let response = ui.add(egui::Button::new(text).frame(false));
    if response.accessible_name(format!("Sort by {}", column.heading())).clicked() {
        *sorting = next;
    }
}

fn columns_menu(ui: &mut Ui, kind: AiKind, shown: &mut Vec<Column>) {
    let button = widgets::button(ui, Icon::Columns3, "Columns");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for column in Column::available(kind) {
                if column != Column::Name {
                    column_switch(ui, column, shown);
                }
            }
        });
    });
}

fn column_switch(ui: &mut Ui, column: Column, shown: &mut Vec<Column>) {
    let heading = column.heading();
    match widgets::check(ui, &format!("Show {heading}"), &heading, shown.contains(&column)) {
        Some(true) => shown.push(column),
        Some(false) => shown.retain(|&other| other != column),
        None => {}
    }
}
