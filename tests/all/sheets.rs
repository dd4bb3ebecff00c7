//! `table` and `import`, with sheets as people save them.

use crate::common::Mod;

/// The lines that a sheet changes in the sample's rules.
#[track_caller]
fn imported(sheet: impl AsRef<[u8]>) -> Vec<String> {
    let game = with_sheet(sheet);
    let before = game.files();
    game.ok("import RULES.INI sheet.csv");
    game.changes(&before)
}

fn with_sheet(sheet: impl AsRef<[u8]>) -> Mod {
    let game = Mod::sample();
    std::fs::write(game.scratch.path().join("sheet.csv"), sheet).unwrap();
    game
}

pub(crate) fn round_trip_changes_nothing(game: &Mod, file: &str) {
    let before = game.files();
    for kind in
        ["infantry", "vehicles", "aircraft", "buildings", "weapons", "warheads", "projectiles"]
    {
        let table = game.ok(&format!("table {kind}"));
        assert!(table.lines().count() > 1, "{kind}");
        std::fs::write(game.scratch.path().join("sheet.csv"), table).unwrap();
        game.ok(&format!("import {file} sheet.csv"));
    }
    assert_eq!(game.changes(&before), [""; 0]);
}

#[test]
fn a_round_trip_changes_nothing() {
    round_trip_changes_nothing(&Mod::sample(), "RULES.INI");
}

#[test]
fn a_sheet_as_people_save_it_gives_what_a_clean_one_does() {
    let clean = imported("ID,Cost,Primary.Range,Crusher\nJACKAL,1250,6.25,yes\nFERRY,,,\n");
    assert_eq!(clean.iter().filter(|line| line.contains(" +")).count(), 3, "{clean:?}");
    let utf_16: Vec<u8> = "\u{feff}ID\tCost\tPrimary.Range\tCrusher\r\nJACKAL\t1250\t6.25\tyes\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(imported(utf_16), clean);
    for sheet in [
        "\u{feff}ID;Cost;Primary.Range;Crusher\r\nJACKAL;1250;6,25;TRUE\r\n",
        "Balance, second pass\n\n,,,\nid,COST,primary.range,crusher\n\njackal,\"1,250\",6.25,True\n,,,\n",
        "sep=;\nCost;ID;Primary.Range;Crusher\n1 250; JACKAL ;6,25;yes",
        "ID,Cost,Primary.Range,Crusher\rJACKAL,1250.00,6.25,yes\r",
    ] {
        assert_eq!(imported(sheet), clean, "{sheet}");
    }
}

#[test]
fn a_doubtful_cell_is_named_and_nothing_is_written() {
    for (sheet, words) in [
        ("ID,Cost\nFERRY,1\n\nJAKAL,5\n", "Row 4, column A (ID): This game has no type JAKAL"),
        ("ID,Cots\nFERRY,1\n", "Row 1, column B (Cots)"),
        ("ID;Cost\nFERRY;1,250\n", "Row 2, column B (Cost): \"1,250\" can be read in two ways"),
        ("ID,Cost\nFERRY,1\nFERRY,2\n", "Row 3, column B"),
        ("ID,Cost\nJACKAL,1\nFERRY,cheap\n", "Row 3, column B"),
        ("ID,Primary.Range\nJACKAL,6,25\n", "Row 2, column C"),
        ("Cost\n5\n", "no header"),
    ] {
        with_sheet(sheet).refuses("import RULES.INI sheet.csv", words);
    }
}

#[test]
fn a_text_never_becomes_a_formula_and_a_negative_number_stays_one() {
    let game = Mod::sample();
    game.ok("set RULES.INI FERRY Name =1+1");
    game.ok("set RULES.INI FERRY TechLevel -1");
    let table = game.ok("table vehicles --keys Name,TechLevel");
    assert!(table.contains("FERRY,'=1+1,-1\n"), "{table}");
    let before = game.files();
    std::fs::write(game.scratch.path().join("sheet.csv"), table).unwrap();
    game.ok("import RULES.INI sheet.csv");
    assert_eq!(game.changes(&before), [""; 0]);
}
