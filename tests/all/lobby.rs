//! The files that the CnCNet client merges into the map: which, in what order, and edits to them.

use insta::assert_snapshot;
use serde_json::json;

use crate::common::{Mod, edit};

pub(crate) const VETERANS: &str = "INI/Game Options/Veterans.ini";
pub(crate) const GLOBAL_CODE: &str = "INI/Map Code/GlobalCode.ini";

/// The sample mod, installed with a client.
pub(crate) fn with_client() -> Mod {
    let game = Mod::sample();
    let files = [
        ("Resources/ClientDefinitions.ini", "[Settings]"),
        (
            "Resources/SkirmishLobby.ini",
            "[SkirmishLobby]|$CC0=chkVeterans:GameLobbyCheckBox|$CC1=chkCrates:GameLobbyCheckBox|\
             $CC2=cmbPace:GameLobbyDropDown|$CC3=chkShort:GameLobbyCheckBox|\
             [chkVeterans]|Text=Veteran Patch|CustomIniPath=INI/Game Options/Veterans.ini|\
             [chkCrates]|Text=Sturdy Scouts|Checked=True|Reversed=True|\
             CustomIniPath=INI/Game Options/Frail.ini|\
             [cmbPace]|OptionName=Pace|DataWriteMode=MapCode|\
             Items=none,INI/Game Options/Fast.ini|ItemLabels=Usual,Fast|\
             [chkShort]|Text=Short Game|SpawnIniOption=ShortGame|\
             [chkUnlisted]|Text=Unlisted|Checked=True|CustomIniPath=INI/Game Options/Frail.ini",
        ),
        (
            "INI/MPMaps.ini",
            "[GameModes]|0=Default|1=Siege|[Siege]|ForcedOptions=SiegeForced|\
             [SiegeForced]|chkVeterans=true|[MultiMaps]|0=Maps/saltflats|\
             [Maps/saltflats]|GameModes=Siege,Default",
        ),
        ("INI/Map Code/Default.ini", "[JACKAL]|Sight=7"),
        ("INI/Map Code/Siege.ini", "[JACKAL]|Sight=3"),
        (GLOBAL_CODE, "[FERRY]|Cost=111"),
        ("INI/Map Code/MultiplayerGlobalCode.ini", "[FERRY]|Cost=222"),
        ("INI/Map Code/Difficulty Hard.ini", "[FERRY]|Cost=333"),
        (
            VETERANS,
            "[JACKAL]|Cost=700|Speed=8|[Shell155]|Damage=70|[GameModeIncludes]|\
             Siege=INI/Game Options/Siege Veterans.ini",
        ),
        ("INI/Game Options/Siege Veterans.ini", "[JACKAL]|Cost=750"),
        ("INI/Game Options/Frail.ini", "[JACKAL]|Strength=1"),
        ("INI/Game Options/Fast.ini", "[JACKAL]|Speed=14"),
    ];
    for (name, text) in files {
        game.write(name, text.replace('|', "\r\n") + "\r\n");
    }
    game
}

#[test]
fn the_lobbys_defaults_apply_without_a_map() {
    let game = with_client();
    assert_eq!(game.value("JACKAL Sight --mode skirmish"), "7");
    assert_eq!(game.value("FERRY Cost --mode skirmish"), "111");
    let alone = Mod::sample();
    for key in ["JACKAL Cost", "JACKAL Strength"] {
        let line = format!("{key} --mode skirmish");
        assert_eq!(game.value(&line), alone.value(&line));
    }
    let cost = alone.value("FERRY Cost");
    assert_eq!(game.value("FERRY Cost --mode skirmish --client off"), cost);
    assert_eq!(game.value("FERRY Cost --mode campaign"), cost);
}

#[test]
fn each_choice_merges_its_file() {
    let game = with_client();
    let value = |line: &str| game.value(&format!("{line} --mode skirmish"));
    assert_eq!(value("JACKAL Cost --option chkVeterans=on"), "700");
    assert_eq!(value("JACKAL Strength --option chkCrates=off"), "1");
    assert_eq!(value("JACKAL Speed --option chkVeterans=on --option cmbPace=fast"), "14");
    assert_eq!(value("JACKAL Cost --game-mode Siege"), "750");
    assert_eq!(value("FERRY Cost --online"), "222");
    assert_eq!(game.value("FERRY Cost --mode campaign --difficulty hard"), "333");
}

