//! Which file supplies each layer: folders, OPENTS.INI, archives, the client's sources and the user's own choices.

mod folders;
mod mounts;
mod opening;
mod placing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use folders::Folder;
pub(super) use opening::game_of;

use crate::model::game::{LayerId, Notice, NoticeKind};
use crate::workspace::bases::Overlay;
use crate::workspace::mix::{Archive, Extent};
use crate::workspace::{ModSettings, Result, disk};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OpenOptions {
    pub user_dir: Option<PathBuf>,
    pub data_dir: Option<PathBuf>,
    /// Which of several `RULE*.INI` to use.
    pub rules_file: Option<String>,
    /// A file that stands for a layer for as long as the game is open.
    pub lone_file: Option<(LayerId, PathBuf)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Provider {
    #[strum(to_string = "loose file")]
    Loose,
    #[strum(to_string = "source of a file that the client generates")]
    ClientSource,
    #[strum(to_string = "assigned by you")]
    Assigned,
    #[strum(to_string = "in the base game; an edit makes a copy in the mod")]
    BaseGame,
    #[strum(to_string = "in an archive; an edit makes a loose copy")]
    Archive,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Copy {
    pub path: PathBuf,
    pub provider: Provider,
    pub(super) extent: Option<Extent>,
    pub(super) is_preprocessed: bool,
    pub(super) is_mounted_late: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// Where edits are saved.
    pub path: Arc<Path>,
    /// The first one wins and hides the others.
    pub copies: Vec<Copy>,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Layout {
    pub root: PathBuf,
    pub settings: ModSettings,
    /// In search order.
    folders: Vec<Folder>,
    pub listed_folders: Vec<PathBuf>,
    /// In mount order.
    pub archives: Vec<Archive>,
    /// How many of them are mounted when the game looks for the expansion.
    early_archives: usize,
    pub map_roots: Vec<PathBuf>,
    pub base_game: Option<PathBuf>,
    /// The mod's own search folders, in order, whether or not they exist.
    search_folders: Vec<PathBuf>,
    /// The folder whose search paths are the mod's own.
    own_home: PathBuf,
    /// Where the game looks first.
    pub write_folder: PathBuf,
    pub locations: BTreeMap<LayerId, Location>,
    pub rules_candidates: Vec<String>,
    pub notices: Vec<Notice>,
}

fn existing(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path).map_err(|error| disk::read_error(path, &error))
}

impl Layout {
    pub fn find(root: &Path, options: &OpenOptions) -> Result<Layout> {
        let mut layout = Layout { root: root.into(), ..Layout::default() };
        layout.settings = ModSettings::load(root).unwrap_or_else(|error| {
            layout.notice(NoticeKind::BrokenSettings, &ModSettings::path(root), error.0);
            ModSettings::default()
        });
        layout.base_game =
            layout.settings.base_game.clone().and_then(|relative| layout.follow_setting(&relative));
        let user = options.user_dir.as_deref().map(existing).transpose()?;
        let data = options.data_dir.as_deref().map(existing).transpose()?;
        let config = layout.list_folders(user, data)?;

        let name_of = |id: LayerId| {
            id.spec()
                .config_key
                .and_then(|key| config.value("Files", key))
                .unwrap_or(id.usual_name())
        };
        let layer_names: Vec<&str> = LayerId::global().map(name_of).collect();
        layout.mount_archives(name_of(LayerId::Firestorm), &layer_names);
        layout.list_rules_candidates(name_of(LayerId::Rules));
        for id in LayerId::global() {
            layout.place_layer(id, name_of(id), options)?;
        }
        Ok(layout)
    }

    pub fn overlay(&self) -> Overlay {
        Overlay { mod_root: self.root.clone(), base_game: self.base_game.clone() }
    }

    /// Whether the game would find a file of this name.
    pub fn has_file(&self, name: &str) -> bool {
        self.loose_copies(name).chain(self.archived_copies(name)).next().is_some()
    }

    pub fn hides_files(&self) -> bool {
        self.notices.iter().any(|notice| notice.kind.hides_files())
    }

    fn notice(&mut self, kind: NoticeKind, path: &Path, message: String) {
        self.notices.push(Notice { kind, path: path.into(), message });
    }

    fn follow_setting(&mut self, relative: &str) -> Option<PathBuf> {
        let found = disk::follow(&self.root, relative).and_then(|path| existing(&path).ok());
        if found.is_none() {
            self.notice(
                NoticeKind::BrokenSettings,
                &ModSettings::path(&self.root),
                format!("rulestack.ini names {relative}, which does not exist."),
            );
        }
        found
    }
}
