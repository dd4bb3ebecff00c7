//! What the CnCNet client's lobby offers, and which files a choice among that merges into the map.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::{Layer, LayerId, LobbyFault, LobbyFileSet, MergedFiles, Mode, Place};
use crate::engine::Difficulty;
use crate::format::ini::{trim, value};

/// The game mode of a map that names none.
pub(super) const DEFAULT_MODE: &str = "Default";

/// What a leak comes to in an install that the client starts.
pub const NO_LEAKS_WITH_CLIENT: &str = "The client starts the engine anew for each game, so only \
    those who play without it meet a leak.";

/// Why the client merges a file.
#[derive(Clone, Debug, PartialEq)]
pub enum LobbyRole {
    /// A mission is played on this difficulty.
    Difficulty(Difficulty),
    /// The list of maps names it for a map.
    MapExtra,
    /// The game mode of this name is played.
    GameMode(String),
    /// It goes into every game outside the campaign.
    Always,
    /// The game is online or on a LAN.
    Online,
    /// An option has a certain value.
    Option {
        /// A position in [`Lobby::options`].
        option: usize,
        /// A position in its items.
        item: usize,
        /// The only game mode in which that brings the file, if not in all.
        game_mode: Option<String>,
    },
}

/// A file that the client can merge. Its position in [`Lobby::files`] is its layer's number.
#[derive(Clone, Debug, PartialEq)]
pub struct LobbyFile {
    /// Where it is, or would be.
    pub path: Arc<Path>,
    /// What players know it by.
    pub label: String,
    /// The first reason for which it is merged.
    pub role: LobbyRole,
    /// The line that names it, unless the client looks for it by itself.
    pub named_at: Option<Place>,
}

/// One of the values of an option.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionItem {
    /// `on`, `off`, or a drop-down's own.
    pub label: String,
    /// The number of the file that it merges.
    pub file: Option<u8>,
    /// The further files that this one includes, each with its game mode.
    pub(super) includes: Vec<(String, u8)>,
}

/// A check box or a drop-down that merges a file.
#[derive(Clone, Debug, PartialEq)]
pub struct LobbyOption {
    /// The name of the control's section.
    pub id: String,
    /// What players see.
    pub label: String,
    /// Its tooltip.
    pub help: Option<String>,
    /// The games whose window has it.
    pub mode: Mode,
    /// A check box has the items `off` and `on`, in that order.
    pub is_check_box: bool,
    /// At least one.
    pub items: Vec<OptionItem>,
    /// The position of the item that the lobby starts with.
    pub default: usize,
}

impl LobbyOption {
    /// The position of the item with a label, in any letter case.
    pub fn item_called(&self, label: &str) -> Option<usize> {
        self.items.iter().position(|item| item.label.eq_ignore_ascii_case(label))
    }

    /// The item that a line of a `ForcedOptions` section means.
    fn forced_item(&self, text: &str) -> Option<usize> {
        let position = if self.is_check_box {
            usize::from(value::boolean(text)?)
        } else {
            usize::try_from(value::integer(text)?).ok()?
        };
        if position < self.items.len() { Some(position) } else { None }
    }
}

/// The values that a game mode or a map gives to options, by their IDs.
pub(super) type ForcedOptions = BTreeMap<String, String>;

/// One of the lobby's game modes.
#[derive(Clone, Debug, PartialEq)]
pub struct GameMode {
    /// What maps and files know it by.
    pub name: String,
    /// What players see.
    pub label: String,
    pub(super) file: Option<u8>,
    pub(super) forced: ForcedOptions,
}

/// A map in the lobby's list.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ListedMap {
    /// The end of its path in lower case, from a slash on and without the extension.
    pub path_end: String,
    pub game_modes: Vec<String>,
    pub extra_file: Option<u8>,
    pub forced: ForcedOptions,
}

/// All that the client can merge into a map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lobby {
    /// In the order of merging.
    pub files: Vec<LobbyFile>,
    /// In the lobby's order.
    pub game_modes: Vec<GameMode>,
    /// The check boxes, then the drop-downs.
    pub options: Vec<LobbyOption>,
    /// What is wrong with the files that say all this.
    pub faults: Vec<LobbyFault>,
    /// The IDs of the controls that merge no file.
    pub(super) other_controls: Vec<String>,
    pub(super) maps: Vec<ListedMap>,
    /// The game modes that each other name stands for.
    pub(super) aliases: BTreeMap<String, String>,
}

