//! Triggers that can never be drawn, or not as their author meant.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn bad_condition() {
    let case = Case {
        code: "bad-condition",
        setup: &[],
        mistake: replace(AI, "0100000003000000", "0000000000000000"),
        near_miss: replace(AI, "0100000003000000", "0100000000000000"),
    };
    assert_snapshot!(case.run(), @"
    warning[bad-condition]: It is never true that the enemy owns fewer than 0 BUGGYs, so Go
        never fires.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0000000000000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn unknown_condition_object() {
    let case = Case {
        code: "unknown-condition-object",
        setup: &[],
        mistake: replace(AI, ",BUGGY,", ",BUGYG,"),
        near_miss: replace(AI, ",BUGGY,", ",buggy,"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-condition-object]: The rules in force have no BUGYG, so the condition of Go
        never holds.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGYG,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn constant_condition() {
    let case = Case {
        code: "constant-condition",
        setup: &[],
        mistake: replace(AI, "0100000003000000", "0000000003000000"),
        near_miss: replace(AI, "0100000003000000", "0000000004000000"),
    };
    assert_snapshot!(case.run(), @"
    warning[constant-condition]: It is always true that the enemy owns at least 0 BUGGYs, so Go
        has no real condition.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0000000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn condition_needs_other_side() {
    let case = Case {
        code: "condition-needs-other-side",
        setup: &[],
        mistake: replace(AI, "0,0,BUGGY", "0,1,FORGE"),
        near_miss: replace(AI, "0,0,BUGGY", "0,1,WORKS"),
    };
    assert_snapshot!(case.run(), @"
    warning[condition-needs-other-side]: Go waits until North owns FORGE, which it cannot build.
    at AI.INI:32: GO=Go,TEAM,<all>,0,1,FORGE,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn tech_level_too_high() {
    let case = Case {
        code: "tech-level-too-high",
        setup: &[],
        mistake: replace(RULES, "TechLevel=1\nPrimary", "TechLevel=-1\nPrimary"),
        near_miss: replace(RULES, "TechLevel=1\nPrimary", "TechLevel=10\nPrimary"),
    };
    assert_snapshot!(case.run(), @"
    warning[tech-level-too-high]: Go (GO) is never drawn: Strike needs tech level 11 for TANK
        (TANK), and North has 10.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn no_factory() {
    let case = Case {
        code: "no-factory",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=2,BUGGY"),
        near_miss: replace(AI, "0=2,TANK", "0=9,TANK"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-factory]: North cannot build BUGGY, so Go is drawn only after it captures a
        FORGE.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn trigger_for_nobody() {
    let case = Case {
        code: "trigger-for-nobody",
        setup: &[],
        mistake: replace(AI, "<none>,1,1,1", "<none>,0,0,0"),
        near_miss: replace(AI, "<none>,1,1,1", "<none>,0,0,1"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-for-nobody]: Go is for no difficulty, so it is never drawn.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,0,0,0
    ");
}

#[test]
fn bad_weight() {
    let case = Case {
        code: "bad-weight",
        setup: &[],
        mistake: replace(AI, "40,10,70", "40,80,70"),
        near_miss: replace(AI, "40,10,70", "40,40,40"),
    };
    assert_snapshot!(case.run(), @"
    warning[bad-weight]: Go has its minimum weight above its maximum, so the first result pins
        it at 70.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,80,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn trigger_for_every_side() {
    let case = Case {
        code: "trigger-for-every-side",
        setup: &[replace(AI, "70,1,0,1,0", "70,1,0,0,0")],
        mistake: replace(AI, "GO=Go", "GO=North push"),
        near_miss: replace(AI, "GO=Go", "GO=Any push"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-for-every-side]: North push has side 0, so every side draws it, not only
        North.
    at AI.INI:32: GO=North push,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,0,0,<none>,1,1,1
    unsafe fix: Limit it to North
      @@ AI.INI:31
       [AITriggerTypes]
      -GO=North push,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,0,0,<none>,1,1,1
      +GO=North push,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn difficulty_unlike_name() {
    let case = Case {
        code: "difficulty-unlike-name",
        setup: &[],
        mistake: replace(AI, "GO=Go", "GO=H_Go"),
        near_miss: replace(AI, "GO=Go", "GO=Ho_Go"),
    };
    assert_snapshot!(case.run(), @"
    hint[difficulty-unlike-name]: H_Go is for any difficulty, unlike what its name suggests.
    at AI.INI:32: GO=H_Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn defense_needs_enemy() {
    let case = Case {
        code: "defense-needs-enemy",
        setup: &[],
        mistake: replace(AI, "Go,TEAM,<all>,0,0,BUGGY", "Go,GUARD,<all>,0,0,BUGGY"),
        near_miss: replace(AI, "Go,TEAM,<all>,0,0,BUGGY", "Go,GUARD,<all>,0,1,TANK"),
    };
    assert_snapshot!(case.run(), @"
    hint[defense-needs-enemy]: Go is defensive but needs an enemy, so it misses the opening.
    at AI.INI:32: GO=Go,GUARD,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn half_defensive_trigger() {
    let case = Case {
        code: "half-defensive-trigger",
        setup: &[],
        mistake: replace(AI, "0,<none>,1", "0,GUARD,1"),
        near_miss: replace(AI, "0,<none>,1", "0,TEAM,1"),
    };
    assert_snapshot!(case.run(), @"
    hint[half-defensive-trigger]: Only one team of Go is defensive, so the AI trigger is not.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,GUARD,1,1,1
    ");
}

#[test]
fn too_few_defensive_teams() {
    let case = Case {
        code: "too-few-defensive-teams",
        setup: &[],
        mistake: replace(RULES, "MinimumAIDefensiveTeams=0,0,0", "MinimumAIDefensiveTeams=1,1,1"),
        near_miss: replace(
            RULES,
            "MinimumAIDefensiveTeams=0,0,0",
            "MinimumAIDefensiveTeams=1,1,1\nUseMinDefenseRule=no",
        ),
    };
    assert_snapshot!(case.run(), @"
    warning[too-few-defensive-teams]: North can raise 0 defensive teams but needs 1 before it
        attacks (Easy, Normal, Hard).
    at RULES.INI:3: MinimumAIDefensiveTeams=1,1,1
    ");
}
