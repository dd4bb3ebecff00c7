//! Members that are dropped, and task forces that never fill.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn malformed_member() {
    let case = Case {
        code: "malformed-member",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=2 ,TANK"),
        near_miss: replace(AI, "0=2,TANK", "0=2, TANK"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[malformed-member]: "2 ,TANK" is not count,ID, so what the game reads is undefined.
    at AI.INI:5: 0=2 ,TANK
    unsafe fix: Remove the spaces
      @@ AI.INI:4
       [FORCE]
      -0=2 ,TANK
      +0=2,TANK
    "#);
}

#[test]
fn unknown_member() {
    let case = Case {
        code: "unknown-member",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=2,TANK\n1=1,TOWER"),
        near_miss: replace(AI, "0=2,TANK", "0=2,tank"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-member]: TOWER is a building, so the game drops it from FORCE.
    at AI.INI:6: 1=1,TOWER
    ");
}

#[test]
fn unknown_member_with_a_typo() {
    let case = Case {
        code: "unknown-member",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=2,TANKS"),
        near_miss: replace(AI, "0=2,TANK", "0=2,Tank"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-member]: TANKS is no infantry, vehicle or aircraft, so the game drops it
        from FORCE.
    at AI.INI:5: 0=2,TANKS
    unsafe fix: Write TANK
      @@ AI.INI:4
       [FORCE]
      -0=2,TANKS
      +0=2,TANK
    ");
}

#[test]
fn empty_task_force() {
    let case = Case {
        code: "empty-task-force",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "Name=Nobody"),
        near_miss: replace(AI, "0=2,TANK", "3=2,TANK"),
    };
    assert_snapshot!(case.run(), @"
    warning[empty-task-force]: Nobody has no members, so its teams never start.
    at AI.INI:4: [FORCE]
    ");
}

#[test]
fn repeated_member() {
    let case = Case {
        code: "repeated-member",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=2,TANK\n1=1,tank"),
        near_miss: replace(AI, "0=2,TANK", "0=2,TANK\n1=1,BUGGY"),
    };
    assert_snapshot!(case.run(), @"
    warning[repeated-member]: TANK is in two slots of FORCE, so its teams never fill and never
        start.
    at AI.INI:6: 1=1,tank
    unsafe fix: Merge the two slots
      @@ AI.INI:4
       [FORCE]
      -0=2,TANK
      -1=1,tank
      +0=3,TANK
    ");
}

#[test]
fn negative_count() {
    let case = Case {
        code: "negative-count",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=-2,TANK"),
        near_miss: replace(AI, "0=2,TANK", "0=1,TANK"),
    };
    assert_snapshot!(case.run(), @"
    warning[negative-count]: With a count of -2, FORCE never starts.
    at AI.INI:5: 0=-2,TANK
    ");
}
