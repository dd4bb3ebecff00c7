//! MIX archives. Only the index and the members asked for are ever read, and nothing is written.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::disk::OpenFile;
use super::{Result, disk};
use crate::format::mix::{MixIndex, MixMember, name_hash};

/// A stretch of a file on disk, in bytes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extent {
    pub file: PathBuf,
    pub start: u64,
    pub length: u64,
}

impl Extent {
    /// Up to `length` bytes from `offset`; fewer where the extent ends first, or the file is gone.
    pub(super) fn read_part(&self, offset: u64, length: u64) -> Result<Vec<u8>> {
        let Some(OpenFile { mut file, .. }) = disk::open(&self.file)? else {
            return Ok(Vec::new());
        };
        let failed = |error| disk::read_error(&self.file, &error);
        file.seek(SeekFrom::Start(self.start + offset)).map_err(failed)?;
        let length = length.min(self.length.saturating_sub(offset));
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(length).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }

    /// All of it, within the limits of a text. Past those, the error names `shown_as`.
    pub(super) fn read(&self, shown_as: &Path) -> Result<Vec<u8>> {
        let bytes = self.read_binary(shown_as)?;
        disk::check_size(shown_as, &bytes)?;
        Ok(bytes)
    }

    /// The same without a limit on lines.
    pub(super) fn read_binary(&self, shown_as: &Path) -> Result<Vec<u8>> {
        if self.length > disk::MAX_FILE_BYTES {
            return Err(disk::too_large(shown_as));
        }
        self.read_part(0, self.length)
    }
}

/// An archive whose index has been read. It may itself be a member of another.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Archive {
    /// The file's path, followed by the names of the archives that this one is nested in.
    pub path: PathBuf,
    /// Where the members' data lies.
    data: Extent,
    index: MixIndex,
}

impl Archive {
    /// `None` if the bytes are no archive, or end within its index.
    pub(super) fn open(path: PathBuf, whole: &Extent) -> Result<Option<Archive>> {
        let Some(index) = MixIndex::read(|offset, length| whole.read_part(offset, length))? else {
            return Ok(None);
        };
        let data = Extent {
            file: whole.file.clone(),
            start: whole.start + index.data_start,
            length: whole.length - index.data_start,
        };
        Ok(Some(Archive { path, data, index }))
    }

    fn is_cut_off(&self, member: &MixMember) -> bool {
        member.offset + member.length > self.data.length
    }

    /// `None` for a member that is cut off.
    fn extent(&self, member: &MixMember) -> Option<Extent> {
        if self.is_cut_off(member) {
            return None;
        }
        let start = self.data.start + member.offset;
        Some(Extent { file: self.data.file.clone(), start, length: member.length })
    }

    /// Whether it ends before the last of its members does.
    pub(super) fn is_truncated(&self) -> bool {
        self.index.members.iter().any(|member| self.is_cut_off(member))
    }

    /// Whether the index lists a member of this name whose bytes are cut off.
    pub(super) fn has_lost(&self, name: &str) -> bool {
        let hash = name_hash(name);
        self.index.members.iter().any(|member| member.hash == hash && self.is_cut_off(member))
    }

    /// The member of this name, if the game finds it and it is whole.
    pub(super) fn find(&self, name: &str) -> Option<Extent> {
        self.extent(self.index.find(name)?)
    }

    /// Each whole member, with the hash of its name.
    pub(super) fn members(&self) -> impl Iterator<Item = (i32, Extent)> {
        self.index.members.iter().filter_map(|member| Some((member.hash, self.extent(member)?)))
    }
}
