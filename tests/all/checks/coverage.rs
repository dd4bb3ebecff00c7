//! No check goes without a case, and no fix goes untried.
//!
//! Tests cannot be listed while they run, so this reads the snapshots in their source.

use std::path::Path;

use super::harness::all_codes;
use crate::common::files_in;

/// The checks that never offer a fix. Every other needs a case in which its fix is offered.
const WITHOUT_FIX: &[&str] = &[
    "argument-out-of-range",
    "bad-condition",
    "bad-jump",
    "bad-weight",
    "briefing-cut-short",
    "broken-archive",
    "broken-inheritance",
    "broken-settings",
    "broken-voxel",
    "change-into-global-object",
    "change-script-idles",
    "condition-needs-other-side",
    "constant-condition",
    "defense-needs-enemy",
    "defense-rated-zero",
    "difficulty-unlike-name",
    "difficulty-without-ai-triggers",
    "empty-script",
    "empty-task-force",
    "events-never-met",
    "extension-syntax",
    "fires-every-frame",
    "half-defensive-trigger",
    "house-not-in-play",
    "houses-out-of-order",
    "idle-map-trigger",
    "key-not-settable",
    "map-needs-firestorm",
    "map-trigger-circle",
    "map-trigger-cut-short",
    "masked-by-expansion",
    "merge-conflict",
    "misplaced-key",
    "missing-file",
    "missing-lobby-file",
    "missing-sample",
    "missing-waypoint",
    "name-shadows-id",
    "names-in-code-page",
    "negative-count",
    "never-succeeds",
    "no-buildup",
    "no-factory",
    "no-tagged-objects",
    "no-war-factory",
    "no-way-to-lose",
    "no-way-to-win",
    "nul-bytes",
    "object-owner-not-in-play",
    "one-way-alliance",
    "options-fight",
    "other-game",
    "position-past-list",
    "prerequisite-circle",
    "reinforcement-repeats-member",
    "row-without-trigger",
    "section-in-wrong-file",
    "team-position-out-of-range",
    "team-without-owner",
    "team-without-script",
    "team-without-task-force",
    "tech-level-too-high",
    "too-few-defensive-teams",
    "too-many-lobby-files",
    "trigger-for-nobody",
    "trigger-line-short",
    "trigger-never-enabled",
    "trigger-owner-not-in-play",
    "two-countdowns",
    "two-registries",
    "type-id-too-long",
    "unbuildable-prerequisite",
    "uncached-sprite",
    "unknown-condition-object",
    "unknown-event-or-action",
    "unknown-house",
    "unknown-keys",
    "unknown-mission",
    "unknown-placed-type",
    "unknown-team-in-action",
    "unknown-trigger-or-tag",
    "unreachable-lines",
    "unread-slot",
    "unreadable-map",
    "unsafe-id",
    "variable-never-read",
    "variable-never-set",
    "variable-out-of-range",
    "victory-held",
    "waits-for-no-passengers",
    "waypoint-forms-differ",
    "waypoint-out-of-range",
    "wrong-parameter-kind",
];

/// The source of each test in this folder that is not ignored.
fn tests() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/all/checks");
    let mut tests = Vec::new();
    for (name, bytes) in files_in(&folder) {
        if !name.ends_with(".rs") {
            continue;
        }
        for test in String::from_utf8(bytes).unwrap().split("#[test]").skip(1) {
            if !test.trim_start().starts_with("#[ignore") {
                tests.push(test.to_owned());
            }
        }
    }
    tests
}

/// Whether a test's snapshot holds a problem of this check.
fn reports(test: &str, code: &str) -> bool {
    test.contains(&format!("[{code}]: "))
}

/// The file of cases that mirrors the file which declares a check.
fn file_for(code: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/insight/check");
    for (name, bytes) in files_in(&folder) {
        if String::from_utf8_lossy(&bytes).contains(&format!("\"{code}\"")) {
            return format!("tests/all/checks/{name}");
        }
    }
    "tests/all/checks".into()
}

#[test]
fn every_check_has_a_case() {
    let tests = tests();
    let mut faults = Vec::new();
    for code in all_codes() {
        if !tests.iter().any(|test| reports(test, code)) {
            faults.push(format!("{code} has no case. Add one to {}.", file_for(code)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_check_with_a_fix_has_a_case_that_offers_it() {
    let tests = tests();
    let codes = all_codes();
    let mut faults = Vec::new();
    for code in &codes {
        // The words end both "safe fix: " and "unsafe fix: ".
        let is_fixed = tests.iter().any(|test| reports(test, code) && test.contains("safe fix: "));
        let is_listed = WITHOUT_FIX.contains(code);
        if is_fixed && is_listed {
            faults.push(format!("{code} has a fix. Take it out of WITHOUT_FIX in {}.", file!()));
        } else if !is_fixed && !is_listed {
            faults.push(format!(
                "No case offers a fix for {code}. Add one to {}, or, if the check has no fix, \
                 list it in WITHOUT_FIX in {}.",
                file_for(code),
                file!()
            ));
        }
    }
    for code in WITHOUT_FIX {
        if !codes.contains(code) {
            faults.push(format!("{code} is no check. Take it out of WITHOUT_FIX in {}.", file!()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
