//! Every documented crash is found where it happens, and not where it nearly does.

mod cases;
mod harness;

use harness::{Case, game_after, problems_of};
use rulestack::edit::Editor;
use rulestack::engine::{Release, crashes};
use rulestack::insight::check::{Severity, Silenced, check};
use rulestack::model::crashes::find_crashes;
use rulestack::model::game::{LayerId, NoMaps};

use crate::common::Mod;

fn all_cases() -> impl Iterator<Item = &'static Case> {
    let tables =
        [cases::WEAPONS, cases::UNITS, cases::PARTICLES, cases::ART, cases::GLOBALS, cases::MAPS];
    tables.into_iter().flatten()
}

fn messages(changes: &str, release: Release) -> Vec<String> {
    find_crashes(&game_after(changes, release)).iter().map(|found| found.message()).collect()
}

#[test]
fn the_game_of_the_cases_has_no_crash() {
    assert_eq!(messages("", Release::V0_2_0), [""; 0]);
    assert_eq!(messages("", Release::V0_3_0), [""; 0]);
}

#[test]
fn each_mistake_is_reported_and_its_fix_works() {
    let mut text = String::new();
    for Case { code, mistake, .. } in all_cases() {
        let game = game_after(mistake, Release::V0_2_0);
        let problems = problems_of(code, &game);
        text += &format!("{mistake}\n");
        let Some(problem) = problems.first() else {
            text += "  MISSED\n";
            continue;
        };
        text += &format!("  {}[{code}]: {}\n", problem.severity, problem.message);
        if let Some(fix) = &problem.fix {
            let change = Editor::new(&game, &NoMaps).repair(&fix.label, &fix.repairs).unwrap();
            assert!(problems_of(code, &change.after).is_empty(), "{mistake}: {}", fix.label);
            text += &format!("  fix: {}\n", fix.label);
        }
    }
    assert!(!text.contains("MISSED"), "{text}");
    insta::assert_snapshot!("messages", text);
}

#[test]
fn no_near_miss_is_reported() {
    let mut reported = Vec::new();
    for Case { code, near_miss, .. } in all_cases() {
        for problem in problems_of(code, &game_after(near_miss, Release::V0_2_0)) {
            reported.push(format!("{near_miss}: {}", problem.message));
        }
    }
    assert_eq!(reported, [""; 0]);
}

#[test]
fn every_row_has_a_case() {
    let mut untried: Vec<_> = crashes::all().collect();
    for case in all_cases() {
        for found in find_crashes(&game_after(case.mistake, Release::V0_2_0)) {
            untried.retain(|&row| row.code != case.code || !std::ptr::eq(row, found.crash));
        }
    }
    let untried: Vec<_> = untried.iter().map(|row| (row.code, row.fault)).collect();
    assert_eq!(untried, []);
}

#[test]
fn a_crash_ends_with_the_release_that_mends_it() {
    assert_eq!(messages("AudioVisual.MoveFlash=", Release::V0_2_0).len(), 1);
    assert_eq!(messages("AudioVisual.MoveFlash=", Release::V0_3_0), [""; 0]);
}

#[test]
fn a_mistyped_weapon_is_one_error_with_the_name_that_was_meant() {
    let game = game_after("JEEP.Primary=PodGnu", Release::V0_2_0);
    let mut problems = check(&game, &Silenced::default());
    problems.retain(|problem| problem.message.contains("PodGnu"));
    let [problem] = &problems[..] else { panic!("{problems:#?}") };
    assert_eq!(problem.severity, Severity::Error);
    assert!(problem.message.starts_with("Jeep fires PodGnu"), "{}", problem.message);
    assert!(problem.message.ends_with("Did you mean PodGun?"), "{}", problem.message);
    assert_eq!(problem.fix.as_ref().unwrap().label, "Write PodGun");
}

#[test]
fn a_mod_without_base_rules_gets_one_message() {
    let game = Mod::with(&[("MPLAYER.INI", "[General]\nBuildSpeed=2\n[TANK]\nPrimary=Gun\n")]);
    let workspace = game.open();
    let problems = check(workspace.analysis(), &Silenced::default());
    let codes: Vec<&str> = problems.iter().map(|problem| problem.check.code).collect();
    assert_eq!(codes, ["missing-file"]);
}

#[test]
fn the_sample_crashes_in_no_scenario_and_on_no_map() {
    let game = Mod::sample();
    for map in [None, Some("landfall.map"), Some("saltflats.mpr"), Some("badlands.sed")] {
        let mut workspace = game.open();
        workspace.open_map(map.map(std::path::Path::new)).unwrap();
        let analysis = workspace.analysis();
        for scenario in analysis.game.scenarios() {
            let found = find_crashes(&analysis.in_scenario(scenario));
            let messages: Vec<String> = found.iter().map(|found| found.message()).collect();
            assert_eq!(messages, [""; 0], "{map:?} in a {scenario}");
        }
    }
}

#[test]
fn an_edit_tells_of_the_crash_that_it_brings_to_another_scenario() {
    let skirmish = game_after("Pop.ROF=0 mp:Pop.ROF=9", Release::V0_2_0);
    let editor = Editor::new(&skirmish, &NoMaps);
    // The campaign crashes on Pop already, which is no news.
    let change = editor.set(LayerId::Rules, "Pop", "Damage", "20").unwrap();
    assert!(change.new_crashes.is_empty() && !change.needs_consent());

    let skirmish = game_after("mp:Pop.ROF=9", Release::V0_2_0);
    let change = Editor::new(&skirmish, &NoMaps).set(LayerId::Rules, "Pop", "ROF", "0").unwrap();
    let [sentence] = &change.new_crashes[..] else { panic!("{:?}", change.new_crashes) };
    assert!(sentence.starts_with("In a campaign without Firestorm: Jeep fires Pop"), "{sentence}");
    assert!(change.needs_consent());
}
