//! The objects of one kind as a sortable table, in which many can be edited at once.

use eframe::egui::{self, Popup, PopupCloseBehavior, RichText, Sense, Ui};
use lucide_icons::Icon;

use super::list::Listing;
use super::{ai_trigger, team};
use crate::engine::{AiKind, AiTriggerField, TeamKey};
use crate::gui::context::Cx;
use crate::gui::problems;
use crate::gui::theme::ROW;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::listing::Column;
use crate::model::analysis::AiName;
use crate::model::wording::plural;

pub fn show(ui: &mut Ui, cx: &Cx<'_>, kind: AiKind, listing: &mut Listing) {
    let (ai, reveal) = (cx.ai(), listing.steer(ui, cx, kind));
    let mut columns = listing.columns.take().unwrap_or_else(|| Column::usual(kind));
    widgets::toolbar(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            listing.is_table = !widgets::button(ui, Icon::PanelLeft, "List")
                .accessible_name("Show as a list")
                .clicked();
            listing.filter_box(ui, cx, 160.0);
            choose_columns(ui, kind, &mut columns);
            bulk_edit(ui, cx, kind, listing);
        });
        ui.horizontal_wrapped(|ui| listing.filter_controls(ui, cx));
    });
    let rows = listing.rows(cx, kind);
    let modifiers = ui.input(|input| input.modifiers);
    widgets::page(ui, |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        let widths =
            columns.iter().map(|column| if column.is_wide() { 0.0 } else { narrow_width(*column) });
        let room = ui.available_width();
        let least =
            widths.clone().map(|width| if width == 0.0 { 160.0 } else { width + 8.0 }).sum::<f32>();
        egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.set_width(room.max(least));
            let table = widgets::table(ui, (kind, &columns), widths).sense(Sense::CLICK);
            let table = reveal.into_iter().fold(table, |table, row| table.scroll_to_row(row, None));
            let table = table.header(ROW, |mut header| {
                for &column in &columns {
                    header.col(|ui| heading(ui, column, listing));
                }
            });
            table.body(|body| {
                body.rows(ROW, rows.len(), |mut row| {
                    let (position, handle) = (row.index(), rows[row.index()]);
                    let name = AiName::of(ai, handle);
                    row.set_selected(listing.is_selected(cx, &name));
                    for column in &columns {
                        let (_, cell) = row.col(|ui| {
                            let worst = problems::worst(cx.problems.of_object(&name))
                                .filter(|_| *column == Column::Name);
                            if let Some(severity) = worst {
                                widgets::severity_mark(ui, severity);
                            }
                            widgets::clipped(ui, column.cell(ai, handle).to_string());
                        });
                        let label = || format!("{} of {}", column.heading(), ai.head(handle).name);
                        cell.widget_info(|| {
                            egui::WidgetInfo::labeled(egui::Role::Cell, true, label())
                        });
                    }
                    listing.respond(modifiers, cx, &row.response(), &rows, position);
                    listing.is_table &= !row.response().double_clicked();
                });
            });
        });
    });
    listing.columns = Some(columns);
}

/// As wide as its heading with a sorting arrow, or as the names that it holds.
fn narrow_width(column: Column) -> f32 {
    let least = match column {
        Column::File | Column::Cost => 6,
        Column::Team(TeamKey::House)
        | Column::AiTrigger(AiTriggerField::Side | AiTriggerField::Owner) => 8,
        _ => 0,
    };
    22.0 + 7.0 * column.heading().len().max(least) as f32
}

fn heading(ui: &mut Ui, column: Column, listing: &mut Listing) {
    let direction = listing
        .sort
        .filter(|(sorted, _)| *sorted == column)
        .map(|(_, is_descending)| is_descending);
    let arrow = direction.map_or(' ', |is_descending| {
        if is_descending { Icon::ArrowDown } else { Icon::ArrowUp }.into()
    });
    ui.spacing_mut().button_padding.x = 0.0;
    let button = egui::Button::new(RichText::new(format!("{} {arrow}", column.heading())).weak())
        .frame(false);
    if ui.add(button).accessible_name(format!("Sort by {}", column.heading())).clicked() {
        listing.sort = (direction != Some(true)).then_some((column, direction.is_some()));
    }
}

fn choose_columns(ui: &mut Ui, kind: AiKind, columns: &mut Vec<Column>) {
    Popup::menu(&widgets::button(ui, Icon::Columns3, "Columns"))
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                for column in Column::available(kind).into_iter().skip(1) {
                    match widgets::check(
                        ui,
                        &format!("Show {}", column.heading()),
                        &column.heading(),
                        columns.contains(&column),
                    ) {
                        Some(true) => columns.push(column),
                        Some(false) => columns.retain(|other| *other != column),
                        None => {}
                    }
                }
            });
        });
}

fn bulk_edit(ui: &mut Ui, cx: &Cx<'_>, kind: AiKind, listing: &mut Listing) {
    let rows = listing.rows(cx, kind);
    if ui.button(format!("Select all {}", rows.len())).clicked() {
        listing.select_all(cx, kind);
    }
    let (selection, ai) = (listing.selection(cx, kind), cx.ai());
    let Some(first) =
        selection.first().and_then(|name| name.find(ai)).filter(|_| !kind.has_slots())
    else {
        return;
    };
    ui.separator();
    ui.label(format!("On {}, set", plural(selection.len(), &format!("selected {kind}"))));
    let keys = Column::available(kind)
        .into_iter()
        .filter(|column| matches!(column, Column::Team(_) | Column::AiTrigger(_)));
    let picker =
        Picker::new("Key to set", listing.bulk_column.map_or("a key".into(), Column::heading))
            .width(150.0);
    listing.bulk_column = picker
        .show(ui, || keys.map(|key| Choice::new(key, key.heading())).collect())
        .or(listing.bulk_column);
    let (Some(column), layers) = (listing.bulk_column, cx.edited_layers()) else { return };
    // The value is chosen first and applied by a button, so that the first object's own value can be given to all.
    let id = ui.make_persistent_id(("bulk", column));
    match (column, first.typed(), first.typed()) {
        (Column::Team(key), Some(team), _) => {
            let mut text = ui
                .data(|data| data.get_temp(id))
                .unwrap_or_else(|| team::Value::of(ai, &ai[team], key));
            team::control(ui, cx, key, &text.clone(), 180.0, &mut |typed| {
                text = team::Value::typed(ai, key, typed);
                Ok(())
            });
            if ui.add(widgets::primary(ui, "Set on all")).clicked() {
                let text = text.text.clone();
                cx.change(move |editor| editor.set_team_key(&selection, key, &text, &layers));
            }
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        (Column::AiTrigger(field), _, Some(trigger)) => {
            let mut pending = ui
                .data(|data| data.get_temp(id))
                .unwrap_or_else(|| ai.trigger_value(&ai[trigger], field));
            pending = ai_trigger::control(ui, cx, &pending, 180.0).unwrap_or(pending);
            if ui.add(widgets::primary(ui, "Set on all")).clicked() {
                let edits = [pending.clone()];
                cx.change(move |editor| editor.edit_triggers(&selection, &edits, &layers));
            }
            ui.data_mut(|data| data.insert_temp(id, pending));
        }
        _ => {}
    }
}
