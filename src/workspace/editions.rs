//! The editions of a mod that it can be compared with: as last saved, another folder, or a
//! revision.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use tempfile::TempDir;

use super::{Error, OpenOptions, Provider, Result, Snapshot, Store, Workspace, disk, git};
use crate::insight::compare::{Comparison, Edition, SideChoice, filled_from};
use crate::model::analysis::Analysis;
use crate::model::game::is_map_name;
use crate::sync::both;

/// An edition's files at one moment.
#[derive(Clone)]
pub(super) struct OpenEdition {
    pub files: Snapshot,
    /// A revision's maps are read from here, for as long as it is open.
    _copy: Option<Arc<TempDir>>,
}

/// The folders and revisions that have been opened, so that an edit does not read them again.
#[derive(Clone, Default)]
pub struct EditionCache(Arc<Mutex<Vec<CachedEdition>>>);

struct CachedEdition {
    edition: Edition,
    has_maps: bool,
    open: OpenEdition,
}

/// All that it takes to open a mod's editions, on any thread.
#[derive(Clone)]
pub struct Editions {
    pub(super) edited: Snapshot,
    saved: Snapshot,
    root: PathBuf,
    options: OpenOptions,
    store: Store,
    /// Whether any of the mod's own layers comes from an archive.
    reads_archives: bool,
}

impl Workspace {
    /// The mod as it is now, and the way to its other editions.
    pub fn editions(&self) -> Editions {
        let mut copies = self.layout.locations.values().filter_map(|location| location.winner());
        Editions {
            edited: self.snapshot(),
            saved: self.on_disk(),
            root: self.root().into(),
            options: self.options.clone(),
            store: self.store.clone(),
            reads_archives: copies.any(|copy| copy.provider == Provider::Archive),
        }
    }
}

impl Editions {
    /// Compares two sides, each with the files of its edition.
    pub fn compare(&self, choices: &[SideChoice; 2], cache: &EditionCache) -> Result<Comparison> {
        let editions = [self.open_side(&choices[0], cache)?, self.open_side(&choices[1], cache)?];
        compare(choices, &editions)
    }

    fn open_side(&self, side: &SideChoice, cache: &EditionCache) -> Result<OpenEdition> {
        self.open(&side.edition, side.map.is_some(), cache)
    }

    /// Those of the open mod are at hand, and take no time.
    pub(super) fn open(
        &self,
        edition: &Edition,
        needs_maps: bool,
        cache: &EditionCache,
    ) -> Result<OpenEdition> {
        for cached in cache.0.lock().iter() {
            if cached.edition == *edition && (cached.has_maps || !needs_maps) {
                return Ok(cached.open.clone());
            }
        }
        let options = OpenOptions { release: self.options.release, ..OpenOptions::default() };
        let open = match edition {
            Edition::Edited => return Ok(OpenEdition { files: self.edited.clone(), _copy: None }),
            Edition::Saved => return Ok(OpenEdition { files: self.saved.clone(), _copy: None }),
            Edition::Folder(path) => {
                let files = Workspace::open(path, options, self.store.clone())?.snapshot();
                OpenEdition { files, _copy: None }
            }
            Edition::Revision(name) => self.open_revision(name, needs_maps, options)?,
        };
        let edition = edition.clone();
        cache.0.lock().push(CachedEdition { edition, has_maps: needs_maps, open: open.clone() });
        Ok(open)
    }

    /// Only what is needed is copied out of git, since a repository can hold gigabytes.
    fn open_revision(
        &self,
        name: &str,
        needs_maps: bool,
        options: OpenOptions,
    ) -> Result<OpenEdition> {
        let copy = TempDir::new()
            .map_err(|error| Error(format!("Cannot make a temporary folder: {error}.")))?;
        let layers: Vec<&Path> =
            self.edited.analysis.game.slots().flat_map(|layer| layer.paths()).collect();
        let is_wanted = |path: &Path| {
            disk::has_extension(path, "ini")
                || layers.contains(&&*self.root.join(path))
                || (needs_maps && is_map_name(path))
                || ((needs_maps || self.reads_archives) && disk::has_extension(path, "mix"))
        };
        git::copy_revision(&self.root, name, copy.path(), is_wanted)?;
        let options = OpenOptions {
            rules_file: self.options.rules_file.clone(),
            copy_of: Some(self.root.clone()),
            ..options
        };
        let workspace =
            Workspace::open(copy.path(), options, self.store.clone()).map_err(|Error(cause)| {
                Error(
                    cause.replace(
                        &copy.path().display().to_string(),
                        &format!("The revision {name}"),
                    ),
                )
            })?;
        Ok(OpenEdition { files: workspace.snapshot(), _copy: Some(Arc::new(copy)) })
    }
}

fn compare(choices: &[SideChoice; 2], editions: &[OpenEdition; 2]) -> Result<Comparison> {
    let load = |side: usize| choices[side].load(editions[side].files.editor()).map_err(Error);
    let (left, right) = both(|| load(0), || load(1));
    let (left, right): (Analysis, Analysis) = (left?, right?);
    for (side, choice) in [&left, &right].into_iter().zip(choices) {
        let other_game = side.game.other_game().map(|other| other.message);
        if let Some(cause) = other_game.or_else(|| side.game.blind_spot()) {
            return Err(Error(format!(
                "{}: {cause} Nothing can be compared until that is repaired.",
                choice.edition
            )));
        }
    }
    let left = filled_from(&left, &right).unwrap_or(left);
    let right = filled_from(&right, &left).unwrap_or(right);
    let sides = [left, right];
    let labels = SideChoice::labels(choices, &sides);
    Ok(Comparison::new(sides, labels))
}
