//! The index of a MIX archive: plain, checksummed or encrypted.
//!
//! An archive has flags unless it is of the oldest kind, a wrapped key if it is encrypted, a header
//! that counts its members, one record for each, and then the members' data.

use std::cmp::Ordering;

use base64::prelude::{BASE64_STANDARD, Engine};
use blowfish::Blowfish;
use blowfish::cipher::{BlockCipherDecrypt, KeyInit};
use num_bigint::BigUint;

/// The widely published public key that unwraps an encrypted index: a tag, a length and the
/// modulus.
const PUBLIC_KEY: &str = "AihRvNoIbTn85FZRYNZRcT+i6KpU+maCsEqr3Q5q+LDB5tH7Tz2qQ38V";
const MODULUS_OFFSET: usize = 2;
const PUBLIC_EXPONENT: u32 = 65537;
const WRAPPED_BLOCK_LENGTH: usize = 40;
const UNWRAPPED_BLOCK_LENGTH: usize = 39;
const CIPHER_KEY_LENGTH: usize = 56;
const CIPHER_BLOCK_LENGTH: usize = 8;

const ENCRYPTED_FLAG: u16 = 2;
const FLAGS_LENGTH: u64 = 4;
const FLAGS_AND_KEY_LENGTH: u64 = 84;
const HEADER_LENGTH: usize = 6;
const RECORD_LENGTH: usize = 12;

/// Archives store this hash in place of a member's name.
pub fn name_hash(name: &str) -> i32 {
    let mut bytes = name.to_ascii_uppercase().into_bytes();
    // A last word of under four bytes is filled up with its length, then with its first byte.
    let last_word_length = bytes.len() % 4;
    if last_word_length > 0 {
        let filler = bytes[bytes.len() - last_word_length];
        bytes.push(last_word_length as u8);
        bytes.resize(bytes.len().next_multiple_of(4), filler);
    }
    crc32fast::hash(&bytes) as i32
}

/// One file within an archive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MixMember {
    /// The [`name_hash`] of its name.
    pub hash: i32,
    /// From the start of the members' data.
    pub offset: u64,
    /// In bytes.
    pub length: u64,
}

impl MixMember {
    fn of(record: &[u8]) -> MixMember {
        let (words, _) = record.as_chunks::<4>();
        MixMember {
            hash: i32::from_le_bytes(words[0]),
            offset: u32::from_le_bytes(words[1]).into(),
            length: u32::from_le_bytes(words[2]).into(),
        }
    }
}

/// Where the header and the records are, and how they are to be read.
struct IndexStorage {
    start: u64,
    cipher: Option<Blowfish>,
}

impl IndexStorage {
    /// Takes an archive's first bytes. `None` if they end within its key.
    fn of(lead: &[u8]) -> Option<IndexStorage> {
        // The oldest kind begins with its count of members instead of two zeros.
        if !lead.starts_with(&[0, 0]) {
            return Some(IndexStorage { start: 0, cipher: None });
        }
        if let [_, _, low, high, wrapped_key @ ..] = lead
            && u16::from_le_bytes([*low, *high]) & ENCRYPTED_FLAG != 0
        {
            let cipher = unwrap_cipher(wrapped_key)?;
            return Some(IndexStorage { start: FLAGS_AND_KEY_LENGTH, cipher: Some(cipher) });
        }
        Some(IndexStorage { start: FLAGS_LENGTH, cipher: None })
    }

    /// The index's first bytes in the clear, in whole blocks if it is encrypted. `None` if the
    /// archive ends before.
    fn read<E>(
        &self,
        read_part: &impl Fn(u64, u64) -> Result<Vec<u8>, E>,
        mut length: usize,
    ) -> Result<Option<Vec<u8>>, E> {
        if self.cipher.is_some() {
            length = length.next_multiple_of(CIPHER_BLOCK_LENGTH);
        }
        let mut bytes = read_part(self.start, length as u64)?;
        if bytes.len() != length {
            return Ok(None);
        }
        if let Some(cipher) = &self.cipher {
            let (blocks, _) = bytes.as_chunks_mut::<CIPHER_BLOCK_LENGTH>();
            for block in blocks {
                cipher.decrypt_block(block.into());
            }
        }
        Ok(Some(bytes))
    }
}

/// The cipher whose key an archive carries, wrapped with RSA.
fn unwrap_cipher(wrapped_key: &[u8]) -> Option<Blowfish> {
    let public_key = BASE64_STANDARD.decode(PUBLIC_KEY).ok()?;
    let modulus = BigUint::from_bytes_be(public_key.get(MODULUS_OFFSET..)?);
    let exponent = BigUint::from(PUBLIC_EXPONENT);
    let mut key = Vec::new();
    for block in wrapped_key.chunks(WRAPPED_BLOCK_LENGTH) {
        let mut unwrapped = BigUint::from_bytes_le(block).modpow(&exponent, &modulus).to_bytes_le();
        unwrapped.resize(UNWRAPPED_BLOCK_LENGTH, 0);
        key.extend(unwrapped);
    }
    Blowfish::new_from_slice(key.get(..CIPHER_KEY_LENGTH)?).ok()
}

/// An archive's table of contents.
#[derive(Clone, Debug, PartialEq)]
pub struct MixIndex {
    /// As they are stored, which should be in the order of their hashes.
    pub members: Vec<MixMember>,
    /// Where in the archive the members' data begins.
    pub data_start: u64,
}

impl MixIndex {
    /// `read_part` gives up to so many bytes from an offset. `None` if they are no archive, or end
    /// within its index.
    pub fn read<E>(
        read_part: impl Fn(u64, u64) -> Result<Vec<u8>, E>,
    ) -> Result<Option<MixIndex>, E> {
        let lead = read_part(0, FLAGS_AND_KEY_LENGTH)?;
        let Some(storage) = IndexStorage::of(&lead) else { return Ok(None) };
        let Some(header) = storage.read(&read_part, HEADER_LENGTH)? else { return Ok(None) };
        let signed_count = i16::from_le_bytes([header[0], header[1]]);
        let Ok(count) = usize::try_from(signed_count) else { return Ok(None) };

        let index_length = HEADER_LENGTH + RECORD_LENGTH * count;
        let Some(bytes) = storage.read(&read_part, index_length)? else { return Ok(None) };
        let records = bytes[HEADER_LENGTH..index_length].chunks_exact(RECORD_LENGTH);
        let members = records.map(MixMember::of).collect();
        Ok(Some(MixIndex { members, data_start: storage.start + bytes.len() as u64 }))
    }

    /// Searches by halves, as the engine does, so a member of an unsorted index can stay hidden
    /// here too.
    pub fn find(&self, name: &str) -> Option<&MixMember> {
        let hash = name_hash(name);
        let mut rest = &self.members[..];
        while !rest.is_empty() {
            let middle = rest.len() / 2;
            match hash.cmp(&rest[middle].hash) {
                Ordering::Equal => return Some(&rest[middle]),
                Ordering::Less => rest = &rest[..middle],
                Ordering::Greater => rest = &rest[middle + 1..],
            }
        }
        None
    }
}
