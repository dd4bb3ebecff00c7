//! Any bytes as a sprite, a palette and a voxel.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rulestack::format::sprite::{Frame, Palette, has_voxel_frames, is_whole_voxel};

fuzz_target!(|bytes: &[u8]| {
    for number in 0..3 {
        if let Ok(frame) = Frame::read(bytes, number) {
            assert_eq!(frame.indices.len(), frame.width * frame.height);
        }
    }
    assert_eq!(Palette::read(bytes).is_ok(), bytes.len() >= 768);
    assert!(!has_voxel_frames(bytes) || bytes.len() >= 20);
    assert!(!is_whole_voxel(bytes) || bytes.len() >= 32);
});
