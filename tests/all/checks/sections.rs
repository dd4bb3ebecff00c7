//! Sections that the game does not read, or reads twice, and why.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn two_registries() {
    let case = Case {
        code: "two-registries",
        setup: &[],
        mistake: append(RULES, "[TerrainTypes]\n0=TOWER"),
        near_miss: append(RULES, "[OverlayTypes]\n0=TOWER"),
    };
    assert_snapshot!(case.run(), @"
    hint[two-registries]: The building TOWER is also listed as a type of terrain object.
    at RULES.INI:72: 0=TOWER
    ");
}

#[test]
fn section_case() {
    let case = Case {
        code: "section-case",
        setup: &[],
        mistake: append(MPLAYER, "[Tank]\nCost=1"),
        near_miss: append(MPLAYER, "[TANK]\nCost=1"),
    };
    assert_snapshot!(case.run(), @"
    warning[section-case]: Section names are case-sensitive: the game looks for [TANK], so
        [Tank] in MPLAYER.INI is never read.
    at MPLAYER.INI:1: [Tank]
    unsafe fix: Write [TANK]
      @@ MPLAYER.INI:1
      -[Tank]
      +[TANK]
       Cost=1
    ");
}

#[test]
fn section_case_caused_by_a_reference() {
    let case = Case {
        code: "section-case",
        setup: &[],
        mistake: replace(RULES, "Warhead=Blast", "Warhead=blast"),
        near_miss: append(MPLAYER, "[Gun]\nWarhead=blast"),
    };
    assert_snapshot!(case.run(), @"
    warning[section-case]: Section names are case-sensitive: the game looks for [blast], so
        [Blast] in RULES.INI is never read.
    at RULES.INI:64: Warhead=blast
    unsafe fix: Write Blast
      @@ RULES.INI:63
       Projectile=Slug
      -Warhead=blast
      +Warhead=Blast
    ");
}

#[test]
fn space_in_header() {
    let case = Case {
        code: "space-in-header",
        setup: &[],
        mistake: append(MPLAYER, "[ TANK ]\nCost=1"),
        near_miss: append(MPLAYER, " [TANK] \nCost=1"),
    };
    assert_snapshot!(case.run(), @"
    warning[space-in-header]: Spaces count in a header: the game looks for [TANK], so [ TANK ]
        in MPLAYER.INI is never read.
    at MPLAYER.INI:1: [ TANK ]
    unsafe fix: Write [TANK]
      @@ MPLAYER.INI:1
      -[ TANK ]
      +[TANK]
       Cost=1
    ");
}

#[test]
fn section_typo() {
    let case = Case {
        code: "section-typo",
        setup: &[],
        mistake: append(MPLAYER, "[Generel]\nBuildSpeed=1"),
        near_miss: append(MPLAYER, "[General]\nBuildSpeed=1"),
    };
    assert_snapshot!(case.run(), @"
    warning[section-typo]: This looks like a typo: the game looks for [General], so [Generel] in
        MPLAYER.INI is never read.
    at MPLAYER.INI:1: [Generel]
    unsafe fix: Write [General]
      @@ MPLAYER.INI:1
      -[Generel]
      +[General]
       BuildSpeed=1
    reported after the fix: leak
    ");
}

#[test]
fn section_not_listed() {
    let case = Case {
        code: "section-not-listed",
        setup: &[WITH_FIRESTORM],
        mistake: append(AIFS, "[TEAM]\nMax=3"),
        near_miss: append(AIFS, "[TeamTypes]\n0=TEAM\n[TEAM]\nMax=3"),
    };
    assert_snapshot!(case.run(), @"
    warning[section-not-listed]: AIFS.INI does not list TEAM in its own [TeamTypes], so this
        section is not read.
    at AIFS.INI:1: [TEAM]
    unsafe fix: List it in [TeamTypes]
      @@ AIFS.INI:2
       Max=3
      +
      +[TeamTypes]
      +0=TEAM
    ");
}

#[test]
fn unregistered_section() {
    let case = Case {
        code: "unregistered-section",
        setup: &[],
        mistake: append(RULES, "[JEEP]\nStrength=5\nOwner=North\nCost=1"),
        near_miss: append(RULES, "[VehicleTypes]\n5=JEEP\n[JEEP]\nStrength=5"),
    };
    assert_snapshot!(case.run(), @"
    warning[unregistered-section]: Nothing registers or names JEEP, so the game never reads this
        section.
    at RULES.INI:71: [JEEP]
    ");
}

#[test]
fn unregistered_section_of_a_team() {
    let case = Case {
        code: "unregistered-section",
        setup: &[],
        mistake: append(AI, "[RAID]\nTaskForce=FORCE\nScript=ORDERS"),
        near_miss: append(AI, "[TeamTypes]\n2=RAID\n[RAID]\nTaskForce=FORCE\nScript=ORDERS"),
    };
    assert_snapshot!(case.run(), @"
    warning[unregistered-section]: Nothing registers or names RAID, so the game never reads this
        section.
    at AI.INI:33: [RAID]
    unsafe fix: Register it
      @@ AI.INI:16
       1=GUARD
      +2=RAID
    ");
}

#[test]
fn section_too_early() {
    let case = Case {
        code: "section-too-early",
        setup: &[append(MPLAYER, "[VehicleTypes]\n0=JEEP")],
        mistake: append(RULES, "[JEEP]\nCost=1"),
        near_miss: append(RULES, "[VehicleTypes]\n9=JEEP\n[JEEP]\nCost=1"),
    };
    assert_snapshot!(case.run(), @"
    warning[section-too-early]: [JEEP] in RULES.INI is not read: the type does not exist yet
        when this file's sections of its kind are read.
    at RULES.INI:71: [JEEP]
    unsafe fix: Register it in this file
      @@ RULES.INI:28
       1=BUGGY
      +2=JEEP

    reported after the fix: no-art-section
    ");
}

#[test]
fn section_in_wrong_file() {
    let case = Case {
        code: "section-in-wrong-file",
        setup: &[],
        mistake: append(MPLAYER, "[TeamTypes]\n0=TEAM"),
        near_miss: append(MPLAYER, "[VehicleTypes]\n0=TANK"),
    };
    assert_snapshot!(case.run(), @"
    warning[section-in-wrong-file]: [TeamTypes] in MPLAYER.INI is not read: the game reads no AI
        data from this file.
    at MPLAYER.INI:1: [TeamTypes]
    ");
}
