//! What the rail switches between, and the list of problems below it.
//!
//! No view uses another: a link goes through the context.

mod balance;
mod export;
mod files;
mod layers;
mod map_triggers;
mod maps;
mod objects;
mod overview;
mod picture;
mod preview;
mod problems;
mod sheet;

use eframe::egui::Ui;

use super::context::Cx;
use super::controls;
use super::navigation::View;
use crate::gui::command::UiCommand;

/// What each view remembers between frames.
#[derive(Default)]
pub(super) struct Views {
    overview: overview::OverviewView,
    layers: layers::LayersView,
    sheet: sheet::SheetView,
    objects: objects::ObjectsView,
    preview: preview::PreviewView,
    balance: balance::BalanceView,
    maps: maps::MapsView,
    map_triggers: map_triggers::MapTriggersView,
    export: export::ExportView,
    problems: problems::ProblemsPanel,
}

impl Views {
    /// Draws the view on show.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        match cx.here.view {
            View::Overview => self.overview.show(ui, cx),
            View::Layers => self.layers.show(ui, cx),
            View::Sheet => self.sheet.show(ui, cx),
            View::Objects(kind) => self.objects.show(ui, cx, kind),
            View::Preview => self.preview.show(ui, cx),
            View::Balance => self.balance.show(ui, cx),
            View::Maps => self.maps.show(ui, cx),
            View::Picture => picture::show(ui, cx),
            View::MapTriggers => self.map_triggers.show(ui, cx),
            View::Files => files::show(ui, cx),
            View::Export => self.export.show(ui, cx),
        }
    }

    /// Draws the list of problems, if it is open.
    pub(super) fn show_problems(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if cx.settings.shows_problems {
            controls::bottom_panel(ui, cx, "problems", 250.0, |ui| self.problems.show(ui, cx));
        }
    }

    /// Gives that list the keyboard when it is next drawn.
    pub(super) fn enter_problems(&mut self) {
        self.problems.wants_focus = true;
    }

    /// Makes that list cover the whole mod, and filters it.
    pub(super) fn show_mod_problems(&mut self, filter: String) {
        self.problems.show_whole_mod(filter);
    }

    /// Carries out the context's command if it is about objects. Filters and tabs see to theirs
    /// as they are drawn.
    pub(super) fn run_command(&mut self, cx: &Cx<'_>) {
        if let Some(command) = cx.command
            && controls::is_enabled(cx, command)
        {
            match cx.here.view {
                View::Sheet if command == UiCommand::Paste => return,
                View::Layers => layers::run_command(cx, command),
                View::Picture => picture::run_command(cx, command),
                View::MapTriggers => self.map_triggers.run_command(cx, command),
                _ => {}
            }
            self.objects.run_command(cx, command);
        }
    }
}