#[test]
fn a_map_brings_its_first_game_mode_and_loses_to_the_options() {
    let game = with_client();
    assert_eq!(game.value("JACKAL Sight --map saltflats.mpr"), "3");
    assert_eq!(game.value("Shell155 Damage --map saltflats.mpr"), "70");
    assert_eq!(game.value("Shell155 Damage --map saltflats.mpr --game-mode Default"), "90");
}

#[test]
fn a_reset_is_judged_on_the_merged_section() {
    let game = with_client();
    game.write(VETERANS, "[Piercing]\nProneDamage=10%\n");
    let verses = || game.value("Piercing Verses --mode skirmish --option chkVeterans=on");
    assert_eq!(verses(), "100%,100%,100%,100%,100%");
    game.write(GLOBAL_CODE, "[Piercing]\nVerses=1%,2%,3%,4%,5%\n");
    assert_eq!(verses(), "1%,2%,3%,4%,5%");
}

#[test]
fn an_edit_to_an_option_brings_its_companions() {
    let game = with_client();
    let verses = game.value("Piercing Verses");
    let before = game.files();
    let mut workspace = game.open();
    let layer = workspace.analysis().game.lobby.as_ref().unwrap().layer_at(&game.path(VETERANS));
    edit(&mut workspace, |editor| editor.set(layer.unwrap(), "Piercing", "ProneDamage", "10%"));
    workspace.save().unwrap();
    assert!(game.changes(&before).iter().all(|line| line.starts_with(&format!("{VETERANS} +"))));
    let with_option =
        |key| game.value(&format!("Piercing {key} --mode skirmish --option chkVeterans=on"));
    assert_eq!(with_option("Verses"), verses);
    assert_eq!(with_option("ProneDamage"), "10%");
}

#[test]
fn a_rename_reaches_the_options_that_are_off() {
    let game = with_client();
    game.ok("rename JACKAL HYENA");
    assert_eq!(game.text("INI/Game Options/Fast.ini"), "[HYENA]\r\nSpeed=14\r\n");
    assert_eq!(game.value("HYENA Cost --mode skirmish --game-mode Siege"), "750");
}

#[test]
fn the_files_bring_no_problems_and_a_leak_is_a_hint() {
    let severities = |game: &Mod| {
        let report = game.json("check --mode skirmish --option chkVeterans=on");
        let problems = report["problems"].as_array().unwrap().clone();
        assert!(
            problems.iter().all(|problem| !problem["file"].as_str().unwrap().contains("INI/")),
            "{problems:#?}"
        );
        let leaks = problems.into_iter().filter(|problem| problem["code"] == "leak");
        leaks.map(|problem| problem["severity"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(severities(&with_client()), [json!("hint")]);
}

#[test]
fn a_mistake_in_an_option_that_is_off_is_found() {
    let game = with_client();
    game.write("INI/Game Options/Frail.ini", "[JACKAL]\nPrimary=Chaingum\n");
    assert_eq!(game.run("check --mode skirmish").status.code(), Some(1));
}

#[test]
fn what_is_unknown_is_refused_with_what_exists() {
    let game = with_client();
    game.refuses("get JACKAL Cost --option chkNone=on", "chkVeterans, chkCrates, cmbPace");
    game.refuses("get JACKAL Cost --option cmbPace=slow", "Usual, Fast");
    game.refuses("get JACKAL Cost --game-mode Duel", "Default, Siege");
}

#[test]
fn the_options_are_listed() {
    assert_snapshot!(with_client().ok("options --map saltflats.mpr"), @"
    Game modes
      Default
      Siege (chosen)
    Options that merge a file
      chkVeterans=on               Veteran Patch            Veterans.ini (forced by the map or the game mode)
      chkCrates=on                 Sturdy Scouts            Frail.ini
      cmbPace=Usual                Pace                     Usual | Fast
    ");
}
