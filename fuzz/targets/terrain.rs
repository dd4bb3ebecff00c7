//! Any bytes as packed blocks, and as a map to draw.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rulestack::engine::Engine;
use rulestack::format::ini::Document;
use rulestack::format::pack::{Codec, unpack_blocks};
use rulestack::insight::picture::{MapPicture, Theater};
use rulestack::model::analysis::Analysis;
use rulestack::model::game::{Game, Mode, Scenario};

const LIMIT: usize = 1 << 18;

fuzz_target!(|bytes: &[u8]| {
    for codec in [Codec::Lzo, Codec::Lcw] {
        assert!(unpack_blocks(bytes, codec, LIMIT).is_none_or(|data| data.len() <= LIMIT));
    }
    let map = Document::parse(bytes);
    let analysis = Analysis::new(Game::new(Engine::standard()), Scenario::new(Mode::Skirmish, false));
    if let Ok(picture) = MapPicture::of_ground(&map, analysis.rules(), &Theater::read(&map)) {
        let image = picture.flattened(0.1, &[], 0);
        assert_eq!(image.pixels.len(), image.width * image.height);
    }
});
