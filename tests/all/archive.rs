//! Builds archives and sprites, which the product itself never writes.

use rulestack::format::mix::name_hash;

/// The later format begins with flags, of which this one says that a checksum follows the data.
const CHECKSUM_FLAGS: [u8; 4] = [0, 0, 1, 0];
const CHECKSUM_LENGTH: usize = 20;

/// A MIX archive of the oldest format, from each member's name and bytes.
pub(super) fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut members = members.to_vec();
    members.sort_by_key(|(name, _)| name_hash(name));
    let mut records = Vec::new();
    let mut data = Vec::new();
    for (name, bytes) in &members {
        let offset = data.len() as u32;
        let length = bytes.len() as u32;
        records.extend(name_hash(name).to_le_bytes());
        records.extend(offset.to_le_bytes());
        records.extend(length.to_le_bytes());
        data.extend_from_slice(bytes);
    }

    let mut archive = Vec::new();
    archive.extend((members.len() as u16).to_le_bytes());
    archive.extend((data.len() as u32).to_le_bytes());
    archive.extend(records);
    archive.extend(data);
    archive
}

/// The same in the later format. Nothing reads the checksum, so it is all zeros.
pub(super) fn archive_with_checksum(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = CHECKSUM_FLAGS.to_vec();
    bytes.extend(archive(members));
    bytes.extend([0; CHECKSUM_LENGTH]);
    bytes
}

/// An SHP file of one uncompressed frame, from its rows of positions in a palette.
pub(super) fn sprite(width: usize, indices: &[u8]) -> Vec<u8> {
    const PIXELS_START: u32 = 32;
    let width = width as u16;
    let height = indices.len() as u16 / width;
    let mut bytes = Vec::new();
    // The file's header, then the frame's rectangle and its flags.
    for number in [0, width, height, 1, 0, 0, width, height, 0] {
        bytes.extend(number.to_le_bytes());
    }
    bytes.extend([0; 10]);
    bytes.extend(PIXELS_START.to_le_bytes());
    bytes.extend(indices);
    bytes
}
