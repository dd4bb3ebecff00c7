//! `rulestack.ini`: our own settings that travel with a mod.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ini::{EscapePolicy, Ini, LineSeparator, ParseOption, WriteOption};

use super::{Error, Result, Workspace, disk};
use crate::check::Silenced;
use crate::game::LayerId;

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

fn parse(path: &Path) -> Result<Ini> {
    let bytes = disk::read(path)?.unwrap_or_default();
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let literally = ParseOption { enabled_quote: false, enabled_escape: false, ..ParseOption::default() };
    let ini = Ini::load_from_str_opt(&text, literally)
        .map_err(|error| Error(format!("Cannot read {}: line {error}. Correct or delete it.", path.display())))?;
    match ini.get_from(Some(GENERAL), "Version").and_then(|version| version.parse::<u32>().ok()) {
        Some(version) if version > FORMAT_VERSION => {
            Err(Error(format!("{} is from a newer Rulestack (format {version}). Update Rulestack.", path.display())))
        }
        _ => Ok(ini),
    }
}

impl ModSettings {
    pub const FILE_NAME: &str = "rulestack.ini";

    /// The game takes every `RULE*.INI` in a searched folder for a rules file, so ours has a folder of its own. One
    /// that was written by hand in the mod's folder is followed too.
    pub fn path(root: &Path) -> PathBuf {
        disk::child(root, Self::FILE_NAME).unwrap_or_else(|| root.join(".rulestack").join(Self::FILE_NAME))
    }

    pub(super) fn load(root: &Path) -> Result<ModSettings> {
        let ini = parse(&Self::path(root))?;
        let get =
            |section, key: &str| ini.get_from(Some(section), key).filter(|text| !text.is_empty()).map(String::from);
        let silenced = ini
            .section_all(Some(SILENCE))
            .flat_map(|section| section.iter())
            .map(|(code, id)| (code.into(), id.into()));
        Ok(ModSettings {
            base_game: get(GENERAL, "BaseGame"),
            rules_file: get(GENERAL, "RulesFile"),
            layers: LayerId::all()
                .filter(|id| !id.is_map())
                .filter_map(|id| Some((id, get(LAYERS, id.config_key())?)))
                .collect(),
            silenced: Silenced(silenced.collect()),
        })
    }

    /// Keys that this version does not know stay.
    fn to_bytes(&self, mut ini: Ini) -> Result<Vec<u8>> {
        let general = [
            ("Version", Some(FORMAT_VERSION.to_string())),
            ("BaseGame", self.base_game.clone()),
            ("RulesFile", self.rules_file.clone()),
        ];
        let layers = LayerId::all()
            .filter(|id| !id.is_map())
            .map(|id| (LAYERS, (id.config_key(), self.layers.get(&id).cloned())));
        for (section, (key, text)) in general.into_iter().map(|entry| (GENERAL, entry)).chain(layers) {
            match text {
                Some(text) if text.contains(['\r', '\n']) => {
                    return Err(Error(format!("{text:?} has a line break, which rulestack.ini cannot hold.")));
                }
                Some(text) => ini.set_to(Some(section), key.into(), text),
                None => drop(ini.delete_from(Some(section), key)),
            }
        }
        while ini.delete(Some(SILENCE)).is_some() {}
        for (code, id) in &self.silenced.0 {
            ini.with_section(Some(SILENCE)).add(code, id);
        }
        let mut bytes = Vec::new();
        let options = WriteOption {
            escape_policy: EscapePolicy::Nothing,
            line_separator: LineSeparator::CRLF,
            ..WriteOption::default()
        };
        ini.write_to_opt(&mut bytes, options).map_err(|error| Error(error.to_string()))?;
        Ok(bytes)
    }
}

impl Workspace {
    /// Changes `rulestack.ini` at once. Which files make up the game cannot change under unsaved edits.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut ModSettings)) -> Result<()> {
        let (path, _lock) = (ModSettings::path(self.root()), self.store.lock(self.root())?);
        let old = ModSettings::load(self.root())?;
        let mut new = old.clone();
        change(&mut new);
        if (ModSettings { silenced: old.silenced.clone(), ..new.clone() }) != old {
            if self.is_dirty() {
                return Err(Error("Save or undo your edits before you change which files make up the game.".into()));
            }
            self.history = Default::default();
            self.options.rules_file = None;
        }
        self.store.write_files(&[(path.clone(), new.to_bytes(parse(&path)?)?)])?;
        self.reload().map(drop)
    }

    /// A path as `rulestack.ini` keeps it.
    pub fn relative_path(&self, path: &Path) -> Result<String> {
        let path = dunce::canonicalize(self.root().join(path)).map_err(|error| disk::read_error(path, &error))?;
        Ok(pathdiff::diff_paths(&path, self.root())
            .unwrap_or(path)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"))
    }
}
