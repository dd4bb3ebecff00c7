//! The list of map triggers, with its filters and its selection.

use std::sync::Arc;

use eframe::egui::{self, Modifiers, Popup, PopupCloseBehavior, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use crate::gui::cache::{Memo, Revision};
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::theme::{Colors, DOUBLE_ROW};
use crate::gui::widgets::{self, Choice, ListRow, RowIcon};
use crate::insight::mission::{TriggerFilter, houses_in_play};
use crate::model::ai::TriggerId;
use crate::model::analysis::Target;

const FILTER: &str = "Name, ID or any word";

#[derive(Default)]
pub(super) struct TriggerList {
    filter: TriggerFilter,
    rows: Memo<(Revision, TriggerFilter), Arc<[TriggerId]>>,
    /// The IDs of a selection of several. It counts only while it includes the trigger on show.
    marked: FxHashSet<Arc<str>>,
}

fn shown_row(cx: &Cx<'_>, rows: &[TriggerId]) -> Option<usize> {
    let shown = cx.ai().logic().find(cx.here.map_trigger.as_ref()?)?;
    rows.iter().position(|&id| id == shown)
}

/// What can be done with the trigger on show.
pub(super) fn trigger_menu(ui: &mut Ui, cx: &Cx<'_>) {
    for command in [UiCommand::Duplicate, UiCommand::ChangeId, UiCommand::Copy, UiCommand::Delete] {
        controls::menu_item(ui, cx, command);
    }
}

impl TriggerList {
    fn rows(&mut self, cx: &Cx<'_>) -> Arc<[TriggerId]> {
        self.rows
            .get((cx.revision, self.filter.clone()), || self.filter.rows(cx.ai()).into())
            .clone()
    }

    fn is_marked(&self, cx: &Cx<'_>, id: &str) -> bool {
        self.marked.contains(id)
            && cx.here.map_trigger.as_ref().is_some_and(|shown| self.marked.contains(shown))
    }

    /// What a command acts on: the marked rows that pass the filter, or else the trigger on show.
    pub(super) fn selection(&mut self, cx: &Cx<'_>) -> Vec<Arc<str>> {
        let mut ids: Vec<Arc<str>> =
            self.rows(cx).iter().map(|&id| cx.ai().logic()[id].id.clone()).collect();
        ids.retain(|id| self.is_marked(cx, id));
        if ids.is_empty() {
            ids.extend(cx.here.map_trigger.clone());
        }
        ids
    }

    pub(super) fn select_all(&mut self, cx: &Cx<'_>) {
        let rows = self.rows(cx);
        self.marked = rows.iter().map(|&id| cx.ai().logic()[id].id.clone()).collect();
        if let Some(&first) = rows.first() {
            cx.select(Target::map_trigger(cx.ai(), first));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let before = self.filter.clone();
        self.filters(ui, cx);
        let exists =
            cx.here.map_trigger.as_ref().is_some_and(|id| cx.ai().logic().find(id).is_some());
        if cx.navigation.has_arrived && exists && shown_row(cx, &self.rows(cx)).is_none() {
            self.filter = TriggerFilter::default();
        }
        let rows = self.rows(cx);
        let current = shown_row(cx, &rows);
        let mut reveal = if cx.navigation.has_arrived || before != self.filter {
            current.or(Some(0))
        } else {
            None
        };
        let is_filtering = widgets::has_filter_focus(ui, FILTER);
        let mut step = if cx.are_keys_free || is_filtering {
            widgets::arrow_step(ui, current, rows.len())
        } else {
            None
        };
        if !exists || (is_filtering && ui.input(|input| input.key_pressed(egui::Key::Enter))) {
            step = current.or(Some(0));
        }
        if let Some(&id) = step.and_then(|row| rows.get(row)) {
            self.marked.clear();
            cx.select(Target::map_trigger(cx.ai(), id));
            reveal = step;
        }
        widgets::virtual_list(ui, "map triggers", DOUBLE_ROW, rows.len(), reveal, |ui, row| {
            self.row(ui, cx, &rows, row);
        });
    }

    fn filters(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let ai = cx.ai();
        ui.horizontal(|ui| {
            let width = ui.available_width() - 70.0;
            widgets::filter_box(ui, FILTER, &mut self.filter.text, width, cx.filter_focus());
            controls::command_icon(ui, cx, UiCommand::New, Icon::Plus);
        });
        ui.horizontal_wrapped(|ui| {
            let houses = || {
                houses_in_play(ai)
                    .into_iter()
                    .map(|house| Choice::new(house.clone(), ai.house_text(&house)))
                    .collect()
            };
            widgets::filter_picker(
                ui,
                "Any owner",
                &mut self.filter.owner,
                |house| ai.house_text(house),
                houses,
            );
            widgets::toggle(ui, &mut self.filter.never_fires, "Never fires");
            widgets::toggle(ui, &mut self.filter.starts_disabled, "Disabled at first");
            widgets::toggle(ui, &mut self.filter.raises_team, "Raises a team");
        });
    }

    fn row(&mut self, ui: &mut Ui, cx: &Cx<'_>, rows: &[TriggerId], row: usize) {
        let ai = cx.ai();
        let trigger = &ai.logic()[rows[row]];
        let is_dead = ai.logic().blocker(rows[row]).is_some();
        let is_selected =
            cx.here.map_trigger.as_ref() == Some(&trigger.id) || self.is_marked(cx, &trigger.id);
        let list_row = ListRow {
            title: &trigger.name,
            detail: Some(&ai.map_trigger_sentence(trigger)),
            severity: cx.problems.mark_of_map_trigger(&trigger.id),
            icon: if is_dead {
                Some(RowIcon { icon: Icon::Ban, color: Colors::of(ui).weak })
            } else {
                None
            },
            is_dimmed: is_dead,
            is_selected,
            ..ListRow::default()
        };
        let response = list_row.show(ui);
        if response.clicked() || (response.secondary_clicked() && !is_selected) {
            self.click(cx, rows, row, ui.input(|input| input.modifiers));
        }
        Popup::context_menu(&response)
            .close_behavior(PopupCloseBehavior::CloseOnClick)
            .show(|ui| trigger_menu(ui, cx));
    }

    fn click(&mut self, cx: &Cx<'_>, rows: &[TriggerId], clicked: usize, modifiers: Modifiers) {
        let id_at = |row: usize| cx.ai().logic()[rows[row]].id.clone();
        if !widgets::extend_selection(
            &mut self.marked,
            shown_row(cx, rows),
            clicked,
            modifiers,
            id_at,
        ) {
            cx.go(Target::map_trigger(cx.ai(), rows[clicked]));
        }
    }
}
