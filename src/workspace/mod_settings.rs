//! `rulestack.ini`: our own settings that travel with a mod.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ini::{Ini, ParseOption};

use super::history::History;
use super::swap::NewFile;
use super::{Error, Result, Workspace, disk};
use crate::engine::Release;
use crate::format::ini::{Document, Draft, utf_16_text};
use crate::insight::check::{Silence, Silenced};
use crate::model::game::LayerId;

const FORMAT_VERSION: u32 = 1;
const OWN_FOLDER: &str = ".rulestack";

const GENERAL: &str = "Rulestack";
const VERSION: &str = "Version";
const BASE_GAME: &str = "BaseGame";
const BASELINE: &str = "Baseline";
const BASELINE_REVISION: &str = "BaselineRevision";
const ENGINE: &str = "Engine";
const CODE_PAGE: &str = "CodePage";
const RULES_FILE: &str = "RulesFile";
const LAYERS: &str = "Layers";
const SILENCE: &str = "Silence";

/// What a mod says of itself. Paths are relative to its folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModSettings {
    /// The folder of the game that the mod is laid over.
    pub base_game: Option<String>,
    /// The name of the release that the mod is for.
    pub engine: Option<String>,
    /// The code page in which its 8-bit lines are meant.
    pub code_page: Option<String>,
    /// The name or path of a file to use as the base rules.
    pub rules_file: Option<String>,
    /// Files that stand for layers, whatever the game would find.
    pub layers: BTreeMap<LayerId, String>,
    /// The problems that are not to be reported.
    pub silenced: Silenced,
    /// The folder of a version whose problems are not to be reported either.
    pub baseline: Option<String>,
    /// Likewise a git revision, which counts if there is no folder.
    pub baseline_revision: Option<String>,
}

/// One of the keys that say which files make up the game.
#[derive(PartialEq)]
struct FileSetting<'a> {
    section: &'static str,
    key: &'static str,
    value: Option<&'a String>,
}

/// A missing file is an empty one. The game does not read it, so UTF-16 does no harm.
fn read(path: &Path) -> Result<Document> {
    let bytes = disk::read(path)?.unwrap_or_default();
    match utf_16_text(&bytes) {
        Some(text) => Ok(Document::parse(text)),
        None => Ok(Document::parse(bytes)),
    }
}

/// Reads it as a plain INI file, in which a key can repeat and a value can have a semicolon.
fn parse_ini(path: &Path, document: &Document) -> Result<Ini> {
    let literally =
        ParseOption { enabled_quote: false, enabled_escape: false, ..ParseOption::default() };
    let text = document.text().trim_start_matches('\u{feff}');
    let ini = Ini::load_from_str_opt(text, literally).map_err(|error| {
        Error(format!("Cannot read {}: line {error}. Correct or delete it.", path.display()))
    })?;
    if let Some(written) = ini.get_from(Some(GENERAL), VERSION)
        && let Ok(version) = written.parse::<u32>()
        && version > FORMAT_VERSION
    {
        return Err(Error(format!(
            "{} is from a newer Rulestack (format {version}). Update Rulestack.",
            path.display()
        )));
    }
    Ok(ini)
}

/// An empty value is none.
fn value_in(ini: &Ini, section: &str, key: &str) -> Option<String> {
    let value = ini.get_from(Some(section), key)?;
    if value.is_empty() { None } else { Some(value.into()) }
}

impl ModSettings {
    pub(super) const FILE_NAME: &str = "rulestack.ini";

    /// The one in the mod's folder if there is one, and otherwise in a hidden folder there.
    pub fn path(root: &Path) -> PathBuf {
        let by_hand = disk::child(root, Self::FILE_NAME);
        by_hand.unwrap_or_else(|| root.join(OWN_FOLDER).join(Self::FILE_NAME))
    }

    /// Whether another file stands for a layer.
    pub fn replaces(&self, layer: LayerId) -> bool {
        self.layers.contains_key(&layer) || (layer == LayerId::Rules && self.rules_file.is_some())
    }

    /// Gives a layer the file that the game would find.
    pub fn restore(&mut self, layer: LayerId) {
        self.layers.remove(&layer);
        if layer == LayerId::Rules {
            self.rules_file = None;
        }
    }

    pub(super) fn load(root: &Path) -> Result<ModSettings> {
        let path = Self::path(root);
        ModSettings::parse(&path, &read(&path)?)
    }

