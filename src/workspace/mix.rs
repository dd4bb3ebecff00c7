//! MIX archives. Only the index and the members asked for are ever read, and nothing is written.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use blowfish::Blowfish;
use blowfish::cipher::{BlockCipherDecrypt, KeyInit};
use num_bigint::BigUint;

use super::{Result, disk};

/// The widely published public key that unwraps an encrypted index: a tag, a length and the modulus.
const PUBLIC_KEY: &str = "AihRvNoIbTn85FZRYNZRcT+i6KpU+maCsEqr3Q5q+LDB5tH7Tz2qQ38V";
const ENCRYPTED: u16 = 2;
const HEADER_LENGTH: usize = 6;
const ENTRY_LENGTH: usize = 12;

/// Archives store this hash in place of a member's name.
pub fn name_hash(name: &str) -> i32 {
    let mut bytes = name.to_ascii_uppercase().into_bytes();
    let spare = bytes.len() % 4;
    if spare > 0 {
        let first = bytes[bytes.len() - spare];
        bytes.push(spare as u8);
        bytes.resize(bytes.len().next_multiple_of(4), first);
    }
    crc32fast::hash(&bytes) as i32
}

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

#[derive(Clone, Copy, Debug, PartialEq)]
struct Member {
    hash: i32,
    offset: u64,
    length: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Archive {
    /// The file's path, followed by the names of the archives that this one is nested in.
    pub path: PathBuf,
    /// Where the members' data lies.
    data: Extent,
    members: Vec<Member>,
}

fn cipher(wrapped_key: &[u8]) -> Option<Blowfish> {
    let modulus = BigUint::from_bytes_be(BASE64_STANDARD.decode(PUBLIC_KEY).ok()?.get(2..)?);
    let unwrap = |block: &[u8]| {
        let mut bytes =
            BigUint::from_bytes_le(block).modpow(&BigUint::from(65537u32), &modulus).to_bytes_le();
        bytes.resize(39, 0);
        bytes
    };
    Blowfish::new_from_slice(wrapped_key.chunks(40).flat_map(unwrap).collect::<Vec<_>>().get(..56)?)
        .ok()
}

impl Archive {
    /// `None` if the bytes are no archive, or end within its index.
    pub fn open(path: PathBuf, whole: &Extent) -> Result<Option<Archive>> {
        let lead = whole.read_part(0, 84)?;
        let (start, cipher) = match lead[..] {
            [0, 0, low, high, ref key @ ..] if u16::from_le_bytes([low, high]) & ENCRYPTED != 0 => {
                match cipher(key) {
                    Some(cipher) => (84, Some(cipher)),
                    None => return Ok(None),
                }
            }
            [0, 0, ..] => (4, None),
            _ => (0, None),
        };
        let read = |length: usize| -> Result<Option<Vec<u8>>> {
            let length = if cipher.is_some() { length.next_multiple_of(8) } else { length };
            let mut bytes = whole.read_part(start, length as u64)?;
            for (cipher, block) in cipher.iter().cycle().zip(bytes.as_chunks_mut::<8>().0) {
                cipher.decrypt_block(block.into());
            }
            Ok((bytes.len() == length).then_some(bytes))
        };
        let count = read(HEADER_LENGTH)?
            .and_then(|header| usize::try_from(i16::from_le_bytes([header[0], header[1]])).ok());
        let Some((count, index)) = count
            .map(
                |count| Ok(read(HEADER_LENGTH + ENTRY_LENGTH * count)?.map(|index| (count, index))),
            )
            .transpose()?
            .flatten()
        else {
            return Ok(None);
        };
        let to_member = |entry: &[u8]| {
            let [hash, offset, length] =
                [0, 1, 2].map(|field| u32::from_le_bytes(entry.as_chunks().0[field]));
            Member { hash: hash as i32, offset: offset.into(), length: length.into() }
        };
        let members =
            index[HEADER_LENGTH..].chunks_exact(ENTRY_LENGTH).take(count).map(to_member).collect();
        let skipped = start + index.len() as u64;
        let data = Extent {
            file: whole.file.clone(),
            start: whole.start + skipped,
            length: whole.length - skipped,
        };
        Ok(Some(Archive { path, data, members }))
    }

    fn extent(&self, member: &Member) -> Option<Extent> {
        (member.offset + member.length <= self.data.length).then(|| Extent {
            file: self.data.file.clone(),
            start: self.data.start + member.offset,
            length: member.length,
        })
    }

    pub fn is_truncated(&self) -> bool {
        self.members.iter().any(|member| member.offset + member.length > self.data.length)
    }

    /// Whether the index lists a member whose bytes are cut off.
    pub fn has_lost(&self, name: &str) -> bool {
        let hash = name_hash(name);
        self.members.iter().any(|member| member.hash == hash && self.extent(member).is_none())
    }

    /// Searches by halves, as the engine does, so a member of an unsorted index can stay hidden here too.
    pub fn find(&self, name: &str) -> Option<Extent> {
        let (hash, mut rest) = (name_hash(name), &self.members[..]);
        while let Some(middle) = rest.get(rest.len() / 2) {
            rest = match hash.cmp(&middle.hash) {
                std::cmp::Ordering::Equal => return self.extent(middle),
                std::cmp::Ordering::Less => &rest[..rest.len() / 2],
                std::cmp::Ordering::Greater => &rest[rest.len() / 2 + 1..],
            };
        }
        None
    }

    pub fn members(&self) -> impl Iterator<Item = (i32, Extent)> {
        self.members.iter().filter_map(|member| Some((member.hash, self.extent(member)?)))
    }
}
