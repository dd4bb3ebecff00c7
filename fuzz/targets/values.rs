//! Every reader takes any text.
#![no_main]

use std::sync::LazyLock;

use rulestack::engine::{Engine, Kind, ValueType};
use rulestack::model::ai::{ScriptNumbers, start_position, waypoint_number};
use rulestack::model::scripting;
use strum::IntoEnumIterator;

static TYPES: LazyLock<Vec<&ValueType>> = LazyLock::new(|| {
    let mut seen = std::collections::HashSet::new();
    Kind::iter()
        .flat_map(|kind| Engine::standard().keys_of(kind))
        .map(|key| &key.value_type)
        .filter(|kind| seen.insert(std::mem::discriminant(*kind)))
        .collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for value_type in &*TYPES {
        value_type.read(text).and_then(|reading| value_type.spell(&reading.value));
    }
    let _ = (
        scripting::member(text),
        ScriptNumbers::parse(text),
        start_position(text),
        waypoint_number(text),
    );
});
