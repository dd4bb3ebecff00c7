//! Any bytes survive parsing, and a written value reads back while the others stay.
#![no_main]

use std::sync::Arc;

use rulestack::format::ini::{Document, Draft};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let before = Arc::new(Document::parse(bytes));
    assert_eq!(before.bytes(), bytes);
    before.has_valid_digest();
    let mut draft = Draft::new(before.clone());
    draft.set("A", "k", "é1");
    let after = draft.finish();
    assert_eq!(after.value("A", "k"), Some("é1"));
    for section in before.sections() {
        for entry in section.entries().filter(|entry| (section.name(), entry.key) != ("A", "k")) {
            assert_eq!(after.value(section.name(), entry.key), Some(entry.value));
        }
    }
});
