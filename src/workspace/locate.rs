//! Which file supplies each layer: folders, OPENTS.INI, archives, the client's sources and the user's own choices.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mix::{Archive, Extent};
use super::{Error, ModSettings, Result, disk};
use crate::game::{Game, LayerId, LayerSet, Notice, NoticeKind, file_name, is_map_name};
use crate::ini::{Document, trim};

const CONFIG: &str = "OPENTS.INI";
const DEFAULT_SEARCH_PATHS: &str = "INI,MIX,Maps";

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

#[derive(Debug, PartialEq)]
struct Folder {
    path: PathBuf,
    provider: Provider,
    is_preprocessed: bool,
    /// By lower-case name.
    files: BTreeMap<String, PathBuf>,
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
    /// Where the game looks first.
    pub write_folder: PathBuf,
    pub locations: BTreeMap<LayerId, Location>,
    pub rules_candidates: Vec<String>,
    pub notices: Vec<Notice>,
}

fn existing(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path).map_err(|error| disk::read_error(path, &error))
}

/// The game folder that a folder or file belongs to, and the map if the file is one.
pub(super) fn game_of(path: &Path, mut options: OpenOptions) -> Result<(PathBuf, OpenOptions, Option<PathBuf>)> {
    let is_named = |folder: &Path, names: &[&str]| {
        folder.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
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
        Layout::find(folder, &OpenOptions::default())
            .is_ok_and(|layout| [LayerId::Rules, LayerId::Ai].iter().any(|id| !layout.locations[id].copies.is_empty()))
    };
    let home = if is_map { folder.ancestors().take(6).find(has_game).unwrap_or(&folder) } else { &folder };
    let home = home.parent().filter(|parent| is_named(home, &["Base"]) && is_named(parent, &["INI"])).unwrap_or(home);
    let root = home.parent().filter(|_| is_named(home, &["INI", "MIX", "Maps"])).unwrap_or(home).to_path_buf();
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
    pub fn find(root: &Path, options: &OpenOptions) -> Result<Layout> {
        let mut layout = Layout { root: root.into(), ..Layout::default() };
        layout.settings = ModSettings::load(root).unwrap_or_else(|error| {
            layout.notice(NoticeKind::BrokenSettings, &ModSettings::path(root), error.0);
            ModSettings::default()
        });
        let [user, data] =
            [&options.user_dir, &options.data_dir].map(|folder| folder.as_deref().map(existing).transpose());
        let (user, data) = (user?, data?);
        let base = layout.settings.base_game.clone().and_then(|relative| layout.follow_setting(&relative));
        let homes = [Some(data.as_deref().unwrap_or(root)), base.as_deref()];
        let config = homes.iter().flatten().flat_map(|home| {
            ["", "INI", "MIX"]
                .map(|folder| disk::follow(home, &format!("{folder}/{CONFIG}")[usize::from(folder.is_empty())..]))
        });
        let config = Document::parse(
            config.flatten().next().map(|path| disk::read(&path)).transpose()?.flatten().unwrap_or_default(),
        );

        let search_paths = config.value("Paths", "SearchPaths").unwrap_or(DEFAULT_SEARCH_PATHS);
        for folder in [user.as_deref(), Some(root)].into_iter().flatten() {
            layout.add_folder(folder, Provider::Loose, false)?;
        }
        for (home, provider) in homes
            .into_iter()
            .zip([Provider::Loose, Provider::BaseGame])
            .filter_map(|(home, provider)| Some((home?, provider)))
        {
            layout.add_folder(home, provider, false)?;
            for folder in search_paths
                .split(',')
                .map(trim)
                .filter(|path| !path.is_empty())
                .filter_map(|path| disk::follow(home, path))
                .filter(|path| path.is_dir())
            {
                if let Some(sources) = disk::child(&folder, "Base")
                    .filter(|sources| sources.is_dir() && Some(&folder) == disk::child(home, "INI").as_ref())
                {
                    layout.add_folder(
                        &sources,
                        if provider == Provider::Loose { Provider::ClientSource } else { provider },
                        true,
                    )?;
                }
                layout.add_folder(&folder, provider, false)?;
            }
        }
        layout.listed_folders = layout.folders.iter().map(|folder| folder.path.clone()).collect();
        layout.listed_folders.extend(
            homes.iter().flatten().flat_map(|home| ["INI", "MIX"].map(|name| disk::child(home, name))).flatten(),
        );
        layout.listed_folders.extend(ModSettings::path(root).parent().map(PathBuf::from));
        layout.write_folder = user.clone().unwrap_or(root.into());
        let own_home = homes[0].unwrap_or(root);
        let named = search_paths.split(',').map(|path| trim(path).replace('\\', "/"));
        let with_sources =
            named.flat_map(|path| [path.eq_ignore_ascii_case("INI").then(|| "INI/Base".into()), Some(path)]);
        layout.search_folders = with_sources.flatten().map(|path: String| own_home.join(path)).collect();
        layout.base_game = base.clone();
        layout.map_roots = [user, Some(root.into()), data, base].into_iter().flatten().collect();
        let name_of = |id: LayerId| config.value("Files", id.config_key()).unwrap_or(id.usual_name());
        layout.mount_archives(name_of(LayerId::Firestorm));
        layout.list_rules_candidates(name_of(LayerId::Rules));
        for id in LayerId::all().filter(|id| !id.is_map()) {
            layout.place_layer(id, name_of(id), options)?;
        }
        Ok(layout)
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
            let files =
                entries.into_iter().map(|name| (name.to_string_lossy().to_lowercase(), path.join(name))).collect();
            self.folders.push(Folder { path, provider, is_preprocessed, files });
        }
        Ok(())
    }

    fn loose_copies(&self, name: &str) -> impl Iterator<Item = Copy> {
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

    fn archived_copies(&self, name: &str) -> impl Iterator<Item = Copy> {
        self.archives.iter().enumerate().filter_map(move |(position, archive)| {
            let (extent, is_mounted_late) = (Some(archive.find(name)?), position >= self.early_archives);
            Some(Copy {
                path: archive.path.join(name),
                provider: Provider::Archive,
                extent,
                is_preprocessed: false,
                is_mounted_late,
            })
        })
    }

    /// The loose names with this start and end, each once, sorted as the engine's scans sort them.
    fn scan(&self, prefix: &str, suffix: &str) -> Vec<String> {
        let matching = self.folders.iter().rev().flat_map(|folder| {
            folder.files.range(prefix.to_owned()..).take_while(|(name, _)| name.starts_with(prefix))
        });
        let by_name: BTreeMap<_, _> = matching.filter(|(name, _)| name.ends_with(suffix)).collect();
        by_name.values().map(|path| file_name(path)).collect()
    }

    fn mount(&mut self, name: &str, may_be_nested: bool) {
        let Some(copy) = self.loose_copies(name).chain(self.archived_copies(name).filter(|_| may_be_nested)).next()
        else {
            return;
        };
        let whole = |(_, length)| Extent { file: copy.path.clone(), start: 0, length };
        let extent = copy
            .extent
            .clone()
            .map_or_else(|| disk::open(&copy.path).map(|file| file.map(whole)), |extent| Ok(Some(extent)));
        let name = file_name(&copy.path);
        let fault = match extent
            .and_then(|extent| extent.map_or(Ok(None), |extent| Archive::open(copy.path.clone(), &extent)))
        {
            Ok(Some(archive)) => self
                .archives
                .push_mut(archive)
                .is_truncated()
                .then(|| format!("{name} is cut short; what is missing from it is left out.")),
            Ok(None) => Some(format!("{name} is not a MIX archive, or is cut short; it is left out.")),
            Err(error) => Some(format!("{error} It is left out.")),
        };
        fault.into_iter().for_each(|message| self.notice(NoticeKind::BrokenArchive, &copy.path, message));
    }

    fn mount_archives(&mut self, expansion_rules: &str) {
        if self.scan("", ".mix").is_empty() {
            return;
        }
        self.early_archives = usize::MAX;
        self.mount("PATCH.MIX", false);
        self.mount("PCACHE.MIX", true);
        (0..100).rev().for_each(|number| self.mount(&format!("EXPAND{number:02}.MIX"), false));
        (0..100).rev().for_each(|number| self.mount(&format!("ECACHE{number:02}.MIX"), true));
        self.early_archives = self.archives.len();
        let has_firestorm =
            self.loose_copies(expansion_rules).chain(self.archived_copies(expansion_rules)).next().is_some();
        ["TIBSUN.MIX", "CACHE.MIX", "LOCAL.MIX", "CONQUER.MIX"].into_iter().for_each(|name| self.mount(name, true));
        self.scan("maps", ".mix").iter().for_each(|name| self.mount(name, false));
        let late = ["MULTI.MIX", "SOUNDS01.MIX", "SOUNDS.MIX", "SCORES.MIX", "SCORES01.MIX"];
        late.into_iter()
            .filter(|&name| has_firestorm || name != "SOUNDS01.MIX")
            .for_each(|name| self.mount(name, true));
        self.scan("movies", ".mix").iter().for_each(|name| self.mount(name, false));
    }

    fn list_rules_candidates(&mut self, usual: &str) {
        let first =
            self.loose_copies(usual).chain(self.archived_copies(usual)).next().map(|copy| file_name(&copy.path));
        let others: Vec<_> = self
            .scan("rule", ".ini")
            .into_iter()
            .filter(|name| !name.eq_ignore_ascii_case(usual) && !name.eq_ignore_ascii_case(ModSettings::FILE_NAME))
            .collect();
        self.rules_candidates = first.into_iter().chain(others).collect();
        let offered: Vec<_> =
            self.rules_candidates.iter().cloned().chain(self.scan(ModSettings::FILE_NAME, ".ini")).collect();
        if let [_, second, ..] = &offered[..] {
            let message = format!("At startup the game will ask which rules to use: {}.", offered.join(" or "));
            let path = self.loose_copies(second).next().map_or(self.root.clone(), |copy| copy.path);
            self.notice(NoticeKind::SeveralRulesFiles, &path, message);
        }
    }

    fn place_layer(&mut self, id: LayerId, name: &str, options: &OpenOptions) -> Result<()> {
        let candidate = |wanted: &String| self.rules_candidates.iter().find(|name| name.eq_ignore_ascii_case(wanted));
        if let Some(wanted) = options.rules_file.as_ref().filter(|wanted| candidate(wanted).is_none()) {
            return Err(Error(format!(
                "There is no rules file {wanted}. The game offers: {}.",
                self.rules_candidates.join(", ")
            )));
        }
        let chosen = options
            .rules_file
            .iter()
            .chain(&self.settings.rules_file)
            .find_map(candidate)
            .or(self.rules_candidates.first());
        let name = chosen
            .filter(|_| id == LayerId::Rules && !name.contains(['/', '\\']))
            .map_or(name, String::as_str)
            .to_owned();
        let lone = options.lone_file.clone().filter(|(layer, _)| *layer == id).map(|(_, path)| path);
        let assigned =
            lone.or_else(|| self.settings.layers.get(&id).cloned().and_then(|relative| self.follow_setting(&relative)));
        let assigned = assigned.map(|path| {
            let is_preprocessed =
                self.folders.iter().any(|folder| folder.is_preprocessed && Some(&*folder.path) == path.parent());
            Copy { path, provider: Provider::Assigned, extent: None, is_preprocessed, is_mounted_late: false }
        });
        let copies: Vec<_> =
            assigned.into_iter().chain(self.loose_copies(&name)).chain(self.archived_copies(&name)).collect();
        let path = match copies.first() {
            Some(copy) if copy.provider == Provider::BaseGame && copy.is_preprocessed => {
                self.write_folder.join("INI").join("Base").join(file_name(&copy.path))
            }
            Some(copy) if matches!(copy.provider, Provider::Archive | Provider::BaseGame) => {
                self.write_folder.join(&name)
            }
            Some(copy) => copy.path.clone(),
            None => self.folder_for_new_files(options).join(&name),
        };
        let misnamed =
            [".txt", ".ini"].into_iter().find_map(|extra| self.loose_copies(&format!("{name}{extra}")).next());
        if let Some((copy, Ok(Some(bytes)))) =
            misnamed.filter(|_| copies.is_empty()).map(|copy| (copy.clone(), disk::read(&copy.path)))
        {
            let message = format!(
                "{} has an extra extension, which Windows may hide, so the game does not find it as {name}.",
                file_name(&copy.path)
            );
            self.notice(NoticeKind::Misnamed(id, bytes), &copy.path, message);
        }
        self.locations.insert(id, Location { path: path.into(), copies });
        Ok(())
    }

    /// Beside the rules, if those are the mod's own loose file.
    fn folder_for_new_files(&self, options: &OpenOptions) -> &Path {
        let rules = self
            .locations
            .get(&LayerId::Rules)
            .and_then(|rules| rules.copies.first())
            .filter(|_| options.user_dir.is_none());
        let beside = rules.and_then(|copy| match copy.provider {
            Provider::Loose => copy.path.parent(),
            Provider::ClientSource => copy.path.parent()?.parent(),
            _ => None,
        });
        beside.unwrap_or(&self.write_folder)
    }

    /// Whether a file of a layer's name in `folder` would replace or hide the layer's source, or be overwritten from it.
    pub fn would_shadow(&self, folder: &Path, id: LayerId) -> bool {
        let Some(source) = self.locations.get(&id).and_then(|location| location.copies.first()) else { return false };
        let rank = |path: &Path| self.folders.iter().position(|searched| searched.path == path);
        let source_rank = source
            .path
            .parent()
            .and_then(rank)
            .filter(|_| source.extent.is_none())
            .map_or(usize::MAX, |rank| rank + usize::from(source.is_preprocessed));
        let is_same = |a: &Path, b: &Path| a.components().collect::<PathBuf>().as_os_str().eq_ignore_ascii_case(b);
        let later = |path: &Path| self.search_folders.iter().position(|searched| is_same(searched, path));
        let is_above_all = source.extent.is_none()
            && source.provider != Provider::BaseGame
            && source.path.parent().and_then(later).is_none();
        let source_later = source.path.parent().and_then(later).unwrap_or(usize::MAX);
        rank(folder).is_some_and(|rank| rank <= source_rank)
            || !is_above_all && later(folder).is_some_and(|rank| rank <= source_later)
            || disk::real_path(&folder.join(file_name(&source.path))) == disk::real_path(&source.path)
    }

    pub fn require_game_files(&self, game: &Game) -> Result<()> {
        let has_maps = || self.folders.iter().flat_map(|folder| folder.files.values()).any(|path| is_map_name(path));
        let is_misnamed = self.notices.iter().any(|notice| matches!(notice.kind, NoticeKind::Misnamed(..)));
        if game.layers(LayerSet::ALL).next().is_some() || is_misnamed || has_maps() {
            return Ok(());
        }
        let notices: String = self.notices.iter().map(|notice| format!(" {}", notice.message)).collect();
        Err(Error(format!(
            "{} has no game files: no RULES.INI or AI.INI, loose or in an archive.{notices} Open the folder that holds the game or the mod.",
            self.root.display()
        )))
    }
}
