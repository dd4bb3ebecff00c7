//! Files that stop the game from starting or loading, or that it cannot read at all.

use insta::assert_snapshot;

use super::case::*;
use crate::archive::archive;

#[test]
fn other_game() {
    let case = Case {
        code: "other-game",
        setup: &[],
        mistake: replace(RULES, "[Houses]\n", "[Countries]\n"),
        near_miss: replace(RULES, "[Houses]\n", "[Countries]\n0=North\n[Houses]\n"),
    };
    assert_snapshot!(case.run(), @"
    error[other-game]: RULES.INI is from Red Alert 2 or Yuri's Revenge. Rulestack knows only
        Tiberian Sun and OpenTS.
    at RULES.INI
    ");
}

#[test]
fn missing_file() {
    let case = Case {
        code: "missing-file",
        setup: &[append(MPLAYER, "[TANK]\nCost=1")],
        mistake: delete(ART),
        near_miss: delete(MPLAYER),
    };
    assert_snapshot!(case.run(), @"
    error[missing-file]: There is no ART.INI, and the game does not start without it.
    at ART.INI
    ");
}

#[test]
fn file_without_sections() {
    let case = Case {
        code: "file-without-sections",
        setup: &[],
        mistake: append(FIRESTRM, "; nothing yet"),
        near_miss: append(FIRESTRM, "[General]"),
    };
    assert_snapshot!(case.run(), @"
    error[file-without-sections]: FIRESTRM.INI has no section header, so the game fails to load.
    at FIRESTRM.INI
    unsafe fix: Add an empty section
      @@ FIRESTRM.INI:1
       ; nothing yet
      +
      +[General]
    ");
}

#[test]
fn utf_16_file() {
    let text = "\u{feff}[TANK]\r\nCost=1\r\n";
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let case = Case {
        code: "utf-16-file",
        setup: &[],
        mistake: write(MPLAYER, &utf_16),
        near_miss: write(MPLAYER, text.as_bytes()),
    };
    assert_snapshot!(case.run(), @r"
    warning[utf-16-file]: MPLAYER.INI is saved as UTF-16, so the game reads nothing from it.
    at MPLAYER.INI
    unsafe fix: Convert it to UTF-8
      @@ MPLAYER.INI:1
      -\xff\xfe[\x00T\x00A\x00N\x00K\x00]\x00\r
      -\x00
      -\x00C\x00o\x00s\x00t\x00=\x001\x00\r
      -\x00
      -\x00
      +[TANK]\r
      +Cost=1\r
    ");
}

#[test]
fn cr_line_ends() {
    let case = Case {
        code: "cr-line-ends",
        setup: &[],
        mistake: append(MPLAYER, "[TANK]\rCost=1\rSpeed=2\r"),
        near_miss: append(MPLAYER, "[TANK]\r\nCost=1\r"),
    };
    assert_snapshot!(case.run(), @r"
    warning[cr-line-ends]: MPLAYER.INI ends its lines with CR alone, so the game reads nothing
        from it.
    at MPLAYER.INI
    unsafe fix: End its lines with CRLF
      @@ MPLAYER.INI:1
      -[TANK]\r
      -Cost=1\r
      +[TANK]\r
      +Cost=1\r
       Speed=2\r
      +
    ");
}

#[test]
fn nul_bytes() {
    let case = Case {
        code: "nul-bytes",
        setup: &[],
        mistake: append(MPLAYER, "[TANK]\nCost=1\nC\0o\0s\0t\0"),
        near_miss: append(MPLAYER, "[TANK]\nCost=1"),
    };
    assert_snapshot!(case.run(), @r"
    warning[nul-bytes]: MPLAYER.INI has NUL bytes on line 3, as from a crash or from added
        UTF-16 text. Nothing is written until that is repaired.
    at MPLAYER.INI:3: C\x00o\x00s\x00t\x00
    ");
}

#[test]
fn merge_conflict() {
    let case = Case {
        code: "merge-conflict",
        setup: &[],
        mistake: replace(
            RULES,
            "Strength=100",
            "<<<<<<< HEAD\nStrength=1\n=======\nStrength=2\n>>>>>>> other",
        ),
        near_miss: replace(RULES, "Strength=100", "Strength=100\n;<<<<<<< tanks"),
    };
    assert_snapshot!(case.run(), @"
    warning[merge-conflict]: RULES.INI has a git conflict marker on line 39. Nothing is written
        until that is repaired.
    at RULES.INI:39: <<<<<<< HEAD
    ");
}

#[test]
fn bad_digest() {
    let case = Case {
        code: "bad-digest",
        setup: &[],
        mistake: append(LANGRULE, "[TANK]\nName=Char"),
        near_miss: append(LANGRULE, "; without a header it is not read"),
    };
    assert_snapshot!(case.run(), @"
    error[bad-digest]: LANGRULE.INI has no correct [Digest], so the game refuses to start.
    at LANGRULE.INI:1: [TANK]
    unsafe fix: Write the correct digest
      @@ LANGRULE.INI:2
       Name=Char
      +
      +[Digest]
      +1=3yoIX5eK9WlfyktkikxkpQPhZwc=
    ");
}

#[test]
fn map_needs_firestorm() {
    let case = Case {
        code: "map-needs-firestorm",
        setup: &[append(MAP, "[Basic]\nPlayer=North")],
        mistake: append(MAP, "RequiredAddOn=1"),
        near_miss: append(MAP, "RequiredAddOn=0"),
    };
    assert_snapshot!(case.run(), @"
    error[map-needs-firestorm]: This mission needs Firestorm, which is not installed, so it
        fails to load.
    at arena.map:3: RequiredAddOn=1
    also reported: no-way-to-lose, no-way-to-win, player-not-in-mission
    ");
}

#[test]
fn unreadable_map() {
    let too_many_lines = "\n".repeat(1_000_001);
    let case = Case {
        code: "unreadable-map",
        setup: &[],
        mistake: append("big.map", &too_many_lines),
        near_miss: append("big.map", "[Basic]\nName=Small"),
    };
    assert_snapshot!(case.run(), @"
    error[unreadable-map]: big.map is too large: the limit is 32 MB and 1000000 lines.
    at big.map
    ");
}

#[test]
fn no_start_positions() {
    let case = Case {
        code: "no-start-positions",
        setup: &[WITH_SKIRMISH_MAP],
        mistake: replace(MAP, "0=5050\n1=6060", "8=5050\n00=6060"),
        near_miss: replace(MAP, "0=5050\n1=6060", "0=5050\n5=6060"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-start-positions]: arena.map has no waypoints 0 to 7 and no NumPlayers, so no
        line-up can start on it.
    at arena.map:4: [Waypoints]
    ");
}

#[test]
fn no_start_positions_in_a_seed() {
    let case = Case {
        code: "no-start-positions",
        setup: &[append(MAP, "[Basic]\nRandomMap=yes")],
        mistake: append(MAP, "[RandomMap]\nSeed=1947"),
        near_miss: append(MAP, "[RandomMap]\nSeed=1947\nNumPlayers=2"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-start-positions]: arena.map has no waypoints 0 to 7 and no NumPlayers, so no
        line-up can start on it.
    at arena.map:3: [RandomMap]
    unsafe fix: Write NumPlayers
      @@ arena.map:4
       Seed=1947
      +NumPlayers=2
    ");
}

#[test]
fn broken_archive() {
    let whole = archive(&[("A.SHP", b"x")]);
    let case = Case {
        code: "broken-archive",
        setup: &[],
        mistake: write("EXPAND01.MIX", b"not an archive"),
        near_miss: write("EXPAND01.MIX", &whole),
    };
    assert_snapshot!(case.run(), @"
    warning[broken-archive]: EXPAND01.MIX is not a MIX archive, or is cut short; it is left out.
    at EXPAND01.MIX
    also reported: unreadable-map
    ");
}

#[test]
fn misnamed_file() {
    let case = Case {
        code: "misnamed-file",
        setup: &[],
        mistake: append("mplayer.ini.txt", "[TANK]\nCost=1"),
        near_miss: write("mplayer notes.txt", b""),
    };
    assert_snapshot!(case.run(), @"
    warning[misnamed-file]: mplayer.ini.txt has an extra extension, which Windows may hide, so
        the game does not find it as MPLAYER.INI.
    at mplayer.ini.txt
    unsafe fix: Save it as MPLAYER.INI
      @@ MPLAYER.INI:1
      +[TANK]
      +Cost=1
    ");
}

#[test]
fn broken_inheritance() {
    let case = Case {
        code: "broken-inheritance",
        setup: &[WITH_FIRESTORM],
        mistake: append("INI/Base/MPlayerFS.ini", "[TANK]\nBaseSection=TANK"),
        near_miss: append("INI/Base/MPlayerFS.ini", "[A]\nCost=1\n[TANK]\nBaseSection=A"),
    };
    assert_snapshot!(case.run(), @"
    warning[broken-inheritance]: [TANK] is based on [TANK], which leads back to it in a cycle.
    at INI/Base/MPlayerFS.ini:2: BaseSection=TANK
    ");
}

#[test]
fn broken_settings() {
    let case = Case {
        code: "broken-settings",
        setup: &[],
        mistake: append("rulestack.ini", "[Rulestack]\nVersion=1\nBaseGame=nowhere"),
        near_miss: append("rulestack.ini", "[Rulestack]\nVersion=1"),
    };
    assert_snapshot!(case.run(), @"
    warning[broken-settings]: rulestack.ini names nowhere, which does not exist.
    at rulestack.ini
    ");
}
