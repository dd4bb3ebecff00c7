//! The folders that the game searches, in its order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Copy, Layout, Provider, existing};
use crate::format::ini::{Document, trim};
use crate::model::game::{LayerId, file_name};
use crate::workspace::{ModSettings, Result, disk};

const CONFIG: &str = "OPENTS.INI";

const DEFAULT_SEARCH_PATHS: &str = "INI,MIX,Maps";

#[derive(Debug, PartialEq)]
pub(super) struct Folder {
    pub path: PathBuf,
    pub provider: Provider,
    pub is_preprocessed: bool,
    /// By lower-case name.
    pub files: BTreeMap<String, PathBuf>,
}

/// OPENTS.INI from the first of these folders that has one. A missing file is an empty one.
fn read_config<'a>(homes: impl Iterator<Item = &'a PathBuf>) -> Result<Document> {
    let places = [CONFIG.to_owned(), format!("INI/{CONFIG}"), format!("MIX/{CONFIG}")];
    let path = homes
        .flat_map(|home| places.iter().map(|place| disk::follow(home, place)))
        .flatten()
        .next();
    Ok(Document::parse(path.map_or(Ok(None), |path| disk::read(&path))?.unwrap_or_default()))
}

impl Layout {
    /// Takes the game's user and data folders, if they are set. Gives its configuration.
    pub(super) fn list_folders(
        &mut self,
        user: Option<PathBuf>,
        data: Option<PathBuf>,
    ) -> Result<Document> {
        let root = self.root.clone();
        let own_home = data.clone().unwrap_or(root.clone());
        let base = self.base_game.clone();
        let homes = || [&own_home].into_iter().chain(&base);
        let config = read_config(homes())?;
        let search_paths = config.value("Paths", "SearchPaths").unwrap_or(DEFAULT_SEARCH_PATHS);
        let search_paths: Vec<_> =
            search_paths.split(',').map(trim).filter(|path| !path.is_empty()).collect();

        for folder in user.iter().chain([&root]) {
            self.add_folder(folder, Provider::Loose, false)?;
        }
        for (home, provider) in homes().zip([Provider::Loose, Provider::BaseGame]) {
            self.add_home(home, provider, &search_paths)?;
        }
        for path in search_paths {
            if path.eq_ignore_ascii_case("INI") {
                self.search_folders.push(own_home.join("INI/Base"));
            }
            self.search_folders.push(own_home.join(path.replace('\\', "/")));
        }

        self.listed_folders = self.folders.iter().map(|folder| folder.path.clone()).collect();
        self.listed_folders.extend(
            homes().flat_map(|home| ["INI", "MIX"].map(|name| disk::child(home, name))).flatten(),
        );
        self.listed_folders.extend(ModSettings::path(&root).parent().map(PathBuf::from));
        self.write_folder = user.clone().unwrap_or(root.clone());
        self.own_home = own_home.clone();
        self.map_roots = [user, Some(root), data, base].into_iter().flatten().collect();
        Ok(config)
    }

    /// A game's folder, then its search paths. The client's sources come before the files that it makes of them.
    fn add_home(&mut self, home: &Path, provider: Provider, search_paths: &[&str]) -> Result<()> {
        self.add_folder(home, provider, false)?;
        for folder in search_paths
            .iter()
            .filter_map(|path| disk::follow(home, path))
            .filter(|path| path.is_dir())
        {
            let is_ini_folder = disk::child(home, "INI").as_ref() == Some(&folder);
            if let Some(sources) =
                disk::child(&folder, "Base").filter(|sources| is_ini_folder && sources.is_dir())
            {
                let provider =
                    if provider == Provider::Loose { Provider::ClientSource } else { provider };
                self.add_folder(&sources, provider, true)?;
            }
            self.add_folder(&folder, provider, false)?;
        }
        Ok(())
    }

    fn add_folder(&mut self, path: &Path, provider: Provider, is_preprocessed: bool) -> Result<()> {
        let path = existing(path)?;
        if self.folders.iter().all(|folder| folder.path != path) {
            let mut entries: Vec<_> = std::fs::read_dir(&path)
                .map_err(|error| disk::read_error(&path, &error))?
                .flatten()
                .map(|entry| entry.file_name())
                .collect();
            // Of names that differ only in case, the same one wins every time.
            entries.sort_by(|a, b| b.cmp(a));
            let files = entries
                .into_iter()
                .map(|name| (name.to_string_lossy().to_lowercase(), path.join(name)))
                .collect();
            self.folders.push(Folder { path, provider, is_preprocessed, files });
        }
        Ok(())
    }

    pub(super) fn loose_copies(&self, name: &str) -> impl Iterator<Item = Copy> {
        let lower = name.to_lowercase();
        self.folders.iter().filter_map(move |folder| {
            let path = if name.contains(['/', '\\']) {
                disk::follow(&folder.path, name)?
            } else {
                folder.files.get(&lower)?.clone()
            };
            Some(Copy {
                path,
                provider: folder.provider,
                extent: None,
                is_preprocessed: folder.is_preprocessed,
                is_mounted_late: false,
            })
        })
    }

    /// The loose names with this start and end, each once, sorted as the engine's scans sort them.
    pub(super) fn scan(&self, prefix: &str, suffix: &str) -> Vec<String> {
        let matching = self.folders.iter().rev().flat_map(|folder| {
            folder.files.range(prefix.to_owned()..).take_while(|(name, _)| name.starts_with(prefix))
        });
        let by_name: BTreeMap<_, _> = matching.filter(|(name, _)| name.ends_with(suffix)).collect();
        by_name.values().map(|path| file_name(path)).collect()
    }

    /// Whether a file of a layer's name in `folder` would replace or hide the layer's source, or be overwritten from it.
    pub fn would_shadow(&self, folder: &Path, id: LayerId) -> bool {
        let Some(source) = self.locations.get(&id).and_then(|location| location.copies.first())
        else {
            return false;
        };
        let rank = |path: &Path| self.folders.iter().position(|searched| searched.path == path);
        let source_rank = source
            .path
            .parent()
            .and_then(rank)
            .filter(|_| source.extent.is_none())
            .map_or(usize::MAX, |rank| rank + usize::from(source.is_preprocessed));
        let is_same = |a: &Path, b: &Path| {
            a.components().collect::<PathBuf>().as_os_str().eq_ignore_ascii_case(b)
        };
        let later =
            |path: &Path| self.search_folders.iter().position(|searched| is_same(searched, path));
        let is_above_all = source.extent.is_none()
            && source.provider != Provider::BaseGame
            && source.path.parent().and_then(later).is_none();
        let source_later = source.path.parent().and_then(later).unwrap_or(usize::MAX);
        rank(folder).is_some_and(|rank| rank <= source_rank)
            || !is_above_all && later(folder).is_some_and(|rank| rank <= source_later)
            || disk::real_path(&folder.join(file_name(&source.path)))
                == disk::real_path(&source.path)
    }
}