    fn parse(path: &Path, document: &Document) -> Result<ModSettings> {
        let ini = parse_ini(path, document)?;
        let mut layers = BTreeMap::new();
        for id in LayerId::global() {
            if let Some(key) = id.spec().config_key
                && let Some(file) = value_in(&ini, LAYERS, key)
            {
                layers.insert(id, file);
            }
        }
        let mut silenced = BTreeSet::new();
        for section in ini.section_all(Some(SILENCE)) {
            for (code, id) in section {
                silenced.insert(Silence { code: code.into(), id: id.into() });
            }
        }
        Ok(ModSettings {
            base_game: value_in(&ini, GENERAL, BASE_GAME),
            engine: value_in(&ini, GENERAL, ENGINE),
            code_page: value_in(&ini, GENERAL, CODE_PAGE),
            baseline: value_in(&ini, GENERAL, BASELINE),
            baseline_revision: value_in(&ini, GENERAL, BASELINE_REVISION),
            rules_file: value_in(&ini, GENERAL, RULES_FILE),
            layers,
            silenced: Silenced { entries: silenced },
        })
    }

    /// Always the same keys in the same order, whether or not they have values.
    fn file_settings(&self) -> Vec<FileSetting<'_>> {
        let mut settings = vec![
            FileSetting { section: GENERAL, key: BASE_GAME, value: self.base_game.as_ref() },
            FileSetting { section: GENERAL, key: RULES_FILE, value: self.rules_file.as_ref() },
        ];
        for id in LayerId::global() {
            if let Some(key) = id.spec().config_key {
                settings.push(FileSetting { section: LAYERS, key, value: self.layers.get(&id) });
            }
        }
        settings
    }

    /// Only the lines that differ from `old` change, so comments and keys that this version does
    /// not know stay.
    fn written_over(&self, old: &ModSettings, text: Document) -> Document {
        let mut draft = Draft::new(Arc::new(text));
        draft.set(GENERAL, VERSION, &FORMAT_VERSION.to_string());
        for (setting, old_setting) in self.file_settings().into_iter().zip(old.file_settings()) {
            if setting == old_setting {
                continue;
            }
            draft.remove(setting.section, setting.key);
            if let Some(value) = setting.value {
                draft.append(setting.section, setting.key, value);
            }
        }
        for (key, value, old_value) in [
            (ENGINE, &self.engine, &old.engine),
            (CODE_PAGE, &self.code_page, &old.code_page),
            (BASELINE, &self.baseline, &old.baseline),
            (BASELINE_REVISION, &self.baseline_revision, &old.baseline_revision),
        ] {
            if value != old_value {
                draft.remove(GENERAL, key);
                if let Some(value) = value {
                    draft.append(GENERAL, key, value);
                }
            }
        }
        write_silenced(&mut draft, &old.silenced, &self.silenced);
        draft.finish()
    }
}

/// Each line of the section counts, even where several have the same code.
fn write_silenced(draft: &mut Draft, old: &Silenced, new: &Silenced) {
    let document = draft.document().clone();
    if let Some(section) = document.written_section(SILENCE) {
        for entry in section.written_entries() {
            let silence = Silence { code: entry.key.into(), id: entry.value.into() };
            if old.entries.contains(&silence) && !new.entries.contains(&silence) {
                draft.remove_line(entry.line);
            }
        }
    }
    for Silence { code, id } in new.entries.difference(&old.entries) {
        draft.append(SILENCE, code, id);
    }
}

impl Workspace {
    /// Changes `rulestack.ini` at once. Which files make up the game cannot change under unsaved
    /// edits.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut ModSettings)) -> Result<()> {
        let path = ModSettings::path(self.root());
        let _lock = self.store.lock(self.root())?;
        let text = read(&path)?;
        let old = ModSettings::parse(&path, &text)?;
        let mut new = old.clone();
        change(&mut new);

        let changes_files = old.file_settings() != new.file_settings();
        if changes_files && self.is_dirty() {
            return Err(Error(
                "Save or undo your edits before you change which files make up the game.".into(),
            ));
        }
        let edited = new.written_over(&old, text);
        if ModSettings::parse(&path, &edited)? != new {
            return Err(Error(format!(
                "{} cannot hold that setting as it is written. Edit it by hand.",
                path.display()
            )));
        }
        self.store.write_files(&[NewFile { path, bytes: edited.bytes().into() }])?;
        if changes_files {
            // The steps were made to other files, and the options would override the new choice.
            self.history = History::default();
            self.options.rules_file = None;
        }
        self.reload()?;
        Ok(())
    }

    /// Makes a release the mod's own. Unsaved edits stay.
    pub fn choose_release(&mut self, release: Release) -> Result<()> {
        // The options would override the new choice.
        let overriding = self.options.release.take();
        let result = self.change_settings(|settings| settings.engine = Some(release.name().into()));
        if result.is_err() {
            self.options.release = overriding;
        }
        result
    }

    /// A path as `rulestack.ini` keeps it.
    pub fn relative_path(&self, path: &Path) -> Result<String> {
        let real = dunce::canonicalize(self.root().join(path))
            .map_err(|error| disk::read_error(path, &error))?;
        let relative = pathdiff::diff_paths(&real, self.root()).unwrap_or(real);
        Ok(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }
}
