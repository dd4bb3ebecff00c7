//! Which files have to be read for the index, as far as their names and places tell.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::places::{MapPlaces, UnnamedMember};
use super::walk::{FileGuess, Walk, WalkedFile};
use crate::format::mix::name_hash;
use crate::model::game::{IndexedFile, file_name};
use crate::workspace::mix::Extent;

/// A file that may belong in the index.
#[derive(Clone, PartialEq)]
pub(super) struct MapCandidate {
    pub path: PathBuf,
    pub found_as: FoundAs,
    /// The INI file of its name, if there is one.
    pub companion: Option<PathBuf>,
}

/// How a file came to be a candidate.
#[derive(Clone, PartialEq)]
pub(super) enum FoundAs {
    Loose(FileGuess),
    /// A map is `BasedOn` it.
    Base,
    Archived(Extent),
}

impl MapCandidate {
    /// The file that holds its bytes: itself, or its archive.
    pub(super) fn file_on_disk(&self) -> &Path {
        match &self.found_as {
            FoundAs::Archived(extent) => &extent.file,
            FoundAs::Loose(_) | FoundAs::Base => &self.path,
        }
    }
}

/// The loose files, then the members of archives.
pub(super) fn candidates(places: &MapPlaces, walk: &Walk) -> Vec<MapCandidate> {
    let mut candidates = loose_candidates(places, walk);
    // A map's INI file is indexed with the map, and not by itself.
    let companions: FxHashSet<PathBuf> =
        candidates.iter().filter_map(|candidate| candidate.companion.clone()).collect();
    candidates.retain(|candidate| !companions.contains(&candidate.path));

    // A loose file hides the members of its name, and so does a member those of later archives.
    let mut taken_names: FxHashSet<i32> =
        walk.files.iter().map(|file| name_hash(&file_name(&file.path))).collect();
    for UnnamedMember { path, hash, extent } in places.unnamed_members() {
        if taken_names.insert(hash) {
            let found_as = FoundAs::Archived(extent);
            candidates.push(MapCandidate { path, found_as, companion: None });
        }
    }
    candidates
}

fn loose_candidates(places: &MapPlaces, walk: &Walk) -> Vec<MapCandidate> {
    let mut candidates = Vec::new();
    let mut own_files = FxHashSet::default();
    for WalkedFile { path, guess } in &walk.files {
        if places.layer_files.contains(path) {
            continue;
        }
        // The mod's roots come first, and a file of theirs hides the base game's.
        if let Some(relative) = places.overlay.relative(path) {
            let relative = relative.to_string_lossy().to_lowercase();
            if !places.is_in_base_game(path) {
                own_files.insert(relative);
            } else if own_files.contains(&relative) {
                continue;
            }
        }
        let companion = match guess {
            FileGuess::Map => {
                places.find_companion(path, |folder, name| walk.ini_file(folder, name))
            }
            FileGuess::LobbyFile | FileGuess::PerhapsMission => None,
        };
        let found_as = FoundAs::Loose(*guess);
        candidates.push(MapCandidate { path: path.clone(), found_as, companion });
    }
    candidates
}

/// The files that maps are based on, and that are not indexed in their own right.
pub(super) fn base_candidates(places: &MapPlaces, indexed: &[&IndexedFile]) -> Vec<MapCandidate> {
    let mut known: FxHashSet<&Path> = places.layer_files.iter().map(PathBuf::as_path).collect();
    for file in indexed {
        for layer in file.files.layers() {
            known.insert(&layer.path);
        }
    }
    let mut candidates = Vec::new();
    for file in indexed {
        for base in file.files.map.bases() {
            if known.insert(&base.path) {
                let path = base.path.to_path_buf();
                candidates.push(MapCandidate { path, found_as: FoundAs::Base, companion: None });
            }
        }
    }
    candidates
}
