//! Setting one key on all the objects that are selected in the table.
//!
//! The value is chosen first and applied by a button, so that the first object's own value can be
//! given to all.

use eframe::egui::Ui;

use super::listing::Listing;
use super::{ai_trigger, team};
use crate::edit::AiTriggerEdit;
use crate::engine::{AiKind, AiTriggerField, TeamKey};
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::fields::TeamKeyText;
use crate::insight::listing::Column;
use crate::model::ai::{AiObject, AiTrigger, Team};
use crate::model::analysis::AiName;
use crate::model::wording::plural;

const CONTROL: f32 = 180.0;

fn settable_columns(kind: AiKind) -> Vec<Choice<Column>> {
    let mut choices = Vec::new();
    for column in Column::available(kind) {
        if matches!(column, Column::Team(_) | Column::AiTrigger(_)) {
            choices.push(Choice::new(column, column.heading()));
        }
    }
    choices
}

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, kind: AiKind, listing: &mut Listing) {
    if ui.button(format!("Select all {}", listing.rows(cx, kind).len())).clicked() {
        listing.select_all(cx, kind);
    }
    if kind.has_slots() {
        return;
    }
    let selection = listing.selection(cx, kind);
    let Some(first) = selection.first().and_then(|name| name.find(cx.ai())) else { return };

    ui.separator();
    ui.label(format!("On {}, set", plural(selection.len(), &format!("selected {}", kind.label()))));
    let text = listing.bulk_column.map_or("a key".into(), Column::heading);
    let picker = Picker::new("Key to set", text).width(150.0);
    if let Some(column) = picker.show(ui, || settable_columns(kind)) {
        listing.bulk_column = Some(column);
    }
    match (listing.bulk_column, cx.ai().object(first)) {
        (Some(Column::Team(key)), AiObject::Team(first)) => {
            set_on_teams(ui, cx, selection, first, key);
        }
        (Some(Column::AiTrigger(field)), AiObject::AiTrigger(first)) => {
            set_on_triggers(ui, cx, selection, first, field);
        }
        _ => {}
    }
}

fn set_on_teams(ui: &mut Ui, cx: &Cx<'_>, teams: Vec<AiName>, first: &Team, key: TeamKey) {
    let id = ui.make_persistent_id(("bulk", Column::Team(key)));
    let stored = ui.data(|data| data.get_temp(id));
    let mut pending = stored.unwrap_or_else(|| TeamKeyText::of(cx.ai(), first, key));
    team::control(ui, cx, key, &pending.clone(), CONTROL, None, |typed| {
        pending = TeamKeyText::read(cx.ai(), key, typed);
        Ok(())
    });
    if ui.add(widgets::primary(ui, "Set on all")).clicked() {
        let text = pending.written.clone();
        let destination = cx.destination();
        cx.change(move |editor| editor.set_team_key(&teams, key, &text, &destination));
    }
    ui.data_mut(|data| data.insert_temp(id, pending));
}

fn set_on_triggers(
    ui: &mut Ui,
    cx: &Cx<'_>,
    triggers: Vec<AiName>,
    first: &AiTrigger,
    field: AiTriggerField,
) {
    let id = ui.make_persistent_id(("bulk", Column::AiTrigger(field)));
    let stored = ui.data(|data| data.get_temp(id));
    let mut pending = stored.unwrap_or_else(|| AiTriggerEdit::current(cx.ai(), first, field));
    if let Some(chosen) = ai_trigger::control(ui, cx, &pending, CONTROL, None) {
        pending = chosen;
    }
    if ui.add(widgets::primary(ui, "Set on all")).clicked() {
        let edits = [pending.clone()];
        let destination = cx.destination();
        cx.change(move |editor| editor.edit_triggers(&triggers, &edits, &destination));
    }
    ui.data_mut(|data| data.insert_temp(id, pending));
}
