//! From whatever the user names, a folder or any file, to the game that it belongs to.

use std::path::{Path, PathBuf};

use super::{GameLayout, INI_FOLDER, MIX_FOLDER, OpenOptions, SOURCES_FOLDER, existing};
use crate::engine::{AiKind, Kind};
use crate::format::ini::Document;
use crate::model::game::{Game, LayerId, LayerSet, NoticeKind, is_map_name};
use crate::workspace::{Error, Result, disk};

/// How many folders are tried for a map's game, from the map's own upwards.
const MAX_MAP_DEPTH: usize = 6;

/// What is to be opened for a path that the user has named.
pub(in crate::workspace) struct Opening {
    /// The game's folder.
    pub root: PathBuf,
    /// As given, with the file as the lone one if the game would not find it.
    pub options: OpenOptions,
    /// The file, if it is a map.
    pub map: Option<PathBuf>,
}

impl Opening {
    pub(crate) fn of(path: &Path, mut options: OpenOptions) -> Result<Opening> {
        if existing(path)?.is_dir() {
            let root = root_around(&existing(path)?).to_path_buf();
            return Ok(Opening { root, options, map: None });
        }
        // The file itself may be a link, which belongs to the game that it stands in.
        let folder = existing(folder_of(path))?;
        let file = folder.join(path.file_name().unwrap_or_default());
        if is_map_name(path) {
            let mut above = folder.ancestors().take(MAX_MAP_DEPTH);
            let game = above.find(|folder| has_game(folder)).unwrap_or(&folder);
            return Ok(Opening { root: root_around(game).into(), options, map: Some(file) });
        }
        let root = root_around(&folder).to_path_buf();
        if !GameLayout::find(&root, &options)?.has_copy_at(&file) {
            options.lone_file = layer_by_text(path)?.map(|layer| (layer, file));
        }
        Ok(Opening { root, options, map: None })
    }
}

/// A bare name is in the current folder.
fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
}

/// The game's folder if this is one of its usual subfolders, and otherwise the folder itself.
fn root_around(mut folder: &Path) -> &Path {
    if let Some(parent) = folder.parent()
        && disk::is_named(folder, SOURCES_FOLDER)
        && disk::is_named(parent, INI_FOLDER)
    {
        folder = parent;
    }
    if let Some(parent) = folder.parent()
        && [INI_FOLDER, MIX_FOLDER, "Maps"].iter().any(|name| disk::is_named(folder, name))
    {
        return parent;
    }
    folder
}

/// Whether a folder has rules or an AI of its own, without a user's or a data folder.
fn has_game(folder: &Path) -> bool {
    let Ok(layout) = GameLayout::find(folder, &OpenOptions::default()) else { return false };
    layout.winner(LayerId::Rules).is_some() || layout.winner(LayerId::Ai).is_some()
}

/// The layer that an INI file of any name looks like.
fn layer_by_text(path: &Path) -> Result<Option<LayerId>> {
    if !disk::has_extension(path, "ini") {
        return Ok(None);
    }
    let document = Document::parse(disk::read(path)?.unwrap_or_default());
    if document.section(AiKind::Team.registry()).is_some() {
        return Ok(Some(LayerId::Ai));
    }
    if Kind::Infantry.registry().is_some_and(|registry| document.section(registry).is_some()) {
        return Ok(Some(LayerId::Rules));
    }
    Ok(None)
}

impl GameLayout {
    /// Every file that supplies a global layer, or that is hidden by the one that does.
    pub(crate) fn layer_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.locations.values().flat_map(|location| &location.copies).map(|copy| &copy.path)
    }

    fn has_copy_at(&self, file: &Path) -> bool {
        self.layer_files().any(|path| path == file)
    }

    fn has_loose_maps(&self) -> bool {
        let mut files = self.folders.iter().flat_map(|folder| folder.files.values());
        files.any(|path| is_map_name(path))
    }

    /// Refuses a folder that has nothing of a game.
    pub(crate) fn require_game_files(&self, game: &Game) -> Result<()> {
        let has_layers = game.layers(LayerSet::ALL).next().is_some();
        let has_misnamed_layer =
            self.notices.iter().any(|notice| matches!(notice.kind, NoticeKind::Misnamed { .. }));
        if has_layers || has_misnamed_layer || self.has_loose_maps() {
            return Ok(());
        }
        let notices: String =
            self.notices.iter().map(|notice| format!(" {}", notice.message)).collect();
        Err(Error(format!(
            "{} has no game files: no RULES.INI or AI.INI, loose or in an archive.{notices} \
             Open the folder that holds the game or the mod.",
            self.root.display()
        )))
    }
}
