//! The menus, the scenario that drives every view, and Save.

use eframe::egui::{self, Align, Button, Layout, Margin, Panel, RichText, Ui, vec2};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::bars::chrome;
use crate::gui::command::{Menu, UiCommand};
use crate::gui::context::{Cx, Departure, Request};
use crate::gui::controls::{self, command_button, command_icon};
use crate::gui::theme::{GAP, WIDE};
use crate::gui::widgets::{self, LobbyControl, with_icon};
use crate::model::game::ScenarioChoice;

const SEARCH_WIDTH: f32 = 170.0;
/// With less, the search is an icon.
const ROOM_FOR_SEARCH: f32 = 190.0;

/// Draws the bar.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>) {
    Panel::top("top").frame(chrome(ui, Margin::symmetric(GAP as i8, 6))).show(ui, |ui| {
        let ordinary_style = ui.style().clone();
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = GAP;
            for menu in Menu::iter() {
                ui.menu_button(menu.to_string(), |ui| menu_items(ui, cx, menu));
            }
            command_icon(ui, cx, UiCommand::Back, Icon::ArrowLeft);
            command_icon(ui, cx, UiCommand::Forward, Icon::ArrowRight);

            ui.set_style(ordinary_style);
            ui.add_space(WIDE);
            mode_switch(ui, cx);
            firestorm_switch(ui, cx);
            map_picker(ui, cx);
            lobby_button(ui, cx);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                history_buttons(ui, cx);
                search_button(ui, cx);
            });
        });
    });
}

fn menu_items(ui: &mut Ui, cx: &Cx<'_>, menu: Menu) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (position, group) in menu.groups().into_iter().enumerate() {
        if position > 0 {
            ui.separator();
        }
        for &command in &group {
            controls::menu_item(ui, cx, command);
        }
        if group.contains(&UiCommand::Open) {
            ui.menu_button("Recent games", |ui| {
                if let Some(game) = widgets::recent_games(ui, &cx.settings.recent) {
                    cx.send(Request::Leave(Departure::Open(game)));
                }
            });
        }
    }
}

fn mode_switch(ui: &mut Ui, cx: &Cx<'_>) {
    if let Some(mode) = widgets::mode_switch(ui, cx.analysis.scenario.mode) {
        cx.send(Request::Choose(ScenarioChoice { mode: Some(mode), ..cx.workspace.choice() }));
    }
}

fn firestorm_switch(ui: &mut Ui, cx: &Cx<'_>) {
    let is_enabled = controls::is_enabled(cx, UiCommand::SwitchFirestorm);
    let why_not = if cx.game().has_firestorm() {
        "In a campaign the map decides."
    } else {
        "The game has no expansion rules file."
    };
    let mut is_on = cx.analysis.scenario.firestorm;
    let checkbox = egui::Checkbox::new(&mut is_on, "Firestorm");
    let response = widgets::outlined(ui, |ui| ui.add_enabled(is_enabled, checkbox));
    if response.on_disabled_hover_text(why_not).changed() {
        cx.send_command(UiCommand::SwitchFirestorm);
    }
}

fn map_picker(ui: &mut Ui, cx: &Cx<'_>) {
    let open = cx.game().map_layer().map(|map| &*map.path);
    if let Some(map) = widgets::map_picker(ui, "Map", open, cx.game(), cx.index) {
        cx.send(Request::OpenMap(map));
    }
}

fn lobby_button(ui: &mut Ui, cx: &Cx<'_>) {
    let game = cx.game();
    let control = LobbyControl {
        name: "Lobby",
        game,
        choice: &game.lobby_choice,
        mode: cx.analysis.scenario.mode,
        map: game.map_layer(),
    };
    if let Some(choice) = control.show(ui) {
        cx.send(Request::ChooseLobby(choice));
    }
}

fn history_buttons(ui: &mut Ui, cx: &Cx<'_>) {
    let unsaved_files = if cx.is_dirty { cx.workspace.unsaved().count() } else { 0 };
    let save = if unsaved_files > 0 {
        widgets::primary(ui, format!("Save ({unsaved_files})"))
    } else {
        Button::new("Save")
    };
    command_button(ui, cx, UiCommand::Save, save);
    ui.spacing_mut().item_spacing.x = 0.0;
    command_icon(ui, cx, UiCommand::ShowUnsaved, Icon::FileDiff);
    command_icon(ui, cx, UiCommand::Redo, Icon::Redo2);
    command_icon(ui, cx, UiCommand::Undo, Icon::Undo2);
}

fn search_button(ui: &mut Ui, cx: &Cx<'_>) {
    if ui.available_width() < ROOM_FOR_SEARCH {
        command_icon(ui, cx, UiCommand::Search, Icon::Search);
        return;
    }
    ui.add_space(GAP);
    let button = Button::new(RichText::new(with_icon(Icon::Search, "Search")).weak())
        .shortcut_text(UiCommand::Search.shortcut_text(ui.ctx()))
        .min_size(vec2(SEARCH_WIDTH, 0.0));
    command_button(ui, cx, UiCommand::Search, button);
}
