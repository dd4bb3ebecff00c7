//! Finding the lobby's game modes and options in the client's own files.

use std::path::Path;
use std::sync::Arc;

use super::lobby::{DEFAULT_MODE, ForcedOptions, ListedMap};
use super::{
    BASE_SECTION, Base, GameMode, Lobby, LobbyFile, LobbyOption, LobbyRole, Mode, OptionItem, Place,
};
use crate::engine::Difficulty;
use crate::format::ini::{ClientLine, Document, Entry, MergedText, client_lines, trim, value};

const DEFINITIONS: &str = "Resources/ClientDefinitions.ini";
const MAP_CODE: &str = "INI/Map Code";
/// How far a control's `BaseSection` is followed.
const MOST_BASE_SECTIONS: usize = 16;

/// The client's files. Paths are relative to the game's folder, in any letter case.
pub trait ClientFiles {
    /// Where a file is, or would be. `None` if no file can be there.
    fn path(&mut self, relative: &str) -> Option<Arc<Path>>;

    /// A file, after those that it is based on. None at all if it does not exist.
    fn read(&mut self, relative: &str) -> Vec<Base>;
}

/// Something that is wrong with the lobby's own files.
#[derive(Clone, Debug, PartialEq)]
pub enum LobbyFault {
    /// A header without its closing bracket.
    UnclosedHeader(Place),
    /// This file and perhaps others are past the number of layers that a game can have.
    TooManyFiles(Arc<Path>),
}

/// One of the client's files, laid over those that it is based on.
struct Definition {
    files: Vec<Base>,
    document: Document,
    text: MergedText,
}

impl Definition {
    /// A key of a section, or of the section that it is based on.
    fn get<'a>(&'a self, mut section: &'a str, key: &str) -> Option<Entry<'a>> {
        for _ in 0..MOST_BASE_SECTIONS {
            if let Some(entry) = self.document.get(section, key) {
                return Some(entry);
            }
            let base = |key| self.document.value(section, key);
            section = base("$BaseSection").or(base(BASE_SECTION))?;
        }
        None
    }

    fn value<'a>(&'a self, section: &'a str, key: &str) -> Option<&'a str> {
        Some(self.get(section, key)?.value)
    }

    fn flag(&self, section: &str, key: &str) -> Option<bool> {
        value::boolean(self.value(section, key)?)
    }

    fn items<'a>(&'a self, section: &'a str, key: &str) -> Vec<&'a str> {
        value::items(self.value(section, key).unwrap_or_default()).map(trim).collect()
    }

    fn place(&self, section: &str, key: &str) -> Option<Place> {
        let origin = self.text.origin(self.get(section, key)?.line)?;
        let Base { path, document } = self.files[origin.source].clone();
        Some(Place { path, document, line: origin.line, inherited_from: None })
    }

    fn forced_options(&self, owner: &str) -> ForcedOptions {
        let mut forced = ForcedOptions::new();
        for section in self.items(owner, "ForcedOptions") {
            for entry in self.document.entries(section) {
                forced.insert(entry.key.into(), entry.value.into());
            }
        }
        forced
    }

    /// The check boxes and drop-downs that it lists for a game, in its order.
    fn controls(&self) -> Controls<'_> {
        let mut controls = Controls::default();
        for entry in self.document.sections().flat_map(|section| section.entries()) {
            if !entry.key.starts_with("$CC") {
                continue;
            }
            let Some((id, class)) = entry.value.split_once(':') else { continue };
            let list = match trim(class) {
                "GameLobbyCheckBox" | "GameSessionCheckBox" | "CampaignCheckBox" => {
                    &mut controls.check_boxes
                }
                "GameLobbyDropDown" | "GameSessionDropDown" | "CampaignDropDown" => {
                    &mut controls.drop_downs
                }
                _ => continue,
            };
            if !list.contains(&trim(id)) {
                list.push(trim(id));
            }
        }
        controls
    }
}

/// The sections of a window's controls.
#[derive(Default)]
struct Controls<'a> {
    check_boxes: Vec<&'a str>,
    drop_downs: Vec<&'a str>,
}

struct LobbyReader<'a> {
    files: &'a mut dyn ClientFiles,
    lobby: Lobby,
}

