//! `rulestack.ini`: our own settings that travel with a mod.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ini::{Ini, ParseOption};

use super::{Error, Result, Workspace, disk};
use crate::format::ini::{Document, Draft, utf_16_text};
use crate::insight::check::Silenced;
use crate::model::game::LayerId;

const FORMAT_VERSION: u32 = 1;
const GENERAL: &str = "Rulestack";
const LAYERS: &str = "Layers";
const SILENCE: &str = "Silence";

/// Paths are relative to the mod's folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModSettings {
    pub base_game: Option<String>,
    pub rules_file: Option<String>,
    pub layers: BTreeMap<LayerId, String>,
    pub silenced: Silenced,
}

fn read(path: &Path) -> Result<Document> {
    let bytes = disk::read(path)?.unwrap_or_default();
    Ok(Document::parse(utf_16_text(&bytes).map_or(bytes, String::into_bytes)))
}

fn parse(path: &Path, document: &Document) -> Result<Ini> {
    let literally =
        ParseOption { enabled_quote: false, enabled_escape: false, ..ParseOption::default() };
    let ini = Ini::load_from_str_opt(document.text().trim_start_matches('\u{feff}'), literally)
        .map_err(|error| {
            Error(format!("Cannot read {}: line {error}. Correct or delete it.", path.display()))
        })?;
    match ini.get_from(Some(GENERAL), "Version").and_then(|version| version.parse::<u32>().ok()) {
        Some(version) if version > FORMAT_VERSION => Err(Error(format!(
            "{} is from a newer Rulestack (format {version}). Update Rulestack.",
            path.display()
        ))),
        _ => Ok(ini),
    }
}

impl ModSettings {
    pub const FILE_NAME: &str = "rulestack.ini";

    /// The game takes every `RULE*.INI` in a searched folder for a rules file, so ours has a folder of its own. One
    /// that was written by hand in the mod's folder is followed too.
    pub fn path(root: &Path) -> PathBuf {
        disk::child(root, Self::FILE_NAME)
            .unwrap_or_else(|| root.join(".rulestack").join(Self::FILE_NAME))
    }

    pub(super) fn load(root: &Path) -> Result<ModSettings> {
        let path = Self::path(root);
        Ok(ModSettings::of(&parse(&path, &read(&path)?)?))
    }

    fn of(ini: &Ini) -> ModSettings {
        let get = |section, key: &str| {
            ini.get_from(Some(section), key).filter(|text| !text.is_empty()).map(String::from)
        };
        let silenced = ini
            .section_all(Some(SILENCE))
            .flat_map(|section| section.iter())
            .map(|(code, id)| (code.into(), id.into()));
        ModSettings {
            base_game: get(GENERAL, "BaseGame"),
            rules_file: get(GENERAL, "RulesFile"),
            layers: LayerId::global()
                .filter_map(|id| Some((id, get(LAYERS, id.spec().config_key?)?)))
                .collect(),
            silenced: Silenced(silenced.collect()),
        }
    }

    /// Each section and key that says which files make up the game, with its value.
    fn files(&self) -> Vec<(&'static str, &'static str, Option<&String>)> {
        let general = [
            (GENERAL, "BaseGame", self.base_game.as_ref()),
            (GENERAL, "RulesFile", self.rules_file.as_ref()),
        ];
        let layers = LayerId::global()
            .filter_map(|id| Some((LAYERS, id.spec().config_key?, self.layers.get(&id))));
        general.into_iter().chain(layers).collect()
    }

    /// Only the lines that differ from `old` change, so comments and keys that this version does not know stay.
    fn written_over(&self, old: &ModSettings, text: Document) -> Document {
        let document = Arc::new(text);
        let mut draft = Draft::new(document.clone());
        draft.set(GENERAL, "Version", &FORMAT_VERSION.to_string());
        for ((section, key, value), _) in
            self.files().into_iter().zip(old.files()).filter(|(new, old)| new != old)
        {
            draft.remove(section, key);
            if let Some(value) = value {
                draft.append(section, key, value);
            }
        }
        for entry in document
            .written_section(SILENCE)
            .into_iter()
            .flat_map(|section| section.written_entries())
        {
            let pair = (entry.key.into(), entry.value.into());
            if old.silenced.0.contains(&pair) && !self.silenced.0.contains(&pair) {
                draft.remove_line(entry.line);
            }
        }
        for (code, id) in self.silenced.0.difference(&old.silenced.0) {
            draft.append(SILENCE, code, id);
        }
        draft.finish()
    }
}

impl Workspace {
    /// Changes `rulestack.ini` at once. Which files make up the game cannot change under unsaved edits.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut ModSettings)) -> Result<()> {
        let path = ModSettings::path(self.root());
        let _lock = self.store.lock(self.root())?;
        let text = read(&path)?;
        let old = ModSettings::of(&parse(&path, &text)?);
        let mut new = old.clone();
        change(&mut new);
        let changes_files = old.files() != new.files();
        if changes_files && self.is_dirty() {
            return Err(Error(
                "Save or undo your edits before you change which files make up the game.".into(),
            ));
        }
        let edited = new.written_over(&old, text);
        if ModSettings::of(&parse(&path, &edited)?) != new {
            return Err(Error(format!(
                "{} cannot hold that setting as it is written. Edit it by hand.",
                path.display()
            )));
        }
        self.store.write_files(&[(path, edited.bytes().into())])?;
        if changes_files {
            (self.history, self.options.rules_file) = Default::default();
        }
        self.reload().map(drop)
    }

    /// A path as `rulestack.ini` keeps it.
    pub fn relative_path(&self, path: &Path) -> Result<String> {
        let path = dunce::canonicalize(self.root().join(path))
            .map_err(|error| disk::read_error(path, &error))?;
        Ok(pathdiff::diff_paths(&path, self.root())
            .unwrap_or(path)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"))
    }
}
