//! Following `BasedOn` from file to file, as the CnCNet client does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{MAX_FILE_BYTES, MAX_FILE_MEGABYTES};
use super::{Error, Result, disk};
use crate::format::ini::Document;
use crate::model::game::{
    BASED_ON, Base, FaultKind, INI_SYSTEM, InheritanceFault, Layer, Place, file_name,
};

const MAX_BASE_FILES: usize = 256;

/// Gives a file's text, or `None` if there is no such file.
pub(super) type ReadBase<'a> = &'a mut dyn FnMut(&Path) -> Result<Option<Arc<Document>>>;

/// The [`ReadBase`] that leaves nothing out and remembers nothing.
pub(super) fn read_whole(path: &Path) -> Result<Option<Arc<Document>>> {
    let Some(bytes) = disk::read(path)? else { return Ok(None) };
    Ok(Some(Arc::new(Document::parse(bytes))))
}

/// Why a `BasedOn` line cannot be followed.
enum BrokenLink {
    Missing,
    Cycle,
    PastLimit,
    Unreadable(Error),
}

impl BrokenLink {
    /// Ends a sentence about the file that the line names.
    fn clause(&self) -> String {
        match self {
            BrokenLink::Missing => "which does not exist".into(),
            BrokenLink::Cycle => "which leads back to it in a cycle".into(),
            BrokenLink::PastLimit => {
                format!("past the limit of {MAX_BASE_FILES} files and {MAX_FILE_MEGABYTES} MB")
            }
            BrokenLink::Unreadable(Error(cause)) => {
                format!("which cannot be read ({})", cause.trim_end_matches('.'))
            }
        }
    }
}

fn is_past_limit(chain: &[Base]) -> bool {
    let size: usize = chain.iter().map(|base| base.document.bytes().len()).sum();
    chain.len() > MAX_BASE_FILES || size as u64 > MAX_FILE_BYTES
}

/// A mod and the game that it is laid over are one folder to a player, in which the mod's files
/// win.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Overlay {
    pub mod_root: PathBuf,
    pub base_game: Option<PathBuf>,
}

impl Overlay {
    /// The path within the mod or the base game, whichever is the nearer to it.
    pub(super) fn relative<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let roots = [Some(&self.mod_root), self.base_game.as_ref()].into_iter().flatten();
        let relatives = roots.filter_map(|root| path.strip_prefix(root).ok());
        relatives.min_by_key(|relative| relative.components().count())
    }

    /// The file that `name` means to the file at `path`.
    fn follow(&self, path: &Path, name: &str) -> Option<PathBuf> {
        let folder = path.parent()?;
        if let Some(base_game) = &self.base_game
            && let Some(relative_folder) = self.relative(folder)
        {
            let relative = relative_folder.join(name);
            let relative = relative.to_string_lossy();
            let in_mod = disk::follow(&self.mod_root, &relative);
            return in_mod.or_else(|| disk::follow(base_game, &relative));
        }
        disk::follow(folder, name)
    }

    /// The layer as the client assembles it. `source_path` is where its text was read.
    pub(super) fn assemble(
        &self,
        layer: Layer,
        source_path: &Path,
        read: ReadBase<'_>,
    ) -> Result<Layer> {
        let path = disk::real_path(source_path).into();
        let mut chain = vec![Base { path, document: layer.source.clone() }];
        let broken_chain = self.complete_chain(&mut chain, read);
        let bases = chain.split_off(1);
        let layer = layer.inheriting(bases, broken_chain);
        for fault in layer.inheritance_faults() {
            if fault.kind == FaultKind::TooLarge {
                return Err(Error(fault.message.clone()));
            }
        }
        Ok(layer)
    }

    /// Adds base after base to the chain. Gives the line at which it breaks, if it does.
    fn complete_chain(
        &self,
        chain: &mut Vec<Base>,
        read: ReadBase<'_>,
    ) -> Option<InheritanceFault> {
        loop {
            let Base { path, document } = chain.last()?.clone();
            let based_on = document.get(INI_SYSTEM, BASED_ON)?;
            let name = based_on.value;
            match self.next_base(chain, &path, name, read) {
                Ok(base) => chain.push(base),
                Err(broken) => {
                    let heir = file_name(&path);
                    let message = format!("{heir} is based on {name}, {}.", broken.clause());
                    let line = based_on.line;
                    let place = Place { path, document, line, inherited_from: None };
                    return Some(InheritanceFault { place, message, kind: FaultKind::BrokenChain });
                }
            }
        }
    }

    /// Reads the file that `heir`, the last of the chain, calls `name`.
    fn next_base(
        &self,
        chain: &[Base],
        heir: &Path,
        name: &str,
        read: ReadBase<'_>,
    ) -> Result<Base, BrokenLink> {
        let Some(found) = self.follow(heir, name) else { return Err(BrokenLink::Missing) };
        let path = disk::real_path(&found);
        if chain.iter().any(|base| *base.path == path) {
            return Err(BrokenLink::Cycle);
        }
        if is_past_limit(chain) {
            return Err(BrokenLink::PastLimit);
        }
        match read(&path) {
            Ok(Some(document)) => Ok(Base { path: path.into(), document }),
            Ok(None) => Err(BrokenLink::Missing),
            Err(error) => Err(BrokenLink::Unreadable(error)),
        }
    }
}
