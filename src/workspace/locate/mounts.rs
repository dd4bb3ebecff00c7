//! The archives that the game mounts, in its order.

use super::{Copy, Layout, Provider};
use crate::model::game::{NoticeKind, file_name};
use crate::workspace::disk;
use crate::workspace::mix::{Archive, Extent};

impl Layout {
    pub(super) fn mount_archives(&mut self, expansion_rules: &str) {
        if self.scan("", ".mix").is_empty() {
            return;
        }
        self.early_archives = usize::MAX;
        self.mount("PATCH.MIX", false);
        self.mount("PCACHE.MIX", true);
        for number in (0..100).rev() {
            self.mount(&format!("EXPAND{number:02}.MIX"), false);
        }
        for number in (0..100).rev() {
            self.mount(&format!("ECACHE{number:02}.MIX"), true);
        }
        self.early_archives = self.archives.len();
        let has_firestorm = self
            .loose_copies(expansion_rules)
            .chain(self.archived_copies(expansion_rules))
            .next()
            .is_some();
        for name in ["TIBSUN.MIX", "CACHE.MIX", "LOCAL.MIX", "CONQUER.MIX"] {
            self.mount(name, true);
        }
        for name in &self.scan("maps", ".mix") {
            self.mount(name, false);
        }
        let late = ["MULTI.MIX", "SOUNDS01.MIX", "SOUNDS.MIX", "SCORES.MIX", "SCORES01.MIX"];
        for name in late.into_iter().filter(|&name| has_firestorm || name != "SOUNDS01.MIX") {
            self.mount(name, true);
        }
        for name in &self.scan("movies", ".mix") {
            self.mount(name, false);
        }
    }

    fn mount(&mut self, name: &str, may_be_nested: bool) {
        let Some(copy) = self
            .loose_copies(name)
            .chain(self.archived_copies(name).filter(|_| may_be_nested))
            .next()
        else {
            return;
        };
        let whole = |(_, length)| Extent { file: copy.path.clone(), start: 0, length };
        let extent = copy.extent.clone().map_or_else(
            || disk::open(&copy.path).map(|file| file.map(whole)),
            |extent| Ok(Some(extent)),
        );
        let name = file_name(&copy.path);
        let fault = match extent.and_then(|extent| {
            extent.map_or(Ok(None), |extent| Archive::open(copy.path.clone(), &extent))
        }) {
            Ok(Some(archive)) => self
                .archives
                .push_mut(archive)
                .is_truncated()
                .then(|| format!("{name} is cut short; what is missing from it is left out.")),
            Ok(None) => {
                Some(format!("{name} is not a MIX archive, or is cut short; it is left out."))
            }
            Err(error) => Some(format!("{error} It is left out.")),
        };
        if let Some(message) = fault {
            self.notice(NoticeKind::BrokenArchive, &copy.path, message);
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
