//! MIX archives. Only the index and the members asked for are ever read, and nothing is written.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{Result, disk};
use crate::format::mix::{Index, Member, name_hash};

/// A stretch of a file on disk.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extent {
    pub file: PathBuf,
    pub start: u64,
    pub length: u64,
}

impl Extent {
    /// Up to `length` bytes from `offset`; fewer where the extent ends first.
    pub fn read_part(&self, offset: u64, length: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some((mut file, _)) = disk::open(&self.file)? {
            let part = file.seek(SeekFrom::Start(self.start + offset)).and_then(|_| {
                let length = length.min(self.length.saturating_sub(offset));
                bytes.reserve(length as usize);
                file.take(length).read_to_end(&mut bytes)
            });
            part.map_err(|error| disk::read_error(&self.file, &error))?;
        }
        Ok(bytes)
    }

    pub fn read(&self, shown_as: &Path) -> Result<Vec<u8>> {
        if self.length > disk::MAX_FILE_BYTES {
            return Err(disk::too_large(shown_as));
        }
        let bytes = self.read_part(0, self.length)?;
        disk::check_size(shown_as, &bytes).map(|()| bytes)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Archive {
    /// The file's path, followed by the names of the archives that this one is nested in.
    pub path: PathBuf,
    /// Where the members' data lies.
    data: Extent,
    index: Index,
}

impl Archive {
    /// `None` if the bytes are no archive, or end within its index.
    pub fn open(path: PathBuf, whole: &Extent) -> Result<Option<Archive>> {
        let Some(index) = Index::read(|offset, length| whole.read_part(offset, length))? else {
            return Ok(None);
        };
        let data = Extent {
            file: whole.file.clone(),
            start: whole.start + index.data_start,
            length: whole.length - index.data_start,
        };
        Ok(Some(Archive { path, data, index }))
    }

    fn extent(&self, member: &Member) -> Option<Extent> {
        (member.offset + member.length <= self.data.length).then(|| Extent {
            file: self.data.file.clone(),
            start: self.data.start + member.offset,
            length: member.length,
        })
    }

    pub fn is_truncated(&self) -> bool {
        self.index.members.iter().any(|member| member.offset + member.length > self.data.length)
    }

    /// Whether the index lists a member whose bytes are cut off.
    pub fn has_lost(&self, name: &str) -> bool {
        let hash = name_hash(name);
        self.index.members.iter().any(|member| member.hash == hash && self.extent(member).is_none())
    }

    pub fn find(&self, name: &str) -> Option<Extent> {
        self.extent(self.index.find(name)?)
    }

    pub fn members(&self) -> impl Iterator<Item = (i32, Extent)> {
        self.index.members.iter().filter_map(|member| Some((member.hash, self.extent(member)?)))
    }
}
