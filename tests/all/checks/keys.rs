//! Keys that the game does not read from a section that it does read.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn key_case() {
    let case = Case {
        code: "key-case",
        setup: &[],
        mistake: replace(AI, "Max=1", "max=3"),
        near_miss: replace(AI, "Max=1", "Max=3"),
    };
    assert_snapshot!(case.run(), @"
    warning[key-case]: Keys are case-sensitive: the game reads Max, so it skips max=3.
    at AI.INI:22: max=3
    unsafe fix: Write Max
      @@ AI.INI:21
       Script=ORDERS
      -max=3
      +Max=3
       House=North
    ");
}

#[test]
fn key_typo() {
    let case = Case {
        code: "key-typo",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Strenght=100"),
        near_miss: replace(RULES, "Strength=100", "ShieldPower=100"),
    };
    assert_snapshot!(case.run(), @"
    warning[key-typo]: This looks like a typo: the game reads Strength, so it skips
        Strenght=100.
    at RULES.INI:39: Strenght=100
    unsafe fix: Write Strength
      @@ RULES.INI:38
       Primary=Gun
      -Strenght=100
      +Strength=100
    ");
}

#[test]
fn unread_slot() {
    let case = Case {
        code: "unread-slot",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=2,TANK\n6=1,BUGGY"),
        near_miss: replace(AI, "0=2,TANK", "5=2,TANK"),
    };
    assert_snapshot!(case.run(), @"
    warning[unread-slot]: A task force has only the keys 0 to 5, so the game skips 6.
    at AI.INI:6: 6=1,BUGGY
    ");
}

#[test]
fn misplaced_key() {
    let case = Case {
        code: "misplaced-key",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "Damage=100"),
        near_miss: replace(RULES, "Strength=100", "Sight=4"),
    };
    assert_snapshot!(case.run(), @"
    hint[misplaced-key]: The game does not read Damage from [TANK], only from other kinds of
        section.
    at RULES.INI:39: Damage=100
    ");
}

#[test]
fn unknown_keys() {
    let case = Case {
        code: "unknown-keys",
        setup: &[],
        mistake: replace(RULES, "Strength=100", "ShieldPower=100"),
        near_miss: replace(RULES, "Strength=100", "Sight=4"),
    };
    assert_snapshot!(case.run(), @"
    hint[unknown-keys]: OpenTS does not know 1 key, which it skips: ShieldPower.
    at RULES.INI:39: ShieldPower=100
    ");
}
