//! The controls that choose a scenario: its mode, its map and the lobby's options.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, Popup, PopupCloseBehavior, ScrollArea, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::buttons::{segments, toggle};
use super::fields::{check, checkbox};
use super::picker::{Choice, Picker, dropdown_button};
use super::text::{note, subheading, with_icon};
use crate::engine::Difficulty;
use crate::model::game::{
    Game, IndexedFile, Layer, Lobby, LobbyChoice, LobbyOption, ModIndex, Mode, file_name,
};

const NO_MAP: &str = "No map";
const BUTTON_WIDTH: f32 = 160.0;
const MAP_WIDTH: f32 = 220.0;
/// In letters. Maps often differ only in the end of their names, so the middle is left out.
const LONGEST_MAP_LABEL: usize = 25;
const LOBBY_WIDTH: f32 = 420.0;
/// What the bars above and below leave of the window's height.
const BESIDE_LOBBY: f32 = 170.0;
const FORCED: &str = "The map or the game mode leaves players no choice.";

/// Gives the other mode if that was clicked.
pub(crate) fn mode_switch(ui: &mut Ui, mode: Mode) -> Option<Mode> {
    segments(ui, &mode, [(Mode::Campaign, "Campaign"), (Mode::Skirmish, "Skirmish")])
}

fn map_choices(game: &Game, index: Option<&ModIndex>) -> Vec<Choice<Option<PathBuf>>> {
    let mut choices = vec![Choice::new(None, NO_MAP).detail("The global files alone")];
    let Some(index) = index else { return choices };
    for map in index.map_facts() {
        let file = file_name(&map.path);
        let name = map.name(game).map_or_else(|| file.clone(), String::from);
        let choice = Choice::new(Some(map.path.to_path_buf()), name);
        let folder = file_name(map.path.parent().unwrap_or(&map.path));
        choices.push(choice.note(map.mode.to_string()).detail(format!("{folder}/{file}")));
    }
    choices
}

/// The file's name, with its folder if another map has the same.
fn map_label(path: &Path, index: Option<&ModIndex>) -> String {
    let is_namesake = |other: &IndexedFile| {
        **other.path() != *path && other.path().file_name() == path.file_name()
    };
    let mut label = file_name(path);
    if index.is_some_and(|index| index.maps().any(is_namesake)) {
        label = format!("{}/{label}", file_name(path.parent().unwrap_or(path)));
    }
    let letters: Vec<char> = label.chars().collect();
    if letters.len() <= LONGEST_MAP_LABEL {
        return label;
    }
    let half = LONGEST_MAP_LABEL / 2;
    letters[..half].iter().chain(&['…']).chain(&letters[letters.len() - half..]).collect()
}

/// A dropdown over the mod's maps, and none.
pub(crate) fn map_picker(
    ui: &mut Ui,
    name: &str,
    chosen: Option<&Path>,
    game: &Game,
    index: Option<&ModIndex>,
) -> Option<Option<PathBuf>> {
    let text = chosen.map_or_else(|| NO_MAP.into(), |path| map_label(path, index));
    let width = if chosen.is_some() { MAP_WIDTH } else { BUTTON_WIDTH };
    Picker::new(name, with_icon(Icon::Map, &text))
        .width(width)
        .show(ui, || map_choices(game, index))
}

/// A button that opens the lobby's game modes and options. A game without a lobby has none.
pub(crate) struct LobbyControl<'a> {
    /// Identifies it, and is what a screen reader says.
    pub name: &'a str,
    /// Whose lobby it is.
    pub game: &'a Game,
    /// What is chosen now.
    pub choice: &'a LobbyChoice,
    /// Missions and matches have different options.
    pub mode: Mode,
    /// It can force options.
    pub map: Option<&'a Layer>,
}

impl LobbyControl<'_> {
    /// Gives the new choice, if the user has changed anything.
    pub(crate) fn show(&self, ui: &mut Ui) -> Option<LobbyChoice> {
        let lobby = self.game.lobby.as_ref()?;
        let id = ui.make_persistent_id(("lobby", self.name));
        let text = with_icon(Icon::Users, &lobby.summary(self.choice, self.mode, self.map));
        let button = dropdown_button(ui, id, self.name, text.into(), BUTTON_WIDTH);
        let popup = Popup::from_toggle_button_response(&button)
            .id(id)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let mut choice = self.choice.clone();
        popup.show(|ui| {
            ui.set_width(LOBBY_WIDTH);
            let height = ui.ctx().content_rect().height() - BESIDE_LOBBY;
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            area.auto_shrink([false, true]).show(ui, |ui| self.contents(ui, lobby, &mut choice));
        });
        if choice == *self.choice { None } else { Some(choice) }
    }

    fn contents(&self, ui: &mut Ui, lobby: &Lobby, choice: &mut LobbyChoice) {
        let text = "Started by the CnCNet client";
        if let Some(is_on) = check(ui, text, text, !choice.is_off) {
            choice.is_off = !is_on;
        }
        if choice.is_off {
            note(ui, "The engine alone reads none of the lobby's files.");
            return;
        }
        match self.mode {
            Mode::Campaign => {
                subheading(ui, "Difficulty");
                let levels = Difficulty::iter().map(|level| (level, level.to_string()));
                if let Some(level) = segments(ui, &choice.mission_difficulty(), levels) {
                    choice.difficulty = Some(level);
                }
            }
            Mode::Skirmish => {
                checkbox(ui, &mut choice.is_online, "Online or on a LAN");
                self.game_modes(ui, lobby, choice);
            }
        }
        let mut options = lobby.options.iter().filter(|option| option.mode == self.mode).peekable();
        if options.peek().is_some() {
            subheading(ui, "Options that change the rules");
        }
        for option in options {
            let is_free = lobby.forced_item(option, choice, self.map).is_none();
            let row = ui.add_enabled_ui(is_free, |ui| self.option(ui, lobby, option, choice));
            row.response.on_disabled_hover_text(FORCED);
        }
        ui.separator();
        let is_changed = *choice != LobbyChoice::default();
        if ui.add_enabled(is_changed, Button::new("Back to the lobby's defaults")).clicked() {
            *choice = LobbyChoice::default();
        }
    }

    fn game_modes(&self, ui: &mut Ui, lobby: &Lobby, choice: &mut LobbyChoice) {
        let Some(played) = lobby.game_mode(choice, self.map) else { return };
        subheading(ui, "Game mode");
        ui.horizontal_wrapped(|ui| {
            for mode in &lobby.game_modes {
                if toggle(ui, &mut (mode == played), &mode.label).clicked() {
                    choice.game_mode = Some(mode.name.clone());
                }
            }
        });
    }

    fn option(&self, ui: &mut Ui, lobby: &Lobby, option: &LobbyOption, choice: &mut LobbyChoice) {
        let current = lobby.item(option, choice, self.map);
        let mut picked = None;
        if option.is_check_box {
            let mut is_on = current != 0;
            let mut response = checkbox(ui, &mut is_on, &option.label);
            if let Some(help) = &option.help {
                response = response.on_hover_text(help);
            }
            if response.changed() {
                picked = Some(usize::from(is_on));
            }
        } else {
            ui.horizontal_wrapped(|ui| {
                ui.label(&option.label);
                for (position, item) in option.items.iter().enumerate() {
                    if toggle(ui, &mut (position == current), &item.label).clicked() {
                        picked = Some(position);
                    }
                }
            });
        }
        if let Some(position) = picked {
            choice.set(option, position);
        }
    }
}
