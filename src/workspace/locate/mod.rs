//! Which file supplies each layer: folders, OPENTS.INI, archives, the client's sources and the
//! user's own choices.

mod art;
mod client;
mod folders;
mod mounts;
mod opening;
mod placing;
mod shadowing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use art::ArtOnDisk;
use folders::Folder;
pub(super) use opening::Opening;

use crate::engine::{Engine, Release};
use crate::format::ini::CodePage;
use crate::format::ini::Document;
use crate::model::game::{LayerId, Lobby, Notice, NoticeKind};
use crate::workspace::bases::Overlay;
use crate::workspace::mix::{Archive, Extent};
use crate::workspace::{Error, ModSettings, Result, disk};

/// The folder in which a game usually has its INI files.
pub(super) const INI_FOLDER: &str = "INI";
/// The folder in which it usually has its archives.
const MIX_FOLDER: &str = "MIX";
/// The folder under [`INI_FOLDER`] from whose files the CnCNet client generates those above it.
const SOURCES_FOLDER: &str = "Base";

/// How a game is to be opened. The default is as the game starts without any argument.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OpenOptions {
    /// The release that reads the game, whatever the mod's settings say.
    pub release: Option<Release>,
    /// The game's user folder, which it searches first.
    pub user_dir: Option<PathBuf>,
    /// The folder that the game's search paths start from, if not its own.
    pub data_dir: Option<PathBuf>,
    /// The name or path of a file to use as the base rules.
    pub rules_file: Option<String>,
    /// A file that stands for a layer for as long as the game is open.
    pub lone_file: Option<(LayerId, PathBuf)>,
    /// The folder that this one is a copy of. Paths that lead out of the mod start from there.
    pub copy_of: Option<PathBuf>,
}

/// How a file comes to be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Provider {
    /// It lies in one of the mod's own searched folders.
    #[strum(to_string = "loose file")]
    Loose,
    /// It lies in the mod's `INI/Base`.
    #[strum(to_string = "source of a file that the client generates")]
    ClientSource,
    /// `rulestack.ini` names it, or it was opened by itself.
    #[strum(to_string = "assigned by you")]
    Assigned,
    /// It lies in the game that the mod is laid over.
    #[strum(to_string = "in the base game; an edit makes a copy in the mod")]
    BaseGame,
    /// It is a member of a mounted archive.
    #[strum(to_string = "in an archive; an edit makes a loose copy")]
    Archive,
}

/// One of the files that have a name which the game looks for.
#[derive(Clone, Debug, PartialEq)]
pub struct FileCopy {
    /// A member of an archive is under the archive's path, as if that were a folder.
    pub path: PathBuf,
    /// How it comes to be found.
    pub provider: Provider,
    /// Where its bytes are, if it is in an archive.
    extent: Option<Extent>,
    /// Whether the client assembles it before the game reads it.
    pub(super) is_preprocessed: bool,
    /// In an archive that is mounted after the game has looked for the expansion.
    pub(super) is_mounted_late: bool,
}

impl FileCopy {
    /// `None` if it has gone since it was found.
    pub(super) fn read(&self) -> Result<Option<Vec<u8>>> {
        match &self.extent {
            Some(extent) => Ok(Some(extent.read(&self.path)?)),
            None => disk::read(&self.path),
        }
    }
}

/// Where a layer is read and written.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// Where edits are saved.
    pub path: Arc<Path>,
    /// The first one wins and hides the others.
    pub copies: Vec<FileCopy>,
}

impl Location {
    /// The copy that the game reads.
    pub(super) fn winner(&self) -> Option<&FileCopy> {
        self.copies.first()
    }
}

/// Where all of a game's files are, by one look at its folders.
#[derive(Debug)]
pub(super) struct GameLayout {
    /// Every layer gets it from here.
    pub engine: &'static Engine,
    pub root: PathBuf,
    /// Where the paths start that lead out of the mod.
    home: PathBuf,
    pub settings: ModSettings,
    /// The searched folders that exist, in search order.
    folders: Vec<Folder>,
    /// The folders in which a new file can change the layout.
    pub listed_folders: Vec<PathBuf>,
    /// In mount order.
    pub archives: Vec<Archive>,
    /// How many of them are mounted when the game looks for the expansion.
    early_archives: usize,
    /// The folders under which maps are looked for, the mod's first.
    pub map_roots: Vec<PathBuf>,
    base_game: Option<PathBuf>,
    /// The mod's own search folders, in order, whether or not they exist.
    search_folders: Vec<PathBuf>,
    /// The folder whose search paths are the mod's own.
    own_home: PathBuf,
    /// Where the game looks first.
    pub write_folder: PathBuf,
    /// One for each global layer.
    pub locations: BTreeMap<LayerId, Location>,
    /// What the CnCNet client offers, if the game is installed with it.
    pub lobby: Option<Arc<Lobby>>,
    pub art: Option<Arc<ArtOnDisk>>,
    pub notices: Vec<Notice>,
}

