//! The open map's triggers, its variables, and the ways to win and to lose.

mod endings;
mod list;
mod page;
mod steps;
mod variables;

use eframe::egui::{Button, Ui};
use lucide_icons::Icon;
use strum::{Display, EnumIter};

use crate::edit::map_triggers_as_ini_text;
use crate::engine::ObjectKind;
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::{controls, dialogs, widgets};
use crate::model::analysis::ObjectName;
use crate::model::wording::plural;

#[derive(Clone, Copy, Default, PartialEq, Display, EnumIter)]
enum MapTriggersTab {
    #[default]
    Triggers,
    Variables,
    #[strum(to_string = "Winning and losing")]
    Endings,
}

/// The Map triggers view.
#[derive(Default)]
pub(super) struct MapTriggersView {
    tab: MapTriggersTab,
    list: list::TriggerList,
    page: page::TriggerPage,
    variables: variables::VariablesPage,
    endings: endings::EndingsPage,
}

impl MapTriggersView {
    /// Draws the tabs and the page of the chosen one.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if cx.game().map().is_none() {
            controls::no_map(ui, cx, "Open a map to see its triggers.");
            return;
        }
        if cx.navigation.has_arrived {
            self.tab = MapTriggersTab::Triggers;
        }
        widgets::toolbar(ui, |ui| {
            let tabs = |ui: &mut Ui| controls::view_tabs(ui, cx, &mut self.tab);
            widgets::spread(ui, tabs, |ui| {
                controls::command_button(
                    ui,
                    cx,
                    UiCommand::NewReinforcement,
                    Button::new("New reinforcement"),
                );
            });
        });
        match self.tab {
            MapTriggersTab::Triggers => self.triggers(ui, cx),
            MapTriggersTab::Variables => {
                widgets::scrolling_page(ui, "variables", |ui| self.variables.show(ui, cx));
            }
            MapTriggersTab::Endings => {
                widgets::scrolling_page(ui, "endings", |ui| self.endings.show(ui, cx));
            }
        }
    }

    fn triggers(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        controls::side_panel(ui, cx, "map triggers", 280.0, |ui| self.list.show(ui, cx));
        match cx.here.map_trigger.as_ref().and_then(|id| cx.ai().logic().find(id)) {
            Some(trigger) => self.page.show(ui, cx, trigger),
            None => widgets::page(ui, |ui| {
                let text = "\"New reinforcement\" makes a trigger with its team in one go.";
                widgets::empty_state(ui, Icon::Workflow, text);
            }),
        }
    }

    /// Carries out a command, if it is about the selected triggers.
    pub(super) fn run_command(&mut self, cx: &Cx<'_>, command: UiCommand) {
        if self.tab != MapTriggersTab::Triggers && command != UiCommand::New {
            return;
        }
        let ids = self.list.selection(cx);
        let name_of = |id| ObjectName { kind: ObjectKind::MapTrigger, id };
        match command {
            UiCommand::New => cx.change(|editor| editor.new_map_trigger()),
            UiCommand::SelectAll => self.list.select_all(cx),
            UiCommand::Duplicate => cx.change(move |editor| editor.duplicate_map_triggers(&ids)),
            UiCommand::Delete => {
                cx.open(dialogs::Delete::new(cx, ids.into_iter().map(name_of).collect()));
            }
            UiCommand::ChangeId => {
                if let Some(id) = cx.here.map_trigger.clone() {
                    cx.open(dialogs::ChangeId::new(name_of(id)));
                }
            }
            UiCommand::DelayActions => {
                if let Some(trigger) = controls::shown_trigger(cx) {
                    cx.open(dialogs::DelayActions::new(cx.ai(), trigger));
                }
            }
            UiCommand::Copy => {
                cx.workers.ctx.copy_text(map_triggers_as_ini_text(cx.ai(), &ids));
                let status = format!("Copied {} as INI text", plural(ids.len(), "map trigger"));
                cx.run(move |_| Ok(Some(status)));
            }
            _ => {}
        }
    }
}
