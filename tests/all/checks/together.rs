//! What holds for the checks as a whole, and for the harness that their cases rely on.

use std::collections::BTreeSet;

use insta::assert_snapshot;

use super::case::*;
use super::harness::{changed_values, codes_in, loaded_values};
use crate::common::Mod;

#[test]
fn the_games_that_the_cases_start_from_are_clean() {
    assert_eq!(codes_in(&game_after(&[])), BTreeSet::new());
    assert_eq!(codes_in(&game_after(&[WITH_FIRESTORM])), BTreeSet::new());
    assert_eq!(codes_in(&game_after(&[WITH_SKIRMISH_MAP])), BTreeSet::new());
}

#[test]
fn missing_rules_do_not_make_every_unit_unknown() {
    let game = Mod::sample();
    for name in [RULES, FIRESTRM, LANGRULE, "LANGFS.INI", MPLAYER, "MPLAYERFS.INI"] {
        std::fs::remove_file(game.path(name)).unwrap();
    }
    let codes = codes_in(&game);
    assert!(codes.contains("missing-file"));
    assert!(!codes.contains("unknown-member"));
    assert!(!codes.contains("unknown-condition-object"));
}

#[test]
fn one_cause_gives_one_problem() {
    let game = game_after(&[replace(AI, "Max=1", "max=3")]);
    assert_eq!(codes_in(&game), BTreeSet::from(["key-case"]));
}

#[test]
fn fixing_all_closes_the_leak_and_leaves_behaviour_alone() {
    let game = Mod::sample();
    game.replace(AI, "Max=2", "max=2");
    let files = game.files();
    let values = loaded_values(&game);

    assert!(game.ok("check --fix").contains("RULES.INI"));

    assert_eq!(game.changes(&files), ["RULES.INI +MinDamage=1"]);
    assert_eq!(changed_values(&values, &loaded_values(&game)), BTreeSet::new());
}

/// If the comparison were blind to these, every safe fix would pass.
#[test]
fn the_comparison_of_values_sees_what_changes_in_only_some_scenarios() {
    let setup = [WITH_FIRESTORM, WITH_SKIRMISH_MAP, append(MPLAYER, "[TANK]\nStrength=200")];
    let before = loaded_values(&game_after(&setup));
    let changed_by = |step| {
        let mut steps = setup.to_vec();
        steps.push(step);
        let changed = changed_values(&before, &loaded_values(&game_after(&steps)));
        Vec::from_iter(changed).join("\n")
    };

    // MPLAYER.INI hides this one in skirmish.
    assert_snapshot!(changed_by(replace(RULES, "Strength=100", "Strength=101")), @"
    --mode campaign --firestorm off: Vehicle 0 [TANK] Strength
    --mode campaign --firestorm on: Vehicle 0 [TANK] Strength
    ");
    assert_snapshot!(changed_by(append(AIFS, "[TeamTypes]\n0=TEAM\n[TEAM]\nMax=3")), @"
    --mode campaign --firestorm on: teams
    --mode skirmish --firestorm on --map arena.map: teams
    --mode skirmish --firestorm on: teams
    ");
    assert_snapshot!(changed_by(append(MAP, "[Gun]\nDamage=51")), @"
    --mode skirmish --firestorm off --map arena.map: Weapon 0 [Gun] Damage
    --mode skirmish --firestorm on --map arena.map: Weapon 0 [Gun] Damage
    ");
}
