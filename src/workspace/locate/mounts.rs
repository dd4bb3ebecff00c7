//! The archives that the game mounts, in its order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{FileCopy, GameLayout, Provider};
use crate::model::game::{ArchiveLoss, LayerId, NoticeKind, file_name};
use crate::workspace::mix::{Archive, Extent};
use crate::workspace::{Result, disk};

const PATCH_CACHE: &str = "PCACHE.MIX";
const MAIN_ARCHIVES: [&str; 4] = ["TIBSUN.MIX", "CACHE.MIX", "LOCAL.MIX", "CONQUER.MIX"];
/// How many archives a numbered series can have.
const SERIES_LENGTH: u32 = 100;

/// Whether the game also looks for an archive within those that it has mounted.
#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    LooseOnly,
    MayBeNested,
}

/// An archive that cannot be read in full.
struct DamagedArchive {
    path: PathBuf,
    /// A sentence for the user.
    message: String,
}

/// The names of a numbered series, in mount order: from `STEM99.MIX` down to `STEM00.MIX`.
fn series(stem: &str) -> impl Iterator<Item = String> {
    (0..SERIES_LENGTH).rev().map(move |number| format!("{stem}{number:02}.MIX"))
}

/// `None` if it is no archive, or is gone.
pub(super) fn open_archive(copy: &FileCopy) -> Result<Option<Archive>> {
    if let Some(extent) = &copy.extent {
        return Archive::open(copy.path.clone(), extent);
    }
    let Some(length) = disk::open(&copy.path)?.map(|open| open.length) else { return Ok(None) };
    let whole_file = Extent { file: copy.path.clone(), start: 0, length };
    Archive::open(copy.path.clone(), &whole_file)
}

/// Whether an archive has lost a layer, or another archive that may hold one.
fn has_lost_rules(archive: &Archive, layer_names: &BTreeMap<LayerId, String>) -> bool {
    layer_names.values().any(|name| archive.has_lost(name))
        || archive.has_lost(PATCH_CACHE)
        || series("ECACHE").any(|name| archive.has_lost(&name))
        || MAIN_ARCHIVES.iter().any(|name| archive.has_lost(name))
}

/// A layout while its archives are mounted.
struct Mounter<'a> {
    layout: &'a mut GameLayout,
    damaged: Vec<DamagedArchive>,
}

impl Mounter<'_> {
    /// Those that are mounted before the game looks for the expansion.
    fn mount_early_archives(&mut self) {
        self.mount("PATCH.MIX", Nesting::LooseOnly);
        self.mount(PATCH_CACHE, Nesting::MayBeNested);
        for name in series("EXPAND") {
            self.mount(&name, Nesting::LooseOnly);
        }
        for name in series("ECACHE") {
            self.mount(&name, Nesting::MayBeNested);
        }
    }

    fn mount_late_archives(&mut self, expansion_rules: &str) {
        let has_firestorm = self.layout.has_file(expansion_rules);
        for name in MAIN_ARCHIVES {
            self.mount(name, Nesting::MayBeNested);
        }
        for name in self.layout.loose_names("maps", ".mix") {
            self.mount(&name, Nesting::LooseOnly);
        }
        self.mount("MULTI.MIX", Nesting::MayBeNested);
        if has_firestorm {
            self.mount("SOUNDS01.MIX", Nesting::MayBeNested);
        }
        for name in ["SOUNDS.MIX", "SCORES.MIX", "SCORES01.MIX"] {
            self.mount(name, Nesting::MayBeNested);
        }
        for name in self.layout.loose_names("movies", ".mix") {
            self.mount(&name, Nesting::LooseOnly);
        }
    }

    /// Mounts as much as can be read of the archive of this name, if there is one.
    fn mount(&mut self, name: &str, nesting: Nesting) {
        let found = match nesting {
            Nesting::LooseOnly => self.layout.loose_copies(name).next(),
            Nesting::MayBeNested => self.layout.copies(name).next(),
        };
        let Some(copy) = found else { return };
        let name = file_name(&copy.path);
        let message = match open_archive(&copy) {
            Ok(Some(archive)) => {
                let is_whole = !archive.is_truncated();
                self.layout.archives.push(archive);
                if is_whole {
                    return;
                }
                format!("{name} is cut short; what is missing from it is left out.")
            }
            Ok(None) => format!("{name} is not a MIX archive, or is cut short; it is left out."),
            Err(error) => format!("{error} It is left out."),
        };
        self.damaged.push(DamagedArchive { path: copy.path, message });
    }
}

impl GameLayout {
    /// Mounts what the game would, and gives notice of what is damaged.
    pub(super) fn mount_archives(&mut self, layer_names: &BTreeMap<LayerId, String>) {
        if self.loose_names("", ".mix").is_empty() {
            return;
        }
        let mut mounter = Mounter { layout: self, damaged: Vec::new() };
        mounter.mount_early_archives();
        mounter.layout.early_archives = mounter.layout.archives.len();
        mounter.mount_late_archives(&layer_names[&LayerId::Firestorm]);
        let damaged = mounter.damaged;
        self.report_damage(damaged, layer_names);
    }

    /// The worst that the unreadable part of an archive may hold.
    fn loss_of(&self, path: &Path, layer_names: &BTreeMap<LayerId, String>) -> ArchiveLoss {
        let name = file_name(path).to_ascii_uppercase();
        if ["MOVIES", "SCORES", "SOUNDS"].iter().any(|prefix| name.starts_with(prefix)) {
            return ArchiveLoss::Media;
        }
        // With its index intact, an archive says what it has lost. Otherwise only its name does.
        let may_hold_rules = match self.archives.iter().find(|archive| archive.path == path) {
            Some(archive) => has_lost_rules(archive, layer_names),
            None => !name.starts_with("MAPS") && !name.starts_with("MULTI"),
        };
        if may_hold_rules { ArchiveLoss::Rules } else { ArchiveLoss::Maps }
    }

    /// Repositories often have only stubs of their movies and music, which is told once for all.
    fn report_damage(
        &mut self,
        damaged: Vec<DamagedArchive>,
        layer_names: &BTreeMap<LayerId, String>,
    ) {
        let mut media = Vec::new();
        for DamagedArchive { path, message } in damaged {
            let loss = self.loss_of(&path, layer_names);
            if loss == ArchiveLoss::Media {
                media.push(path);
            } else {
                self.notice(NoticeKind::BrokenArchive(loss), &path, message);
            }
        }
        let Some(first) = media.first() else { return };
        let names: Vec<String> = media.iter().map(|path| file_name(path)).collect();
        let message = format!(
            "Empty, a stub or cut short: {}. Only movies, music or sounds are missing.",
            names.join(", ")
        );
        self.notice(NoticeKind::BrokenArchive(ArchiveLoss::Media), first, message);
    }

    /// The members of this name, in mount order.
    pub(super) fn archived_copies(&self, name: &str) -> impl Iterator<Item = FileCopy> {
        self.archives.iter().enumerate().filter_map(move |(position, archive)| {
            let extent = archive.find(name)?;
            Some(FileCopy {
                path: archive.path.join(name),
                provider: Provider::Archive,
                extent: Some(extent),
                is_preprocessed: false,
                is_mounted_late: position >= self.early_archives,
            })
        })
    }
}