/// The real path of something that has to exist.
fn existing(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path).map_err(|error| disk::read_error(path, &error))
}

/// The file name of each global layer, which OPENTS.INI may change.
fn configured_names(config: &Document) -> BTreeMap<LayerId, String> {
    let mut names = BTreeMap::new();
    for id in LayerId::global() {
        let configured = id.spec().config_key.and_then(|key| config.value("Files", key));
        names.insert(id, configured.unwrap_or(id.usual_name()).to_owned());
    }
    names
}

impl GameLayout {
    /// A layout in which nothing has been found.
    pub(super) fn empty(root: &Path, options: &OpenOptions) -> GameLayout {
        GameLayout {
            engine: options.release.unwrap_or_default().engine(),
            root: root.into(),
            home: options.copy_of.as_deref().unwrap_or(root).into(),
            settings: ModSettings::default(),
            folders: Vec::new(),
            listed_folders: Vec::new(),
            archives: Vec::new(),
            early_archives: 0,
            map_roots: Vec::new(),
            base_game: None,
            search_folders: Vec::new(),
            own_home: PathBuf::new(),
            write_folder: PathBuf::new(),
            locations: BTreeMap::new(),
            lobby: None,
            art: None,
            notices: Vec::new(),
        }
    }

    /// Looks for the files as the game does when it starts.
    pub(super) fn find(root: &Path, options: &OpenOptions) -> Result<GameLayout> {
        let mut layout = GameLayout::empty(root, options);
        layout.load_settings();
        if options.release.is_none() {
            layout.take_release_from_settings();
        }
        let config = layout.list_folders(options)?;
        let mut names = configured_names(&config);
        layout.mount_archives(&names);
        layout.art = layout.find_art();

        if let Some(chosen) = layout.chosen_rules_file(options)? {
            names.insert(LayerId::Rules, chosen);
        }
        // The rules come first, and the layers that do not exist yet are placed beside them.
        for (&id, name) in &names {
            layout.place_layer(id, name, options);
        }
        layout.find_lobby();
        Ok(layout)
    }

    fn load_settings(&mut self) {
        match ModSettings::load(&self.root) {
            Ok(settings) => self.settings = settings,
            Err(Error(message)) => self.notice_broken_settings(message),
        }
        if let Some(name) = &self.settings.code_page
            && CodePage::named(name).is_none()
            && !name.ends_with("1252")
        {
            let known: Vec<String> =
                CodePage::all().iter().map(|page| page.number.to_string()).collect();
            self.notice_broken_settings(format!("Rulestack does not know the code page {name}. It knows {}. Correct CodePage in rulestack.ini.", known.join(", ")));
        }
        if let Some(relative) = self.settings.base_game.clone() {
            self.base_game = self.follow_setting(&relative);
        }
    }

    fn take_release_from_settings(&mut self) {
        let Some(name) = &self.settings.engine else { return };
        match name.parse::<Release>() {
            Ok(release) => self.engine = release.engine(),
            Err(unknown) => {
                self.notice_broken_settings(format!("{unknown} Correct Engine in rulestack.ini."));
            }
        }
    }

    pub(super) fn overlay(&self) -> Overlay {
        Overlay { mod_root: self.root.clone(), base_game: self.base_game.clone() }
    }

    /// The files of this name, in the order in which the game would find them.
    pub(super) fn copies(&self, name: &str) -> impl Iterator<Item = FileCopy> {
        self.loose_copies(name).chain(self.archived_copies(name))
    }

    /// Whether the game would find a file of this name.
    pub(super) fn has_file(&self, name: &str) -> bool {
        self.copies(name).next().is_some()
    }

    /// The copy of a layer that the game reads.
    fn winner(&self, id: LayerId) -> Option<&FileCopy> {
        self.locations.get(&id)?.winner()
    }

    /// Whether a layer may come from somewhere that we could not look.
    pub(super) fn hides_files(&self) -> bool {
        self.notices.iter().any(|notice| notice.kind.hides_files())
    }

    fn notice(&mut self, kind: NoticeKind, path: &Path, message: String) {
        self.notices.push(Notice { kind, path: path.into(), message });
    }

    fn notice_broken_settings(&mut self, message: String) {
        self.notice(NoticeKind::BrokenSettings, &ModSettings::path(&self.root), message);
    }

    /// What a path in `rulestack.ini` leads to. One that leads nowhere gets a notice.
    fn follow_setting(&mut self, relative: &str) -> Option<PathBuf> {
        let start = if relative.starts_with("..") { &self.home } else { &self.root };
        if let Some(path) = disk::follow(start, relative)
            && let Ok(real) = existing(&path)
        {
            return Some(real);
        }
        let message = format!("rulestack.ini names {relative}, which does not exist.");
        self.notice_broken_settings(message);
        None
    }
}
