//! The user's data folder: settings, locks, earlier versions and unsaved edits. Nothing of this goes near a game.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use super::{Error, Result, TextEditor, disk, system};
use crate::format::ini::Document;

const SETTINGS_VERSION: u32 = 1;
const RECENT_GAMES: usize = 10;

#[derive(Clone, Debug)]
pub struct Store {
    pub root: PathBuf,
}

const LOCK: &str = "saving.lock";

/// Held while a game's files are written. The system lets go of it when the process ends.
pub(super) struct Lock {
    /// Shared by every Rulestack, whatever its data folder. Some network drives have no locks.
    _game: Option<File>,
    /// For the versions, and for files that several games share.
    _store: File,
}

pub(super) fn path_hash(path: &Path) -> String {
    let digest = Sha1::digest(path.to_string_lossy().as_bytes());
    digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

/// File contents within JSON.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Bytes(pub Vec<u8>);

/// Writes what [`Bytes`] reads, without a second copy of the text.
pub(super) struct TextAsBytes<'a>(pub &'a Document);

impl Serialize for TextAsBytes<'_> {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        serializer
            .collect_str(&base64::display::Base64Display::new(&self.0.peek(), &BASE64_STANDARD))
    }
}

impl TryFrom<String> for Bytes {
    type Error = base64::DecodeError;
    fn try_from(text: String) -> std::result::Result<Bytes, Self::Error> {
        BASE64_STANDARD.decode(text).map(Bytes)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub theme: Theme,
    pub window_size: Option<[f32; 2]>,
    pub is_maximized: bool,
    pub zoom: Option<f32>,
    pub panel_sizes: BTreeMap<String, f32>,
    pub shows_problems: bool,
    pub text_editor: TextEditor,
}

impl Settings {
    pub fn remember(&mut self, game: &Path) {
        self.recent.retain(|known| known != game);
        self.recent.insert(0, game.into());
        self.recent.truncate(RECENT_GAMES);
    }
}

pub(super) fn open_lock_file(path: &Path) -> Result<File> {
    let open = || {
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::options().create(true).append(true).read(true).open(path))
    };
    open().map_err(|error| {
        Error(format!(
            "Cannot use {} for backups: {error}. Set RULESTACK_HOME to a folder that you can write to.",
            path.display()
        ))
    })
}

impl Store {
    /// `RULESTACK_HOME`, or else the system's place for application data.
    pub fn of_user() -> Store {
        let usual = || {
            directories::ProjectDirs::from("", "", "Rulestack")
                .map(|folders| folders.data_local_dir().to_path_buf())
        };
        Store {
            root: std::env::var_os("RULESTACK_HOME")
                .filter(|home| !home.is_empty())
                .map(PathBuf::from)
                .or_else(usual)
                .unwrap_or_else(|| std::env::temp_dir().join("rulestack")),
        }
    }

    /// The entry of one of our folders that stands for a path.
    pub(super) fn place(&self, folder: &str, path: &Path) -> PathBuf {
        self.root.join(folder).join(path_hash(path))
    }

    /// Waits for any other save to this game or with this data folder, and finishes one that was cut off.
    pub(super) fn lock(&self, game: &Path) -> Result<Lock> {
        let game_lock = system::game_lock_file(game).ok().filter(|file| file.lock().is_ok());
        let path = self.root.join(LOCK);
        let store_lock = open_lock_file(&path)?;
        store_lock.lock().map_err(|error| disk::write_error(&path, &error))?;
        self.finish_save(game).map_err(|error| {
            Error(format!("An earlier save was cut off, and has to be finished first. {error}"))
        })?;
        Ok(Lock { _game: game_lock, _store: store_lock })
    }

    pub(super) fn try_lock(&self, game: &Path) -> Option<Lock> {
        let game_lock = system::game_lock_file(game).ok()?;
        if let Err(fs::TryLockError::WouldBlock) = game_lock.try_lock() {
            return None;
        }
        let store_lock = open_lock_file(&self.root.join(LOCK)).ok()?;
        store_lock.try_lock().ok()?;
        Some(Lock { _game: Some(game_lock), _store: store_lock })
    }

    pub(super) fn write_json(
        &self,
        path: &Path,
        version: u32,
        content: &impl Serialize,
    ) -> Result<()> {
        let versioned = Versioned { version, content };
        disk::write_with(path, |file| Ok(serde_json::to_writer_pretty(file, &versioned)?))
    }

    pub(super) fn read_json<T: DeserializeOwned>(
        &self,
        path: &Path,
        newest_version: u32,
    ) -> Result<Option<T>> {
        let Some(bytes) = path
            .exists()
            .then(|| fs::read(path))
            .transpose()
            .map_err(|error| disk::read_error(path, &error))?
        else {
            return Ok(None);
        };
        match serde_json::from_slice::<Versioned<T>>(&bytes) {
            Ok(stored) if stored.version <= newest_version => Ok(Some(stored.content)),
            Ok(_) => Err(Error(format!(
                "{} is from a newer Rulestack. Update Rulestack.",
                path.display()
            ))),
            Err(error) => Err(Error(format!(
                "Cannot read {}: {error}. Correct or delete it.",
                path.display()
            ))),
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        Ok(self.read_json(&self.root.join("settings.json"), SETTINGS_VERSION)?.unwrap_or_default())
    }

    /// Settings that cannot be read are not overwritten.
    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        if self.settings()? == *settings {
            Ok(())
        } else {
            self.write_json(&self.root.join("settings.json"), SETTINGS_VERSION, settings)
        }
    }
}
