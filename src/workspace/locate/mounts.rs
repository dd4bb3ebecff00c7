//! The archives that the game mounts, in its order.

use std::path::{Path, PathBuf};

use super::{Copy, Layout, Provider};
use crate::model::game::{ArchiveLoss, NoticeKind, file_name};
use crate::workspace::mix::{Archive, Extent};
use crate::workspace::{Result, disk};

const MAIN_ARCHIVES: [&str; 4] = ["TIBSUN.MIX", "CACHE.MIX", "LOCAL.MIX", "CONQUER.MIX"];

/// Whether the game also looks for an archive within those that it has mounted.
#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    LooseOnly,
    MayBeNested,
}

struct DamagedArchive {
    path: PathBuf,
    message: String,
}

fn open(copy: &Copy) -> Result<Option<Archive>> {
    let extent = if let Some(extent) = &copy.extent {
        extent.clone()
    } else {
        let Some((_, length)) = disk::open(&copy.path)? else { return Ok(None) };
        Extent { file: copy.path.clone(), start: 0, length }
    };
    Archive::open(copy.path.clone(), &extent)
}

impl Layout {
    pub(super) fn mount_archives(&mut self, expansion_rules: &str, layer_names: &[&str]) {
        if self.scan("", ".mix").is_empty() {
            return;
        }
        let mut damaged = Vec::new();
        let mut mount =
            |layout: &mut Layout, name: &str, nesting| damaged.extend(layout.mount(name, nesting));
        self.early_archives = usize::MAX;
        mount(self, "PATCH.MIX", Nesting::LooseOnly);
        mount(self, "PCACHE.MIX", Nesting::MayBeNested);
        for number in (0..100).rev() {
            mount(self, &format!("EXPAND{number:02}.MIX"), Nesting::LooseOnly);
        }
        for number in (0..100).rev() {
            mount(self, &format!("ECACHE{number:02}.MIX"), Nesting::MayBeNested);
        }
        self.early_archives = self.archives.len();
        let has_firestorm = self.has_file(expansion_rules);
        for name in MAIN_ARCHIVES {
            mount(self, name, Nesting::MayBeNested);
        }
        for name in &self.scan("maps", ".mix") {
            mount(self, name, Nesting::LooseOnly);
        }
        let late = ["MULTI.MIX", "SOUNDS01.MIX", "SOUNDS.MIX", "SCORES.MIX", "SCORES01.MIX"];
        for name in late.into_iter().filter(|&name| has_firestorm || name != "SOUNDS01.MIX") {
            mount(self, name, Nesting::MayBeNested);
        }
        for name in &self.scan("movies", ".mix") {
            mount(self, name, Nesting::LooseOnly);
        }
        self.report_damage(&damaged, layer_names);
    }

    fn mount(&mut self, name: &str, nesting: Nesting) -> Option<DamagedArchive> {
        let mut copy = self.loose_copies(name).next();
        if copy.is_none() && nesting == Nesting::MayBeNested {
            copy = self.archived_copies(name).next();
        }
        let copy = copy?;
        let name = file_name(&copy.path);
        let message = match open(&copy) {
            Ok(Some(archive)) if !archive.is_truncated() => {
                self.archives.push(archive);
                return None;
            }
            Ok(Some(archive)) => {
                self.archives.push(archive);
                format!("{name} is cut short; what is missing from it is left out.")
            }
            Ok(None) => format!("{name} is not a MIX archive, or is cut short; it is left out."),
            Err(error) => format!("{error} It is left out."),
        };
        Some(DamagedArchive { path: copy.path, message })
    }

    fn loss_of(&self, path: &Path, layer_names: &[&str]) -> ArchiveLoss {
        let name = file_name(path).to_ascii_uppercase();
        let is_named = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        if is_named(&["MOVIES", "SCORES", "SOUNDS"]) {
            return ArchiveLoss::Media;
        }
        // With its index intact, an archive says what it has lost.
        let may_hold_rules = match self.archives.iter().find(|archive| archive.path == path) {
            Some(archive) => {
                let caches = (0..100).map(|number| format!("ECACHE{number:02}.MIX"));
                let others = layer_names.iter().chain(&MAIN_ARCHIVES).chain(&["PCACHE.MIX"]);
                caches.chain(others.map(ToString::to_string)).any(|name| archive.has_lost(&name))
            }
            None => !is_named(&["MAPS", "MULTI"]),
        };
        if may_hold_rules { ArchiveLoss::Rules } else { ArchiveLoss::Maps }
    }

    /// Repositories often have only stubs of their movies and music, which is told once for all.
    fn report_damage(&mut self, damaged: &[DamagedArchive], layer_names: &[&str]) {
        let mut media = Vec::new();
        for DamagedArchive { path, message } in damaged {
            match self.loss_of(path, layer_names) {
                ArchiveLoss::Media => media.push(path),
                loss => self.notice(NoticeKind::BrokenArchive(loss), path, message.clone()),
            }
        }
        if let Some(first) = media.first() {
            let names: Vec<String> = media.iter().map(|path| file_name(path)).collect();
            let message = format!(
                "Empty, a stub or cut short: {}. Only movies, music or sounds are missing.",
                names.join(", ")
            );
            self.notice(NoticeKind::BrokenArchive(ArchiveLoss::Media), first, message);
        }
    }

    pub(super) fn archived_copies(&self, name: &str) -> impl Iterator<Item = Copy> {
        self.archives.iter().enumerate().filter_map(move |(position, archive)| {
            let extent = Some(archive.find(name)?);
            let is_mounted_late = position >= self.early_archives;
            Some(Copy {
                path: archive.path.join(name),
                provider: Provider::Archive,
                extent,
                is_preprocessed: false,
                is_mounted_late,
            })
        })
    }
}
