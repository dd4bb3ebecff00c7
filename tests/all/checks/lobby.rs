//! What goes wrong when the CnCNet client merges its files into a map.

use insta::assert_snapshot;

use super::case::*;

const LOBBY: &str = "Resources/SkirmishLobby.ini";
const FAST: &str = "INI/Game Options/Fast.ini";
const CHEAP: &str = "INI/Game Options/Cheap.ini";
const CONTROLS: &str = "[SkirmishLobby]\n$CC0=chkFast:GameLobbyCheckBox\n$CC1=chkCheap:GameLobbyCheckBox\n\
    [chkFast]\nText=Fast\nChecked=yes\nCustomIniPath=INI/Game Options/Fast.ini\n\
    [chkCheap]\nText=Cheap\nChecked=yes\nCustomIniPath=INI/Game Options/Cheap.ini";
const WITH_CLIENT: &[GameStep<'_>] = &[
    append("Resources/ClientDefinitions.ini", "[Settings]"),
    append(LOBBY, CONTROLS),
    append(FAST, "[TANK]\nSpeed=9"),
    append(CHEAP, "[TANK]\nCost=5"),
];

#[test]
fn line_stops_client() {
    let case = Case {
        code: "line-stops-client",
        setup: WITH_CLIENT,
        mistake: append(FAST, "[BUGGY\nSpeed=9"),
        near_miss: append(FAST, ";[BUGGY"),
    };
    assert_snapshot!(case.run(), @"
    error[line-stops-client]: This header in Fast.ini has no ], so the client stops with an
        error.
    at INI/Game Options/Fast.ini:3: [BUGGY
    unsafe fix: Write [BUGGY]
      @@ INI/Game Options/Fast.ini:2
       Speed=9
      -[BUGGY
      +[BUGGY]
       Speed=9
    ");
}

#[test]
fn header_unseen_by_client() {
    let case = Case {
        code: "header-unseen-by-client",
        setup: WITH_CLIENT,
        mistake: append(FAST, " [BUGGY]\nCost=9"),
        near_miss: append(RULES, " [Slug2]\nAA=no"),
    };
    assert_snapshot!(case.run(), @"
    warning[header-unseen-by-client]: The client does not see the indented [BUGGY], so the keys
        under it join the section above.
    at INI/Game Options/Fast.ini:3:  [BUGGY]
    unsafe fix: Remove the indent
    caveat: In a skirmish without Firestorm, this also changes [BUGGY] Cost from 0 to 9.
    caveat: In a skirmish without Firestorm, this also changes [TANK] Cost from 9 to 0.
      @@ INI/Game Options/Fast.ini:2
       Speed=9
      - [BUGGY]
      +[BUGGY]
       Cost=9
    ");
}

#[test]
fn missing_lobby_file() {
    let case = Case {
        code: "missing-lobby-file",
        setup: WITH_CLIENT,
        mistake: delete(FAST),
        near_miss: replace(LOBBY, "INI/Game Options/Fast.ini", "ini\\game options\\FAST.INI"),
    };
    assert_snapshot!(case.run(), @"
    warning[missing-lobby-file]: There is no Fast.ini, so Fast changes nothing.
    at Resources/SkirmishLobby.ini:7: CustomIniPath=INI/Game Options/Fast.ini
    ");
}

#[test]
fn too_many_lobby_files() {
    let modes = |count: usize| {
        let lines: String = (0..count).map(|number| format!("{number}=Mode{number}\n")).collect();
        format!("[GameModes]\n{lines}")
    };
    let (too_many, many) = (modes(300), modes(200));
    let mut setup = WITH_CLIENT.to_vec();
    let files: Vec<String> =
        (0..300).map(|number| format!("INI/Map Code/Mode{number}.ini")).collect();
    setup.extend(files.iter().map(|file| append(file, "[TANK]\nSight=3")));
    let case = Case {
        code: "too-many-lobby-files",
        setup: &setup,
        mistake: append("INI/MPMaps.ini", &too_many),
        near_miss: append("INI/MPMaps.ini", &many),
    };
    assert_snapshot!(case.run(), @"
    warning[too-many-lobby-files]: The lobby's files from Mode253.ini on are left out.
    at INI/Map Code/Mode253.ini
    ");
}

#[test]
fn merged_key_collision() {
    let mut setup = WITH_CLIENT.to_vec();
    setup.push(append(FAST, "[VehicleTypes]\n1=RACER\n[RACER]\nSpeed=12"));
    let case = Case {
        code: "merged-key-collision",
        setup: &setup,
        mistake: append(CHEAP, "[VehicleTypes]\n1=CART\n[CART]\nCost=1"),
        near_miss: append(CHEAP, "[VehicleTypes]\n2=CART\n[CART]\nCost=1"),
    };
    assert_snapshot!(case.run(), @"
    warning[merged-key-collision]: With Cheap, the key 1 of [VehicleTypes] takes the place of
        RACER in Fast.ini, which is lost.
    at INI/Game Options/Cheap.ini:4: 1=CART
    unsafe fix: Use the ID as the key
      @@ INI/Game Options/Cheap.ini:3
       [VehicleTypes]
      -1=CART
      +CART=CART
       [CART]
    reported after the fix: no-art-section
    also reported: no-art-section, unregistered-section
    ");
}

#[test]
fn options_fight() {
    let case = Case {
        code: "options-fight",
        setup: WITH_CLIENT,
        mistake: append(CHEAP, "Speed=2"),
        near_miss: append(CHEAP, "Speed=9"),
    };
    assert_snapshot!(case.run(), @"
    warning[options-fight]: With both on, Cheap sets [TANK] Speed to 2, and the 9 of Fast is
        lost.
    at INI/Game Options/Cheap.ini:3: Speed=2
    ");
}
