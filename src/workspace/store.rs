//! The user's data folder: settings, locks, earlier versions and unsaved edits. Nothing of this goes near a game.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use super::{Error, Result, TextEditor, disk};

const SETTINGS_VERSION: u32 = 1;
const RECENT_GAMES: usize = 10;

#[derive(Clone, Debug)]
pub struct Store {
    pub root: PathBuf,
}

const LOCK: &str = "saving.lock";

/// Held while a game's files are written. The system lets go of it when the process ends.
pub struct Lock(#[expect(dead_code, reason = "held only to be dropped")] File);

/// File contents within JSON.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Bytes(pub Vec<u8>);

impl From<Bytes> for String {
    fn from(bytes: Bytes) -> String {
        BASE64_STANDARD.encode(bytes.0)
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
                .map(PathBuf::from)
                .or_else(usual)
                .unwrap_or_else(|| std::env::temp_dir().join("rulestack")),
        }
    }

    /// The entry of one of our folders that stands for a path.
    pub(super) fn place(&self, folder: &str, path: &Path) -> PathBuf {
        let hash: String = Sha1::digest(path.to_string_lossy().as_bytes())
            .iter()
            .take(8)
            .map(|byte| format!("{byte:02x}"))
            .collect();
        self.root.join(folder).join(hash)
    }

    /// Waits for any other save, since games can share files, and finishes one to this game that was cut off.
    pub(super) fn lock(&self, game: &Path) -> Result<Lock> {
        let path = self.root.join(LOCK);
        let file = open_lock_file(&path)?;
        file.lock().map_err(|error| disk::write_error(&path, &error))?;
        let unfinished = |error| {
            Error(format!("An earlier save was cut off, and has to be finished first. {error}"))
        };
        self.finish_save(game).map(|()| Lock(file)).map_err(unfinished)
    }

    pub(super) fn try_lock(&self) -> Option<Lock> {
        open_lock_file(&self.root.join(LOCK)).ok().filter(|file| file.try_lock().is_ok()).map(Lock)
    }

    pub(super) fn write_json(
        &self,
        path: &Path,
        version: u32,
        content: &impl Serialize,
    ) -> Result<()> {
        let json = serde_json::to_vec_pretty(&Versioned { version, content })
            .map_err(|error| Error(format!("Cannot write {}: {error}.", path.display())))?;
        disk::write(path, &json)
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