/// What the user has chosen. Whatever it leaves open, or a lobby lacks, is at the lobby's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LobbyChoice {
    /// The engine is started without the client.
    pub is_off: bool,
    /// By name.
    pub game_mode: Option<String>,
    /// The label of an item, by its option's ID.
    pub options: BTreeMap<String, String>,
    /// Online or on a LAN, rather than a skirmish.
    pub is_online: bool,
    /// Of a mission.
    pub difficulty: Option<Difficulty>,
}

impl LobbyChoice {
    /// The difficulty that missions are played on.
    pub fn mission_difficulty(&self) -> Difficulty {
        self.difficulty.unwrap_or(Difficulty::Normal)
    }

    /// Gives an option the item at a position.
    pub fn set(&mut self, option: &LobbyOption, item: usize) {
        self.options.insert(option.id.clone(), option.items[item].label.clone());
    }
}

impl Lobby {
    /// What is known of a layer, if it is one of the lobby's.
    pub fn file(&self, layer: LayerId) -> Option<&LobbyFile> {
        let LayerId::Lobby(number) = layer else { return None };
        self.files.get(usize::from(number))
    }

    /// Every file, with its layer.
    pub fn layers(&self) -> impl Iterator<Item = (LayerId, &LobbyFile)> {
        (0..=u8::MAX).map(LayerId::Lobby).zip(&self.files)
    }

    /// The layer that a file is.
    pub fn layer_at(&self, path: &Path) -> Option<LayerId> {
        let (layer, _) = self.layers().find(|(_, file)| *file.path == *path)?;
        Some(layer)
    }

    /// The mode of the games into which a file is merged.
    pub fn mode_of(&self, file: &LobbyFile) -> Mode {
        match file.role {
            LobbyRole::Difficulty(_) => Mode::Campaign,
            LobbyRole::Option { option, .. } => self.options[option].mode,
            LobbyRole::MapExtra
            | LobbyRole::GameMode(_)
            | LobbyRole::Always
            | LobbyRole::Online => Mode::Skirmish,
        }
    }

    /// The game modes that a list of names stands for.
    pub(super) fn without_aliases<'a>(&'a self, names: &'a str) -> Vec<&'a str> {
        let mut modes = Vec::new();
        for name in value::items(names).map(trim) {
            match self.aliases.get(name) {
                Some(meant) => modes.extend(value::items(meant).map(trim)),
                None => modes.push(name),
            }
        }
        modes
    }

    fn listed(&self, map: Option<&Layer>) -> Option<&ListedMap> {
        let path = map?.path.with_extension("");
        let path = path.to_string_lossy().replace('\\', "/").to_lowercase();
        self.maps.iter().find(|listed| path.ends_with(&listed.path_end))
    }

    /// The game mode of a name or a label, in any letter case.
    pub fn game_mode_called(&self, name: &str) -> Option<&GameMode> {
        let by_name = self.game_modes.iter().find(|mode| mode.name.eq_ignore_ascii_case(name));
        by_name
            .or_else(|| self.game_modes.iter().find(|mode| mode.label.eq_ignore_ascii_case(name)))
    }

    /// The chosen one, else the map's first, else `Default`, else the lobby's first.
    pub fn game_mode(&self, choice: &LobbyChoice, map: Option<&Layer>) -> Option<&GameMode> {
        let mut names: Vec<&str> = choice.game_mode.as_deref().into_iter().collect();
        if let Some(listed) = self.listed(map) {
            names.extend(listed.game_modes.iter().map(String::as_str));
        } else if let Some(map) = map {
            for own in ["GameModes", "GameMode"].map(|key| map.document.value("Basic", key)) {
                names.extend(self.without_aliases(own.unwrap_or_default()));
            }
        }
        names.push(DEFAULT_MODE);
        names.into_iter().find_map(|name| self.game_mode_called(name)).or(self.game_modes.first())
    }

    /// The item that the map, or else the game mode, leaves an option no choice but to have.
    pub fn forced_item(
        &self,
        option: &LobbyOption,
        choice: &LobbyChoice,
        map: Option<&Layer>,
    ) -> Option<usize> {
        if option.mode != Mode::Skirmish {
            return None;
        }
        let by_map = self.listed(map).and_then(|listed| listed.forced.get(&option.id));
        let text = by_map.or_else(|| self.game_mode(choice, map)?.forced.get(&option.id))?;
        option.forced_item(text)
    }

    /// The position of the item that an option has.
    pub fn item(&self, option: &LobbyOption, choice: &LobbyChoice, map: Option<&Layer>) -> usize {
        let chosen = choice.options.get(&option.id).and_then(|label| option.item_called(label));
        self.forced_item(option, choice, map).or(chosen).unwrap_or(option.default)
    }

