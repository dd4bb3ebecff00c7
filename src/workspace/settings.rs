//! The user's own settings, which hold for every game. The fields' names are stored.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Result, Store, TextEditor, json};

const FORMAT_VERSION: u32 = 1;
const RECENT_GAMES: usize = 10;

/// The window's colours.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// Light or dark, as the desktop is.
    #[default]
    System,
    /// Dark text on light.
    Light,
    /// Light text on dark.
    Dark,
}

/// What the window remembers from one start to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The games that were opened, the latest first.
    pub recent: Vec<PathBuf>,
    /// The colours that the user has chosen.
    pub theme: Theme,
    /// Width, then height.
    pub window_size: Option<[f32; 2]>,
    /// Whether the window fills the screen.
    pub is_maximized: bool,
    /// The scale of all that is drawn, where 1 is the usual size.
    pub zoom: Option<f32>,
    /// By the names of the panels.
    pub panel_sizes: BTreeMap<String, f32>,
    /// Whether the list of problems is open.
    pub shows_problems: bool,
    /// What opens a file as text.
    pub text_editor: TextEditor,
    /// By the game's folder: the name of the file that changes for multiplayer alone go to.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub multiplayer_files: BTreeMap<String, String>,
}

impl Settings {
    /// Puts a game at the top of the recent ones.
    pub fn remember(&mut self, game: &Path) {
        self.recent.retain(|known| known != game);
        self.recent.insert(0, game.into());
        self.recent.truncate(RECENT_GAMES);
    }
}

impl Store {
    fn settings_path(&self) -> PathBuf {
        self.root.join("settings.json")
    }

    /// The stored settings, or the defaults if there are none yet.
    pub fn settings(&self) -> Result<Settings> {
        let stored = json::read(&self.settings_path(), FORMAT_VERSION)?;
        Ok(stored.unwrap_or_default())
    }

    /// Settings that cannot be read are not overwritten.
    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        if self.settings()? == *settings {
            return Ok(());
        }
        json::write(&self.settings_path(), FORMAT_VERSION, settings)
    }
}
