//! Values that are read as something other than they look, and names that find nothing.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn short_verses() {
    let case = Case {
        code: "short-verses",
        setup: &[],
        mistake: replace(RULES, "60%,50%", "60%"),
        near_miss: replace(RULES, "60%,50%", "60%,0%"),
    };
    assert_snapshot!(case.run(), @"
    warning[short-verses]: Verses has 4 of its five values, so it leaves concrete as before: the
        game uses 90%,80%,70%,60%,100%.
    at RULES.INI:70: Verses=90%,80%,70%,60%
    unsafe fix: Write all five
      @@ RULES.INI:69
       [Blast]
      -Verses=90%,80%,70%,60%
      +Verses=90%,80%,70%,60%,100%
    ");
}

#[test]
fn misread_value() {
    let case = Case {
        code: "misread-value",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strength=1,500"),
        near_miss: replace(RULES, "Strength=100", "Strength=+1500"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[misread-value]: A comma ends the number, so the game reads "1,500" as 1.
    at RULES.INI:39: Strength=1,500
    unsafe fix: Write 1500
      @@ RULES.INI:38
       Primary=Gun
      -Strength=1,500
      +Strength=1500
    "#);
}

#[test]
fn misread_value_with_a_decimal_comma() {
    let case = Case {
        code: "misread-value",
        setup: &[],
        mistake: replace(RULES, "ROF=20", "ROF=20\nRange=4,5"),
        near_miss: replace(RULES, "ROF=20", "ROF=20\nRange=4.5"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[misread-value]: A decimal comma ends the number, so the game reads "4,5" as 4.
    at RULES.INI:63: Range=4,5
    unsafe fix: Write 4.5
      @@ RULES.INI:62
       ROF=20
      -Range=4,5
      +Range=4.5
       Projectile=Slug
    "#);
}

#[test]
fn misread_value_with_an_unknown_word() {
    let case = Case {
        code: "misread-value",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Armor=haevy"),
        near_miss: replace(RULES, "Strength=100", "Armor=heavy"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[misread-value]: This is no word that it knows, so the game reads "haevy" as none.
    at RULES.INI:39: Armor=haevy
    unsafe fix: Write heavy
      @@ RULES.INI:38
       Primary=Gun
      -Armor=haevy
      +Armor=heavy
    "#);
}

#[test]
fn unreadable_value() {
    let case = Case {
        code: "unreadable-value",
        setup: &[],
        mistake: replace(AI, "Max=1", "Max=1\nSuicide=on"),
        near_miss: replace(AI, "Max=1", "Max=1\nSuicide=true"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[unreadable-value]: The game cannot read "on" as yes or no, so it keeps the earlier
        value.
    at AI.INI:23: Suicide=on
    unsafe fix: Write yes
      @@ AI.INI:22
       Max=1
      -Suicide=on
      +Suicide=yes
       House=North
    "#);
}

#[test]
fn space_in_list() {
    let case = Case {
        code: "space-in-list",
        setup: &[],
        mistake: replace(RULES, "Owner=North,South", "Owner=North, South"),
        near_miss: replace(RULES, "Owner=North,South", "Owner= North,South "),
    };
    assert_snapshot!(case.run(), @r#"
    warning[space-in-list]: The space counts as part of " South", so the game does not take it
        for South.
    at RULES.INI:57: Owner=North, South
    unsafe fix: Remove the spaces
      @@ RULES.INI:56
       IsBaseDefense=yes
      -Owner=North, South
      +Owner=North,South
       Primary=Gun
    "#);
}

#[test]
fn blank_type() {
    let case = Case {
        code: "blank-type",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "DeploysInto=HUT"),
        near_miss: replace(RULES, "Strength=100", "DeploysInto=none"),
    };
    assert_snapshot!(case.run(), @"
    warning[blank-type]: No file defines HUT, so the game makes a blank building of that name.
    at RULES.INI:39: DeploysInto=HUT
    ");
}

#[test]
fn blank_type_with_a_typo() {
    let case = Case {
        code: "blank-type",
        setup: &[],
        mistake: append(MPLAYER, "[Gun]\nWarhead=Blsat"),
        near_miss: append(MPLAYER, "[Gun]\nWarhead=blast"),
    };
    assert_snapshot!(case.run(), @"
    warning[blank-type]: No file defines Blsat, so the game makes a blank warhead of that name.
    at MPLAYER.INI:2: Warhead=Blsat
    unsafe fix: Write Blast
      @@ MPLAYER.INI:1
       [Gun]
      -Warhead=Blsat
      +Warhead=Blast
    ");
}

#[test]
fn dropped_name() {
    let case = Case {
        code: "dropped-name",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Prerequisite=NOWHERE"),
        near_miss: replace(RULES, "Strength=100", "Prerequisite=FACTORY,WORKS"),
    };
    assert_snapshot!(case.run(), @"
    warning[dropped-name]: No building NOWHERE exists when this line is read, so the game drops
        the name.
    at RULES.INI:39: Prerequisite=NOWHERE
    ");
}

#[test]
fn dropped_name_with_a_typo() {
    let case = Case {
        code: "dropped-name",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Prerequisite=WROKS"),
        near_miss: replace(RULES, "Strength=100", "Prerequisite=WORKS"),
    };
    assert_snapshot!(case.run(), @"
    warning[dropped-name]: No building WROKS exists when this line is read, so the game drops
        the name.
    at RULES.INI:39: Prerequisite=WROKS
    unsafe fix: Write WORKS
      @@ RULES.INI:38
       Primary=Gun
      -Prerequisite=WROKS
      +Prerequisite=WORKS
    ");
}

#[test]
fn type_id_too_long() {
    let case = Case {
        code: "type-id-too-long",
        setup: &[],
        mistake: replace(RULES, "1=BUGGY", "1=BUGGY\n2=ABCDEFGHIJKLMNOPQRSTUVWXY"),
        near_miss: replace(RULES, "1=BUGGY", "1=BUGGY\n2=ABCDEFGHIJKLMNOPQRSTUVWX"),
    };
    assert_snapshot!(case.run(), @"
    warning[type-id-too-long]: ABCDEFGHIJKLMNOPQRSTUVWXY is cut to ABCDEFGHIJKLMNOPQRSTUVWX, so
        its section is not found and each mention makes another vehicle.
    at RULES.INI:29: 2=ABCDEFGHIJKLMNOPQRSTUVWXY
    ");
}
