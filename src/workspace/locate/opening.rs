//! From whatever the user names, a folder or any file, to the game that it belongs to.

use std::path::{Path, PathBuf};

use super::{Layout, OpenOptions, existing};
use crate::format::ini::Document;
use crate::model::game::{Game, LayerId, LayerSet, NoticeKind, is_map_name};
use crate::workspace::{Error, Result, disk};

/// The game folder that a folder or file belongs to, and the map if the file is one.
pub(in crate::workspace) fn game_of(
    path: &Path,
    mut options: OpenOptions,
) -> Result<(PathBuf, OpenOptions, Option<PathBuf>)> {
    let is_named = |folder: &Path, names: &[&str]| {
        folder
            .file_name()
            .is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
    };
    let is_file = !existing(path)?.is_dir();
    let folder = existing(if is_file {
        path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
    } else {
        path
    })?;
    let file = folder.join(path.file_name().unwrap_or_default());
    let is_map = is_file && is_map_name(path);
    let has_game = |folder: &&Path| {
        Layout::find(folder, &OpenOptions::default()).is_ok_and(|layout| {
            [LayerId::Rules, LayerId::Ai].iter().any(|id| !layout.locations[id].copies.is_empty())
        })
    };
    let home =
        if is_map { folder.ancestors().take(6).find(has_game).unwrap_or(&folder) } else { &folder };
    let home = home
        .parent()
        .filter(|parent| is_named(home, &["Base"]) && is_named(parent, &["INI"]))
        .unwrap_or(home);
    let root = home
        .parent()
        .filter(|_| is_named(home, &["INI", "MIX", "Maps"]))
        .unwrap_or(home)
        .to_path_buf();
    if is_file
        && !is_map
        && Layout::find(&root, &options)?
            .locations
            .values()
            .all(|location| location.copies.iter().all(|copy| copy.path != file))
    {
        let text = path
            .extension()
            .filter(|extension| extension.eq_ignore_ascii_case("ini"))
            .map(|_| disk::read(path))
            .transpose()?
            .flatten();
        let document = Document::parse(text.unwrap_or_default());
        let holds = |(_, section): &(LayerId, &str)| document.section(section).is_some();
        options.lone_file = [(LayerId::Ai, "TeamTypes"), (LayerId::Rules, "InfantryTypes")]
            .into_iter()
            .find(holds)
            .map(|(layer, _)| (layer, file.clone()));
    }
    Ok((root, options, is_map.then_some(file)))
}

impl Layout {
    pub fn require_game_files(&self, game: &Game) -> Result<()> {
        let has_maps = || {
            self.folders
                .iter()
                .flat_map(|folder| folder.files.values())
                .any(|path| is_map_name(path))
        };
        let is_misnamed =
            self.notices.iter().any(|notice| matches!(notice.kind, NoticeKind::Misnamed { .. }));
        if game.layers(LayerSet::ALL).next().is_some() || is_misnamed || has_maps() {
            return Ok(());
        }
        let notices: String =
            self.notices.iter().map(|notice| format!(" {}", notice.message)).collect();
        Err(Error(format!(
            "{} has no game files: no RULES.INI or AI.INI, loose or in an archive.{notices} Open the folder that holds the game or the mod.",
            self.root.display()
        )))
    }
}
