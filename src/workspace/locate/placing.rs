//! Which of its copies supplies each layer, and where an edit to it is saved.

use std::path::{Path, PathBuf};

use super::{
    FileCopy, GameLayout, INI_FOLDER, Location, OpenOptions, Provider, SOURCES_FOLDER, existing,
};
use crate::model::game::{LayerId, NoticeKind, file_name};
use crate::workspace::{Error, Result, disk};

/// What an editor may add to a name when Windows hides extensions.
const EXTRA_EXTENSIONS: [&str; 2] = [".txt", ".ini"];

impl GameLayout {
    /// The file that the options, or else the mod's settings, put in place of the base rules.
    pub(super) fn chosen_rules_file(&mut self, options: &OpenOptions) -> Result<Option<String>> {
        if let Some(wanted) = &options.rules_file {
            if self.has_file(wanted) {
                return Ok(Some(wanted.clone()));
            }
            let Ok(path) = existing(Path::new(wanted)) else {
                return Err(Error(format!(
                    "There is no rules file {wanted}, among the game's files or as a path."
                )));
            };
            return Ok(Some(path.to_string_lossy().into_owned()));
        }
        let Some(wanted) = self.settings.rules_file.clone() else { return Ok(None) };
        if self.has_file(&wanted) {
            return Ok(Some(wanted));
        }
        self.notice_broken_settings(format!("rulestack.ini names {wanted}, which does not exist."));
        Ok(None)
    }

    /// Gives a layer its [`Location`], among the files of this name.
    pub(super) fn place_layer(&mut self, id: LayerId, name: &str, options: &OpenOptions) {
        let mut copies = Vec::new();
        if let Some(path) = self.assigned_file(id, options) {
            copies.push(self.assigned_copy(path));
        }
        copies.extend(self.copies(name));
        let path = if let Some(winner) = copies.first() {
            self.path_for_edits(winner, name)
        } else {
            self.notice_misnamed_file(id, name);
            self.folder_for_new_files(options).join(name)
        };
        self.locations.insert(id, Location { path: path.into(), copies });
    }

    /// The file that the user has made a layer, by opening it or in the mod's settings.
    fn assigned_file(&mut self, id: LayerId, options: &OpenOptions) -> Option<PathBuf> {
        if let Some((layer, path)) = &options.lone_file
            && *layer == id
        {
            return Some(path.clone());
        }
        let relative = self.settings.layers.get(&id)?.clone();
        self.follow_setting(&relative)
    }

    fn assigned_copy(&self, path: PathBuf) -> FileCopy {
        let mut sources = self.folders.iter().filter(|folder| folder.is_preprocessed());
        let is_preprocessed = sources.any(|folder| path.parent() == Some(&folder.path));
        FileCopy {
            path,
            provider: Provider::Assigned,
            extent: None,
            is_preprocessed,
            is_mounted_late: false,
        }
    }

    /// The mod's own file is edited in place. Any other gets a copy in the mod that hides it.
    fn path_for_edits(&self, winner: &FileCopy, name: &str) -> PathBuf {
        match winner.provider {
            Provider::Loose | Provider::ClientSource | Provider::Assigned => winner.path.clone(),
            Provider::BaseGame if winner.is_preprocessed => {
                let ini_folder = disk::child_or_new(&self.own_home, INI_FOLDER);
                let sources = disk::child_or_new(&ini_folder, SOURCES_FOLDER);
                sources.join(file_name(&winner.path))
            }
            Provider::BaseGame | Provider::Archive => self.write_folder.join(name),
        }
    }

    /// Beside the rules, if those are the mod's own loose file.
    fn folder_for_new_files(&self, options: &OpenOptions) -> &Path {
        if options.user_dir.is_some() {
            return &self.write_folder;
        }
        self.folder_of_own_rules().unwrap_or(&self.write_folder)
    }

    /// Where the game reads the rules, if the mod has them as a loose file.
    fn folder_of_own_rules(&self) -> Option<&Path> {
        let rules = self.winner(LayerId::Rules)?;
        match rules.provider {
            Provider::Loose => rules.path.parent(),
            Provider::ClientSource => rules.path.parent()?.parent(),
            Provider::Assigned | Provider::BaseGame | Provider::Archive => None,
        }
    }

    /// Looks for a file such as `rules.ini.txt`, for a layer that has no file.
    fn notice_misnamed_file(&mut self, layer: LayerId, name: &str) {
        let misnamed = EXTRA_EXTENSIONS
            .iter()
            .find_map(|extra| self.loose_copies(&format!("{name}{extra}")).next());
        let Some(copy) = misnamed else { return };
        let Ok(Some(bytes)) = disk::read(&copy.path) else { return };
        let message = format!(
            "{} has an extra extension, which Windows may hide, so the game does not find it as \
             {name}.",
            file_name(&copy.path)
        );
        self.notice(NoticeKind::Misnamed { layer, bytes }, &copy.path, message);
    }
}
