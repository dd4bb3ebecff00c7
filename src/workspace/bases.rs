//! Following `BasedOn` from file to file, as the CnCNet client does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Error, Result, disk};
use crate::format::ini::Document;
use crate::model::game::{
    BASED_ON, Base, FaultKind, INI_SYSTEM, InheritanceFault, Layer, Place, file_name,
};

const MAX_BASE_FILES: usize = 256;

/// Gives a file's text, or `None` if there is no such file.
pub(super) type ReadBase<'a> = &'a dyn Fn(&Path) -> Result<Option<Arc<Document>>>;

pub(super) fn read_whole(path: &Path) -> Result<Option<Arc<Document>>> {
    Ok(disk::read(path)?.map(|bytes| Arc::new(Document::parse(bytes))))
}

/// A mod and the game that it is laid over are one folder to a player, in which the mod's files win.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Overlay {
    pub mod_root: PathBuf,
    pub base_game: Option<PathBuf>,
}

impl Overlay {
    /// The path within the mod or the base game, whichever is the nearer to it.
    pub fn relative<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let roots = [&self.mod_root].into_iter().chain(&self.base_game);
        let relatives = roots.filter_map(|root| path.strip_prefix(root).ok());
        relatives.min_by_key(|relative| relative.components().count())
    }

    /// The file that `name` means to the file at `path`.
    fn follow(&self, path: &Path, name: &str) -> Option<PathBuf> {
        let folder = path.parent()?;
        let (Some(base_game), Some(relative)) = (&self.base_game, self.relative(folder)) else {
            return disk::follow(folder, name);
        };
        let within = relative.join(name);
        let within = within.to_string_lossy();
        disk::follow(&self.mod_root, &within).or_else(|| disk::follow(base_game, &within))
    }

    /// The layer as the client assembles it. `source_path` is where its text was read.
    pub fn assemble(&self, layer: Layer, source_path: &Path, read: ReadBase<'_>) -> Result<Layer> {
        let own =
            Base { path: disk::real_path(source_path).into(), document: layer.source.clone() };
        let mut chain = vec![own];
        let fault = loop {
            let Base { path, document } = chain[chain.len() - 1].clone();
            let Some(entry) = document.get(INI_SYSTEM, BASED_ON) else { break None };
            match self.next_base(&chain, &path, entry.value, read) {
                Ok(base) => chain.push(base),
                Err(trouble) => {
                    let message =
                        format!("{} is based on {}, {trouble}.", file_name(&path), entry.value);
                    let line = entry.line;
                    let place =
                        Place { path, document: document.clone(), line, inherited_from: None };
                    break Some(InheritanceFault { place, message, kind: FaultKind::BrokenChain });
                }
            }
        };
        let layer = layer.inheriting(chain.split_off(1), fault);
        match layer.inheritance_faults().iter().find(|fault| fault.kind == FaultKind::TooLarge) {
            Some(fault) => Err(Error(fault.message.clone())),
            None => Ok(layer),
        }
    }

    /// An error ends a sentence about the file.
    fn next_base(
        &self,
        chain: &[Base],
        path: &Path,
        name: &str,
        read: ReadBase<'_>,
    ) -> Result<Base> {
        let missing = || Error("which does not exist".into());
        let found = disk::real_path(&self.follow(path, name).ok_or_else(missing)?);
        if chain.iter().any(|base| *base.path == found) {
            return Err(Error("which leads back to it in a cycle".into()));
        }
        let size: usize = chain.iter().map(|base| base.document.bytes().len()).sum();
        if chain.len() > MAX_BASE_FILES || size as u64 > disk::MAX_FILE_BYTES {
            let megabytes = disk::MAX_FILE_BYTES >> 20;
            return Err(Error(format!(
                "past the limit of {MAX_BASE_FILES} files and {megabytes} MB"
            )));
        }
        let unreadable = |error: Error| {
            Error(format!("which cannot be read ({})", error.0.trim_end_matches('.')))
        };
        let document = read(&found).map_err(unreadable)?.ok_or_else(missing)?;
        Ok(Base { path: found.into(), document })
    }
}