    /// A choice in a word or two: "Default +2" has two options that are not at their defaults.
    pub fn summary(&self, choice: &LobbyChoice, mode: Mode, map: Option<&Layer>) -> String {
        if choice.is_off {
            return "No client".into();
        }
        let name = match mode {
            Mode::Campaign => choice.mission_difficulty().to_string(),
            Mode::Skirmish => {
                self.game_mode(choice, map).map_or(DEFAULT_MODE, |played| &played.label).into()
            }
        };
        let options = self.options.iter().filter(|option| option.mode == mode);
        match options.filter(|option| self.item(option, choice, map) != option.default).count() {
            0 => name,
            changed => format!("{name} +{changed}"),
        }
    }

    /// The files that a choice merges into a map.
    pub fn merged(&self, choice: &LobbyChoice, map: Option<&Layer>) -> MergedFiles {
        if choice.is_off {
            return MergedFiles::NONE;
        }
        MergedFiles {
            in_campaign: self.merged_in(Mode::Campaign, choice, map),
            in_skirmish: self.merged_in(Mode::Skirmish, choice, map),
        }
    }

    fn merged_in(&self, mode: Mode, choice: &LobbyChoice, map: Option<&Layer>) -> LobbyFileSet {
        let mut numbers = Vec::new();
        for (number, file) in (0..=u8::MAX).zip(&self.files) {
            let is_merged = match file.role {
                LobbyRole::Difficulty(own) => own == choice.mission_difficulty(),
                LobbyRole::Always => true,
                LobbyRole::Online => choice.is_online,
                LobbyRole::MapExtra | LobbyRole::GameMode(_) | LobbyRole::Option { .. } => false,
            };
            if is_merged && self.mode_of(file) == mode {
                numbers.push(number);
            }
        }
        let mut game_mode = None;
        if mode == Mode::Skirmish {
            game_mode = self.game_mode(choice, map);
            numbers.extend(self.listed(map).and_then(|listed| listed.extra_file));
            numbers.extend(game_mode.and_then(|played| played.file));
        }
        for option in self.options.iter().filter(|option| option.mode == mode) {
            let item = &option.items[self.item(option, choice, map)];
            numbers.extend(item.file);
            for (name, number) in &item.includes {
                if game_mode.is_some_and(|played| played.name == *name) {
                    numbers.push(*number);
                }
            }
        }
        numbers.into_iter().collect()
    }

    /// Changes as little of a choice as it takes to have a file merged.
    pub fn choose_file(&self, choice: &mut LobbyChoice, file: &LobbyFile) {
        choice.is_off = false;
        match &file.role {
            LobbyRole::Difficulty(difficulty) => choice.difficulty = Some(*difficulty),
            LobbyRole::GameMode(name) => choice.game_mode = Some(name.clone()),
            LobbyRole::Online => choice.is_online = true,
            LobbyRole::MapExtra | LobbyRole::Always => {}
            LobbyRole::Option { option, item, game_mode } => {
                choice.set(&self.options[*option], *item);
                if game_mode.is_some() {
                    choice.game_mode.clone_from(game_mode);
                }
            }
        }
    }

    /// Chooses a game mode by the user's word for it. The error lists those that exist.
    pub fn choose_game_mode(&self, choice: &mut LobbyChoice, name: &str) -> Result<(), String> {
        let Some(mode) = self.game_mode_called(name) else {
            let known = list(self.game_modes.iter().map(|mode| &mode.name));
            return Err(format!("The lobby has no game mode {name}. It has: {known}."));
        };
        choice.game_mode = Some(mode.name.clone());
        Ok(())
    }

    /// Sets an option by its ID or label. The error lists what exists.
    pub fn choose_option(
        &self,
        choice: &mut LobbyChoice,
        name: &str,
        label: &str,
    ) -> Result<(), String> {
        let by_id = self.options.iter().find(|option| option.id.eq_ignore_ascii_case(name));
        let by_label = self.options.iter().find(|option| option.label.eq_ignore_ascii_case(name));
        let Some(option) = by_id.or(by_label) else {
            let known = list(self.options.iter().map(|option| &option.id));
            if self.other_controls.iter().any(|id| id.eq_ignore_ascii_case(name)) {
                return Err(format!("The option {name} merges no file. Those that do: {known}."));
            }
            return Err(format!("The lobby has no option {name}. It has: {known}."));
        };
        let Some(item) = option.item_called(label) else {
            let known = list(option.items.iter().map(|item| &item.label));
            return Err(format!("{} has no value {label}. It has: {known}.", option.id));
        };
        choice.set(option, item);
        Ok(())
    }
}

fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: Vec<&str> = names.map(String::as_str).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
