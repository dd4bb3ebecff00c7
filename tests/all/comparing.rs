//! `compare`: against a folder or a revision, and as patch notes.

use std::process::Command;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::common::{Mod, files_in};

/// A copy of the sample beside a game, where a command finds it as `old`.
fn put_sample_beside(game: &Mod) {
    let old = game.scratch.path().join("old");
    std::fs::create_dir(&old).unwrap();
    rulestack::workspace::write_sample(&old).unwrap();
}

pub(crate) fn git(game: &Mod, arguments: &str) {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=Test", "-c", "user.email=test@example.org"]);
    command.args(["-c", "commit.gpgsign=false", "-c", "tag.gpgsign=false"]);
    let output = command.args(arguments.split(' ')).current_dir(&game.root).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// The sample, committed and tagged `v1`.
pub(crate) fn released_sample() -> Mod {
    let game = Mod::sample();
    for arguments in ["init -q", "add .", "commit -q -m First", "tag v1"] {
        git(&game, arguments);
    }
    game
}

#[track_caller]
fn assert_no_difference(answer: &Value) {
    for list in ["added", "removed", "changes"] {
        assert_eq!(answer[list], json!([]), "{list}");
    }
}

fn next_release() -> Mod {
    let game = Mod::sample();
    put_sample_beside(&game);
    game.ok("set RULES.INI BULWARK Cost 880");
    game.ok("set RULES.INI Cannon90 Damage 45");
    game.ok("set RULES.INI General BuildSpeed 0.5");
    game.replace("RULES.INI", "[AircraftTypes]", "NEW=MULE\r\n[AircraftTypes]");
    game.replace(
        "RULES.INI",
        "[BLOB]",
        "[MULE]\r\nName=Mule\r\nOwner=Cinder\r\nTechLevel=2\r\nCost=300\r\n[BLOB]",
    );
    game.replace("AI.INI", "Max=", "Max=1");
    game
}

#[test]
fn differences_from_a_folder() {
    assert_snapshot!(next_release().ok("compare --against old --mode campaign"), @"
    5 differences from old to Мод é 1, in a campaign with Firestorm
        global section General, BuildSpeed: .8 -> 0.5
        vehicle BULWARK, Cost: 850 -> 880
        weapon Cannon90, Damage: 60 -> 45
      + vehicle MULE
        team M_HOME, Max: 3 -> 13
    This covers the rules, the art and the AI. It leaves out maps.
    ");
}

#[test]
fn patch_notes_are_in_the_players_words() {
    assert_snapshot!(next_release().ok("compare --against old --mode campaign --notes"), @"
    # Changes from old to Мод é 1

    ## Meridian

    - **Bulwark Tank**: cost 850 → 880; weapon's damage 60 → 45; kills a Scorcher in 8 shots, was 6
    - **Gun Tower**: weapon's damage 60 → 45; kills a Jackal Buggy in 7 shots, was 5

    ## Cinder

    - **Mule**: new, costs 300

    ## Other rules

    - **General**: build speed .8 → 0.5

    ## Computer players

    - **Teams**: 1 changed (Meridian home guard)
    ");
}

#[test]
fn a_default_that_reaches_every_unit_is_told_once() {
    let game = Mod::sample();
    put_sample_beside(&game);
    game.ok("set RULES.INI General TargetDistanceCoefficientDefault -3");
    let notes = game.ok("compare --against old --notes");
    assert_eq!(notes.matches("target distance coefficient").count(), 2, "{notes}");
}

#[test]
fn the_csv_has_a_row_for_each_difference() {
    let game = next_release();
    let answer = game.json("compare --against old");
    let count: usize = ["added", "removed", "changes"]
        .iter()
        .map(|list| answer[list].as_array().unwrap().len())
        .sum();
    let csv = game.ok("compare --against old --csv");
    assert_eq!(
        csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).count(),
        count
    );
}

#[test]
fn the_sample_does_not_differ_from_its_cleaned_export() {
    let game = Mod::sample();
    game.ok("export --out cleaned");
    assert!(!files_in(&game.scratch.path().join("cleaned")).is_empty());
    for scenario in ["--mode campaign --firestorm off", "--mode skirmish --firestorm on"] {
        assert_no_difference(&game.json(&format!("compare --against cleaned {scenario}")));
    }
}

#[test]
fn renumbering_is_no_difference() {
    let game = Mod::with(&[]);
    let write = |folder: &str, buildings: &str, position: u32| {
        game.write(
            &format!("{folder}RULES.INI"),
            format!("[BuildingTypes]\n{buildings}\n[SILO]\nCost=1\n[MAST]\nCost=2\n"),
        );
        game.write(
            &format!("{folder}AI.INI"),
            format!("[ScriptTypes]\n{position}=Raid\n[Raid]\n0=46,{position}\n"),
        );
    };
    write("", "0=SILO\n1=MAST", 1);
    write("../old/", "0=MAST\n1=SILO", 0);
    assert_no_difference(&game.json("compare --against old"));

    write("../old/", "0=MAST\n1=SILO", 1);
    assert_eq!(game.json("compare --against old")["changes"][0]["id"], "Raid");
}

#[test]
fn a_revision_is_read_through_git() {
    let game = released_sample();
    assert_no_difference(&game.json("compare --revision v1 --map landfall.map"));
    game.replace("Maps/saltflats.mpr", "Damage=90", "Damage=95");
    let before = game.files();
    let change = &game.json("compare --revision v1 --map saltflats.mpr")["changes"][0];
    assert_eq!([&change["key"], &change["before"], &change["after"]], ["Damage", "90", "95"]);
    assert_eq!(game.files(), before);
}

#[test]
fn a_wrong_revision_is_refused_with_those_that_exist() {
    let game = released_sample();
    game.refuses("compare --revision v2", "v1");
    game.refuses("compare --revision=--output=written", "no revision --output=written");
    Mod::sample().refuses("compare --revision HEAD", "no git repository");
}

#[test]
fn notes_give_each_changed_lobby_file_its_own_part_whether_it_is_chosen_or_not() {
    let game = crate::lobby::with_client();
    for arguments in ["init -q", "add .", "commit -q -m First"] {
        git(&game, arguments);
    }
    game.ok("set RULES.INI BULWARK Cost 880");
    let fast = "INI/Game Options/Fast.ini";
    game.write(fast, "[JACKAL]\r\nSpeed=15\r\n");
    game.write("INI/Map Code/Difficulty Hard.ini", "[FERRY]\r\nCost=444\r\n");
    game.write(
        "INI/Game Options/Frail.ini",
        "; Only a comment is new.\r\n[JACKAL]\r\nStrength=1\r\n",
    );

    let notes = |options: &str| {
        let answer = game.json(&format!("compare --revision HEAD --notes{options}"));
        answer["notes"].as_str().unwrap().to_owned()
    };
    let usual = notes("");
    assert_snapshot!(usual.split_once('\n').unwrap().1, @"

    ## Meridian

    - **Bulwark Tank**: cost 850 → 880

    ## Only with Difficulty Hard

    ### Meridian

    - **Ferry**: cost 333 → 444

    ## Only with Pace: Fast

    ### Cinder

    - **Jackal Buggy**: speed 14 → 15
    ");
    assert_eq!(notes(" --option cmbPace=Fast"), usual);
    assert!(notes(" --option chkVeterans=on").contains("As played with Veteran Patch."));
}
