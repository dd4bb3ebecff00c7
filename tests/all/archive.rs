//! Builds archives, which the product itself never writes.

use rulestack::format::mix::name_hash;

/// A MIX archive, with or without the flags and the checksum of the later format.
pub fn archive(members: &[(&str, &[u8])], has_checksum: bool) -> Vec<u8> {
    let mut members = members.to_vec();
    members.sort_by_key(|(name, _)| name_hash(name));
    let data = members.iter().flat_map(|(_, bytes)| bytes.iter().copied()).collect::<Vec<_>>();
    let mut bytes = if has_checksum { vec![0, 0, 1, 0] } else { Vec::new() };
    bytes.extend(
        (members.len() as u16).to_le_bytes().into_iter().chain((data.len() as u32).to_le_bytes()),
    );
    let mut offset = 0;
    for (name, member) in members {
        bytes.extend(
            [name_hash(name) as u32, offset, member.len() as u32]
                .into_iter()
                .flat_map(u32::to_le_bytes),
        );
        offset += member.len() as u32;
    }
    [bytes, data, vec![0; if has_checksum { 20 } else { 0 }]].concat()
}
