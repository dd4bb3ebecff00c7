//! Lines that the reader takes for something other than they were meant to be.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn missing_bracket() {
    let case = Case {
        code: "missing-bracket",
        setup: &[],
        mistake: append(RULES, "[Extra\nCost=1"),
        near_miss: append(RULES, ";[Extra"),
    };
    assert_snapshot!(case.run(), @"
    warning[missing-bracket]: With a bracket missing, this is no header, so the keys under it
        join [Blast].
    at RULES.INI:71: [Extra
    unsafe fix: Write [Extra]
      @@ RULES.INI:70
       Verses=90%,80%,70%,60%,50%
      -[Extra
      +[Extra]
       Cost=1
    reported after the fix: unregistered-section
    ");
}

#[test]
fn skipped_line() {
    let case = Case {
        code: "skipped-line",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strength 100"),
        near_miss: replace(RULES, "Strength=100", "Strength = 100"),
    };
    assert_snapshot!(case.run(), @"
    warning[skipped-line]: This line has no key with an equals sign, so the game skips it.
    at RULES.INI:39: Strength 100
    ");
}

#[test]
fn skipped_line_of_prose() {
    let case = Case {
        code: "skipped-line",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strength=100\nthe main tank"),
        near_miss: replace(RULES, "Strength=100", "Strength=100\n; the main tank"),
    };
    assert_snapshot!(case.run(), @"
    hint[skipped-line]: This line has no key with an equals sign, so the game skips it.
    at RULES.INI:40: the main tank
    safe fix: Make it a comment
      @@ RULES.INI:39
       Strength=100
      -the main tank
      +;the main tank
    ");
}

#[test]
fn skipped_line_above_the_first_header() {
    let case = Case {
        code: "skipped-line",
        setup: &[WITH_FIRESTORM],
        mistake: append(MPLAYER, "Skirmish balance\n[TANK]\nCost=1"),
        near_miss: append(MPLAYER, "; Skirmish balance\n[TANK]\nCost=1"),
    };
    assert_snapshot!(case.run(), @"
    hint[skipped-line]: This line stands above the first header, so the game skips it.
    at MPLAYER.INI:1: Skirmish balance
    safe fix: Make it a comment
      @@ MPLAYER.INI:1
      -Skirmish balance
      +;Skirmish balance
       [TANK]
    ");
}

#[test]
fn skipped_line_in_a_signed_file() {
    let case = Case {
        code: "skipped-line",
        setup: &[append(LANGRULE, "[TANK]\nName=Char\n[Digest]\n1=3yoIX5eK9WlfyktkikxkpQPhZwc=")],
        mistake: replace(LANGRULE, "Name=Char", "Name=Char\nto do"),
        near_miss: replace(LANGRULE, "Name=Char", "Name=Char\n; to do"),
    };
    assert_snapshot!(case.run(), @"
    hint[skipped-line]: This line has no key with an equals sign, so the game skips it.
    at LANGRULE.INI:3: to do
    safe fix: Make it a comment
      @@ LANGRULE.INI:2
       Name=Char
      -to do
      +;to do
       [Digest]
    ");
}

#[test]
fn odd_character() {
    let case = Case {
        code: "odd-character",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strength=\u{a0}100"),
        near_miss: replace(RULES, "Strength=100", "Name=Char\u{a0}lourd"),
    };
    assert_snapshot!(case.run(), @r"
    warning[odd-character]: This value has a no-break space, which the game takes as part of it.
    at RULES.INI:39: Strength=\xc2\xa0100
    unsafe fix: Retype it plainly
      @@ RULES.INI:38
       Primary=Gun
      -Strength=\xc2\xa0100
      +Strength=100
    ");
}

#[test]
fn odd_character_in_a_key() {
    let case = Case {
        code: "odd-character",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strength\u{a0}=100"),
        near_miss: replace(RULES, "Strength=100", "Strength =100"),
    };
    assert_snapshot!(case.run(), @r"
    warning[odd-character]: This key has a no-break space, so the game does not read it as
        Strength.
    at RULES.INI:39: Strength\xc2\xa0=100
    unsafe fix: Retype it plainly
      @@ RULES.INI:38
       Primary=Gun
      -Strength\xc2\xa0=100
      +Strength=100
    ");
}

#[test]
fn odd_character_in_a_header() {
    let case = Case {
        code: "odd-character",
        setup: &[],
        mistake: append(MPLAYER, "\u{a0}[TANK]\nCost=1"),
        near_miss: append(MPLAYER, " [TANK]\nCost=1"),
    };
    assert_snapshot!(case.run(), @r"
    warning[odd-character]: With a no-break space, this is no header, so the keys under it are
        skipped.
    at MPLAYER.INI:1: \xc2\xa0[TANK]
    unsafe fix: Write [TANK]
      @@ MPLAYER.INI:1
      -\xc2\xa0[TANK]
      +[TANK]
       Cost=1
    ");
}

#[test]
fn false_comment_after_a_value() {
    let case = Case {
        code: "false-comment",
        setup: &[],
        mistake: replace(RULES, "Primary=Gun", "Primary=Gun # the cannon"),
        near_miss: replace(RULES, "Primary=Gun", "Primary=Gun ; the cannon\nName=Tank #2"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[false-comment]: # starts no comment, so the value is "Gun # the cannon".
    at RULES.INI:38: Primary=Gun # the cannon
    unsafe fix: Use a semicolon
      @@ RULES.INI:37
       TechLevel=1
      -Primary=Gun # the cannon
      +Primary=Gun ; the cannon
       Strength=100
    also reported: weapon-incomplete
    "#);
}

#[test]
fn false_comment_before_a_list_entry() {
    let case = Case {
        code: "false-comment",
        setup: &[],
        mistake: replace(AI, "1=GUARD", "//1=GUARD"),
        near_miss: replace(AI, "1=GUARD", ";1=GUARD"),
    };
    assert_snapshot!(case.run(), @"
    warning[false-comment]: // starts no comment, so this line still counts.
    at AI.INI:16: //1=GUARD
    unsafe fix: Make it a comment
    caveat: [TeamTypes] would no longer list GUARD, so the game would lose that team.
      @@ AI.INI:15
       0=TEAM
      -//1=GUARD
      +;//1=GUARD

    reported after the fix: unregistered-section
    ");
}

#[test]
fn indented_key() {
    let case = Case {
        code: "indented-key",
        setup: &[],
        mistake: replace(RULES, "ROF=20", "    ROF =20"),
        near_miss: replace(RULES, "ROF=20", "   ROF =20"),
    };
    assert_snapshot!(case.run(), @r#"
    hint[indented-key]: With this indent the game may read the key as "ROF " and skip it.
    at RULES.INI:62:     ROF =20
    unsafe fix: Remove the indent
      @@ RULES.INI:61
       Damage=50
      -    ROF =20
      +ROF =20
       Projectile=Slug
    "#);
}

#[test]
fn empty_value() {
    let case = Case {
        code: "empty-value",
        setup: &[],
        mistake: append(MPLAYER, "[TANK]\nCost=1\nPrimary="),
        near_miss: append(MPLAYER, "[TANK]\nPrimary=none"),
    };
    assert_snapshot!(case.run(), @"
    warning[empty-value]: Primary= has no value, so the game skips the line and Gun stays.
    at MPLAYER.INI:3: Primary=
    unsafe fix: Write none
      @@ MPLAYER.INI:2
       Cost=1
      -Primary=
      +Primary=none
    ");
}

#[test]
fn empty_value_that_hides_nothing() {
    let case = Case {
        code: "empty-value",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strength=100\nSecondary="),
        near_miss: replace(RULES, "Strength=100", "Strength=100\nSecondary=none"),
    };
    assert_snapshot!(case.run(), @"
    hint[empty-value]: Secondary= has no value, so the game skips the line.
    at RULES.INI:40: Secondary=
    safe fix: Make it a comment
      @@ RULES.INI:39
       Strength=100
      -Secondary=
      +;Secondary=
    ");
}

#[test]
fn empty_value_as_the_only_key_of_a_warhead() {
    let case = Case {
        code: "empty-value",
        setup: &[WITH_FIRESTORM],
        mistake: append(MPLAYER, "[Blast]\nSpread="),
        near_miss: append(MPLAYER, "[Blast]\nSpread=2"),
    };
    assert_snapshot!(case.run(), @"
    hint[empty-value]: Spread= has no value, so the game skips the line.
    at MPLAYER.INI:2: Spread=
    safe fix: Make it a comment
      @@ MPLAYER.INI:1
       [Blast]
      -Spread=
      +;Spread=
    ");
}

#[test]
fn empty_value_in_a_map() {
    let case = Case {
        code: "empty-value",
        setup: &[WITH_FIRESTORM, WITH_SKIRMISH_MAP],
        mistake: append(MAP, "[TANK]\nSpeed=\nSight=4"),
        near_miss: append(MAP, "[TANK]\nSpeed=1\nSight=4"),
    };
    assert_snapshot!(case.run(), @"
    hint[empty-value]: Speed= has no value, so the game skips the line.
    at arena.map:8: Speed=
    safe fix: Make it a comment
      @@ arena.map:7
       [TANK]
      -Speed=
      +;Speed=
       Sight=4
    ");
}

#[test]
fn repeated_key() {
    let case = Case {
        code: "repeated-key",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strength=100\nStrength=200"),
        near_miss: replace(RULES, "Strength=100", "Strength=100\n;Strength=200"),
    };
    assert_snapshot!(case.run(), @"
    warning[repeated-key]: Strength is set on line 39 too, to another value; this later line
        wins.
    at RULES.INI:40: Strength=200
    safe fix: Make the earlier line a comment
      @@ RULES.INI:38
       Primary=Gun
      -Strength=100
      +;Strength=100
       Strength=200
    ");
}

#[test]
fn repeated_key_with_the_same_value() {
    let case = Case {
        code: "repeated-key",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strength=100\nStrength=100"),
        near_miss: replace(RULES, "Strength=100", "Strength=100\nSight=100"),
    };
    assert_snapshot!(case.run(), @"
    hint[repeated-key]: Strength is set on line 39 too; this later line wins.
    at RULES.INI:40: Strength=100
    safe fix: Remove the earlier line
      @@ RULES.INI:39
       Strength=100
      -Strength=100
    ");
}

#[test]
fn repeated_key_in_a_task_force() {
    let case = Case {
        code: "repeated-key",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=1,TANK\n0=2,TANK"),
        near_miss: replace(AI, "0=2,TANK", ";0=1,TANK\n0=2,TANK"),
    };
    assert_snapshot!(case.run(), @"
    warning[repeated-key]: 0 is set on line 5 too, to another value; this later line wins.
    at AI.INI:6: 0=2,TANK
    safe fix: Make the earlier line a comment
      @@ AI.INI:4
       [FORCE]
      -0=1,TANK
      +;0=1,TANK
       0=2,TANK
    ");
}

#[test]
fn repeated_key_in_a_registry() {
    let case = Case {
        code: "repeated-key",
        setup: &[],
        mistake: replace(RULES, "1=BUGGY", "1=BUGGY\n0=TANK"),
        near_miss: replace(RULES, "1=BUGGY", "1=BUGGY\n;0=TANK"),
    };
    assert_snapshot!(case.run(), @"
    hint[repeated-key]: 0 is set on line 27 too; this later line wins.
    at RULES.INI:29: 0=TANK
    safe fix: Remove the earlier line
      @@ RULES.INI:26
       [VehicleTypes]
      -0=TANK
       1=BUGGY
    ");
}

#[test]
fn repeated_key_of_a_trigger() {
    let case = Case {
        code: "repeated-key",
        setup: &[],
        mistake: replace(AI, "GO=Go", "GO=Old,GUARD\nGO=Go"),
        near_miss: replace(AI, "GO=Go", ";GO=Old,GUARD\nGO=Go"),
    };
    assert_snapshot!(case.run(), @"
    warning[repeated-key]: GO is set on line 32 too, to another value; this later line wins.
    at AI.INI:33: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    safe fix: Make the earlier line a comment
      @@ AI.INI:31
       [AITriggerTypes]
      -GO=Old,GUARD
      +;GO=Old,GUARD
       GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn repeated_key_under_a_repeated_header() {
    let case = Case {
        code: "repeated-key",
        setup: &[],
        mistake: append(RULES, "[TANK]\nStrength=200"),
        near_miss: append(RULES, "[TANK]\nSight=4"),
    };
    assert_snapshot!(case.run(), @"
    warning[repeated-key]: Strength is set on line 39 too, to another value; this later line
        wins.
    at RULES.INI:72: Strength=200
    safe fix: Make the earlier line a comment
      @@ RULES.INI:38
       Primary=Gun
      -Strength=100
      +;Strength=100
    ");
}

#[test]
fn repeated_registry_key() {
    let case = Case {
        code: "repeated-registry-key",
        setup: &[],
        mistake: replace(RULES, "1=BUGGY", "0=BUGGY"),
        near_miss: replace(RULES, "1=BUGGY", "7=BUGGY"),
    };
    assert_snapshot!(case.run(), @"
    warning[repeated-registry-key]: The key 0 is used on line 27 too, so TANK is never
        registered.
    at RULES.INI:28: 0=BUGGY
    unsafe fix: Give TANK a key of its own
      @@ RULES.INI:26
       [VehicleTypes]
      -0=TANK
      +1=TANK
       0=BUGGY
    ");
}

#[test]
fn repeated_registry_key_of_teams() {
    let case = Case {
        code: "repeated-registry-key",
        setup: &[],
        mistake: replace(AI, "1=GUARD", "0=GUARD"),
        near_miss: replace(AI, "1=GUARD", "7=GUARD"),
    };
    assert_snapshot!(case.run(), @"
    warning[repeated-registry-key]: The key 0 is used on line 15 too, so TEAM is never
        registered.
    at AI.INI:16: 0=GUARD
    unsafe fix: Give TEAM a key of its own
      @@ AI.INI:14
       [TeamTypes]
      -0=TEAM
      +1=TEAM
       0=GUARD
    ");
}

#[test]
fn extension_syntax() {
    let case = Case {
        code: "extension-syntax",
        setup: &[],
        mistake: append(RULES, "[$Include]\n0=more.ini"),
        near_miss: append(RULES, ";[$Include]"),
    };
    assert_snapshot!(case.run(), @"
    hint[extension-syntax]: OpenTS does not read an extension's [$Include], $Inherits or
        [A]:[B]. Such lines are kept as they are.
    at RULES.INI:71: [$Include]
    ");
}
