//! The index of a MIX archive: plain, checksummed or encrypted.

use std::cmp::Ordering;

use base64::prelude::{BASE64_STANDARD, Engine};
use blowfish::Blowfish;
use blowfish::cipher::{BlockCipherDecrypt, KeyInit};
use num_bigint::BigUint;

/// The widely published public key that unwraps an encrypted index: a tag, a length and the modulus.
const PUBLIC_KEY: &str = "AihRvNoIbTn85FZRYNZRcT+i6KpU+maCsEqr3Q5q+LDB5tH7Tz2qQ38V";
const ENCRYPTED: u16 = 2;
/// The flags and the wrapped key.
const ENCRYPTED_LEAD: u64 = 84;
const FLAGS_LENGTH: u64 = 4;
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub hash: i32,
    /// From the start of the members' data.
    pub offset: u64,
    pub length: u64,
}

impl Member {
    fn of(entry: &[u8]) -> Member {
        let [hash, offset, length] =
            [0, 1, 2].map(|field| u32::from_le_bytes(entry.as_chunks().0[field]));
        Member { hash: hash as i32, offset: offset.into(), length: length.into() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Index {
    pub members: Vec<Member>,
    /// Where in the archive the members' data begins.
    pub data_start: u64,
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

impl Index {
    /// `read_part` gives up to so many bytes from an offset. `None` if they are no archive, or end
    /// within its index.
    pub fn read<E>(read_part: impl Fn(u64, u64) -> Result<Vec<u8>, E>) -> Result<Option<Index>, E> {
        let lead = read_part(0, ENCRYPTED_LEAD)?;
        let (start, cipher) = match lead[..] {
            [0, 0, low, high, ref key @ ..] if u16::from_le_bytes([low, high]) & ENCRYPTED != 0 => {
                let Some(cipher) = cipher(key) else { return Ok(None) };
                (ENCRYPTED_LEAD, Some(cipher))
            }
            [0, 0, ..] => (FLAGS_LENGTH, None),
            _ => (0, None),
        };
        let read_plain = |length: usize| {
            let length = if cipher.is_some() { length.next_multiple_of(8) } else { length };
            let mut bytes = read_part(start, length as u64)?;
            if let Some(cipher) = &cipher {
                for block in bytes.as_chunks_mut::<8>().0 {
                    cipher.decrypt_block(block.into());
                }
            }
            Ok((bytes.len() == length).then_some(bytes))
        };
        let Some(header) = read_plain(HEADER_LENGTH)? else { return Ok(None) };
        let Ok(count) = usize::try_from(i16::from_le_bytes([header[0], header[1]])) else {
            return Ok(None);
        };
        let Some(bytes) = read_plain(HEADER_LENGTH + ENTRY_LENGTH * count)? else {
            return Ok(None);
        };
        let entries = bytes[HEADER_LENGTH..].chunks_exact(ENTRY_LENGTH).take(count);
        let members = entries.map(Member::of).collect();
        Ok(Some(Index { members, data_start: start + bytes.len() as u64 }))
    }

    /// Searches by halves, as the engine does, so a member of an unsorted index can stay hidden here too.
    pub fn find(&self, name: &str) -> Option<&Member> {
        let hash = name_hash(name);
        let mut rest = &self.members[..];
        while let Some(middle) = rest.get(rest.len() / 2) {
            rest = match hash.cmp(&middle.hash) {
                Ordering::Equal => return Some(middle),
                Ordering::Less => &rest[..rest.len() / 2],
                Ordering::Greater => &rest[rest.len() / 2 + 1..],
            };
        }
        None
    }
}