impl Lobby {
    /// `None` for a game that is not installed with the client.
    pub fn read(files: &mut dyn ClientFiles) -> Option<Lobby> {
        let mut reader = LobbyReader { files, lobby: Lobby::default() };
        let settings = reader.definition(DEFINITIONS);
        if settings.files.is_empty() {
            return None;
        }
        // The files are added in the order of merging.
        let merges_into_missions =
            settings.flag("Settings", "CopyMissionsToSpawnmapINI").unwrap_or(true);
        if merges_into_missions {
            reader.add_difficulties();
        }
        let maps = settings.value("Settings", "MPMapsPath").unwrap_or("INI/MPMaps.ini");
        let maps = reader.definition(maps);
        reader.add_maps(&maps);
        reader.add_game_modes(&maps);
        reader.add_map_code("GlobalCode.ini", "Every match", LobbyRole::Always);
        reader.add_map_code("MultiplayerGlobalCode.ini", "Online", LobbyRole::Online);
        reader.add_skirmish_options();
        if merges_into_missions {
            let window = reader.definition("Resources/CampaignSelector.ini");
            reader.add_options(&window, &window.controls(), Mode::Campaign);
        }
        Some(reader.lobby)
    }
}

impl LobbyReader<'_> {
    fn definition(&mut self, relative: &str) -> Definition {
        let files = self.files.read(relative);
        for Base { path, document } in &files {
            for (line, read) in client_lines(document) {
                if read == ClientLine::UnclosedHeader {
                    let (path, document) = (path.clone(), document.clone());
                    let place = Place { path, document, line, inherited_from: None };
                    self.lobby.faults.push(LobbyFault::UnclosedHeader(place));
                }
            }
        }
        let (document, text) = MergedText::merge(files.iter().map(|file| &*file.document));
        Definition { files, document, text }
    }

    /// Gives the file's number. A file that is named again keeps its first place and role.
    fn add_file(
        &mut self,
        relative: &str,
        label: &str,
        role: LobbyRole,
        named_at: Option<Place>,
    ) -> Option<u8> {
        let path = self.files.path(relative)?;
        let Lobby { files, faults, .. } = &mut self.lobby;
        let position = files.iter().position(|file| file.path == path).unwrap_or(files.len());
        let Ok(number) = u8::try_from(position) else {
            if !faults.iter().any(|fault| matches!(fault, LobbyFault::TooManyFiles(_))) {
                faults.push(LobbyFault::TooManyFiles(path));
            }
            return None;
        };
        if position == files.len() {
            files.push(LobbyFile { path, label: label.into(), role, named_at });
        }
        Some(number)
    }

    fn add_map_code(&mut self, name: &str, label: &str, role: LobbyRole) -> Option<u8> {
        self.add_file(&format!("{MAP_CODE}/{name}"), label, role, None)
    }

    fn add_difficulties(&mut self) {
        for difficulty in Difficulty::ALL {
            let word = match difficulty {
                Difficulty::Easy => "Easy",
                Difficulty::Normal => "Medium",
                Difficulty::Hard => "Hard",
            };
            let name = format!("Difficulty {word}");
            self.add_map_code(&format!("{name}.ini"), &name, LobbyRole::Difficulty(difficulty));
        }
    }

    fn add_maps(&mut self, list: &Definition) {
        for entry in list.document.entries("GameModeAliases") {
            self.lobby.aliases.insert(entry.key.into(), entry.value.into());
        }
        for entry in list.document.entries("MultiMaps") {
            let section = entry.value;
            let modes = list.value(section, "GameModes").unwrap_or(DEFAULT_MODE);
            let game_modes =
                self.lobby.without_aliases(modes).into_iter().map(String::from).collect();
            let mut extra_file = None;
            if let Some(name) = list.value(section, "ExtraININame") {
                let path = format!("{MAP_CODE}/{name}");
                let named_at = list.place(section, "ExtraININame");
                extra_file = self.add_file(&path, name, LobbyRole::MapExtra, named_at);
            }
            self.lobby.maps.push(ListedMap {
                path_end: format!("/{}", section.replace('\\', "/").to_lowercase()),
                game_modes,
                extra_file,
                forced: list.forced_options(section),
            });
        }
    }

    fn add_game_modes(&mut self, list: &Definition) {
        let mut names: Vec<String> =
            list.document.entries("GameModes").map(|entry| entry.value.into()).collect();
        names.extend(self.lobby.maps.iter().flat_map(|map| map.game_modes.iter().cloned()));
        for name in names {
            if self.lobby.game_modes.iter().any(|known| known.name == name) {
                continue;
            }
            let label = list.value(&name, "UIName").unwrap_or(&name).to_owned();
            let path = match list.value(&name, "MapCodeININame") {
                Some(own) => format!("{MAP_CODE}/{own}"),
                None => format!("{MAP_CODE}/{name}.ini"),
            };
            let named_at = list.place(&name, "MapCodeININame");
            let role = LobbyRole::GameMode(name.clone());
            let file = self.add_file(&path, &format!("{label} mode"), role, named_at);
            let forced = list.forced_options(&name);
            self.lobby.game_modes.push(GameMode { name, label, file, forced });
        }
    }

    fn add_skirmish_options(&mut self) {
        const WINDOW: &str = "SkirmishLobby";
        let window = self.definition("Resources/SkirmishLobby.ini");
        let controls = window.controls();
        if !controls.check_boxes.is_empty() || !controls.drop_downs.is_empty() {
            self.add_options(&window, &controls, Mode::Skirmish);
            return;
        }
        let older = self.definition("Resources/GameOptions.ini");
        let controls = Controls {
            check_boxes: older.items(WINDOW, "CheckBoxes"),
            drop_downs: older.items(WINDOW, "DropDowns"),
        };
        self.add_options(&older, &controls, Mode::Skirmish);
    }

    fn add_options(&mut self, window: &Definition, controls: &Controls<'_>, mode: Mode) {
        for id in &controls.check_boxes {
            let option = self.check_box(window, id, mode);
            self.add_option(option);
        }
        for id in &controls.drop_downs {
            let option = self.drop_down(window, id, mode);
            self.add_option(option);
        }
    }

    fn add_option(&mut self, option: LobbyOption) {
        if option.items.iter().any(|item| item.file.is_some()) {
            self.lobby.options.push(option);
        } else {
            self.lobby.other_controls.push(option.id);
        }
    }

    fn check_box(&mut self, window: &Definition, id: &str, mode: Mode) -> LobbyOption {
        let label = window.value(id, "Text").unwrap_or(id);
        let mut items = vec![plain_item("off"), plain_item("on")];
        if let Some(path) = window.value(id, "CustomIniPath") {
            let is_reversed = window.flag(id, "Reversed").unwrap_or(false);
            let position = usize::from(!is_reversed);
            let file_label = if is_reversed { format!("{label} off") } else { label.into() };
            let named_at = window.place(id, "CustomIniPath");
            self.give_file(&mut items, position, path, &file_label, named_at);
        }
        LobbyOption {
            id: id.into(),
            label: label.into(),
            help: window.value(id, "ToolTip").map(String::from),
            mode,
            is_check_box: true,
            items,
            default: usize::from(window.flag(id, "Checked").unwrap_or(false)),
        }
    }

    fn drop_down(&mut self, window: &Definition, id: &str, mode: Mode) -> LobbyOption {
        let label = window.value(id, "OptionName").unwrap_or(id);
        let paths = window.items(id, "Items");
        let labels = window.items(id, "ItemLabels");
        let write_mode = window.value(id, "DataWriteMode").unwrap_or_default();
        let mut items = Vec::new();
        for (position, path) in paths.iter().enumerate() {
            let item_label = labels.get(position).unwrap_or(path);
            items.push(plain_item(item_label));
            // A word such as `none` is meant to name no file.
            if write_mode.eq_ignore_ascii_case("MapCode") && Path::new(path).extension().is_some() {
                let file_label = format!("{label}: {item_label}");
                self.give_file(&mut items, position, path, &file_label, window.place(id, "Items"));
            }
        }
        let default = window.value(id, "DefaultIndex").and_then(value::integer).unwrap_or(0);
        LobbyOption {
            id: id.into(),
            label: label.into(),
            help: window.value(id, "ToolTip").map(String::from),
            mode,
            is_check_box: false,
            default: usize::try_from(default).ok().filter(|&at| at < items.len()).unwrap_or(0),
            items,
        }
    }

    /// Makes an item of the option that is being read merge a file, and those that it includes.
    fn give_file(
        &mut self,
        items: &mut [OptionItem],
        item: usize,
        path: &str,
        label: &str,
        named_at: Option<Place>,
    ) {
        const INCLUDES: &str = "GameModeIncludes";
        let option = self.lobby.options.len();
        let role = |game_mode| LobbyRole::Option { option, item, game_mode };
        items[item].file = self.add_file(path, label, role(None), named_at);
        if items[item].file.is_none() {
            return;
        }
        for Base { path, document } in self.files.read(path) {
            for Entry { key: mode, value: included, line, .. } in document.entries(INCLUDES) {
                let (path, document) = (path.clone(), document.clone());
                let named_at = Some(Place { path, document, line, inherited_from: None });
                let label = format!("{label} in {mode}");
                let number = self.add_file(included, &label, role(Some(mode.into())), named_at);
                items[item].includes.retain(|(earlier, _)| earlier != mode);
                items[item].includes.extend(number.map(|number| (mode.to_owned(), number)));
            }
        }
    }
}

fn plain_item(label: &str) -> OptionItem {
    OptionItem { label: label.into(), file: None, includes: Vec::new() }
}
