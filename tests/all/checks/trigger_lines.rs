//! AI trigger lines whose fields are not where, or what, they seem.

use insta::assert_snapshot;

use super::case::*;

const WITH_TRIGGER_IN_MAP: GameStep = append(
    MAP,
    "[AITriggerTypes]\nOWN=Own,TEAM,<all>,0,-1,<none>,00,40,10,70,1,0,1,0,<none>,1,1,1",
);

#[test]
fn trigger_fields_shifted() {
    let case = Case {
        code: "trigger-fields-shifted",
        setup: &[],
        mistake: replace(AI, "GO=Go,", "GO=Go, now,"),
        near_miss: replace(AI, "GO=Go,", "GO=Go now,"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-fields-shifted]: A comma in the name shifts every later field right.
    at AI.INI:32: GO=Go, now,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    unsafe fix: Remove the comma
      @@ AI.INI:31
       [AITriggerTypes]
      -GO=Go, now,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
      +GO=Go now,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn trigger_fields_shifted_by_an_empty_field() {
    let case = Case {
        code: "trigger-fields-shifted",
        setup: &[],
        mistake: replace(AI, "0,<none>,1,1,1", "0,,1,1,1"),
        near_miss: replace(AI, "0,<none>,1,1,1", "0,<none>,1,1,1"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-fields-shifted]: An empty field vanishes, so every later field shifts left.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,,1,1,1
    unsafe fix: Fill the empty fields
      @@ AI.INI:31
       [AITriggerTypes]
      -GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,,1,1,1
      +GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn trigger_line_short() {
    let case = Case {
        code: "trigger-line-short",
        setup: &[],
        mistake: replace(AI, "70,1,0,1,0,<none>,1,1,1", "70"),
        near_miss: replace(AI, "70,1,0,1,0,<none>,1,1,1", "70,1,0,1,0,<none>,1,1,1"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-line-short]: This AI trigger has only 10 of its 18 fields, so it is off in
        skirmish.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70
    ");
}

#[test]
fn trigger_word_as_number() {
    let case = Case {
        code: "trigger-word-as-number",
        setup: &[],
        mistake: replace(AI, "<none>,1,1,1", "<none>,yes,1,1"),
        near_miss: replace(AI, "<none>,1,1,1", "<none>,0,1,1"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[trigger-word-as-number]: The field Easy is "yes", which an AI trigger reads as 0.
    at AI.INI:32: GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,yes,1,1
    unsafe fix: Write numbers
      @@ AI.INI:31
       [AITriggerTypes]
      -GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,yes,1,1
      +GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    "#);
}

#[test]
fn unknown_team() {
    let case = Case {
        code: "unknown-team",
        setup: &[],
        mistake: replace(AI, "Go,TEAM", "Go,TAEM"),
        near_miss: replace(AI, "Go,TEAM", "Go,strike"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-team]: No team is called TAEM, so the AI trigger never fires.
    at AI.INI:32: GO=Go,TAEM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn unknown_team_with_a_typo() {
    let case = Case {
        code: "unknown-team",
        setup: &[],
        mistake: replace(AI, "Go,TEAM", "Go,TEAMS"),
        near_miss: replace(AI, "Go,TEAM", "Go,team"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-team]: No team is called TEAMS, so the AI trigger never fires.
    at AI.INI:32: GO=Go,TEAMS,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    unsafe fix: Write TEAM
      @@ AI.INI:31
       [AITriggerTypes]
      -GO=Go,TEAMS,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
      +GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn name_shadows_id() {
    let case = Case {
        code: "name-shadows-id",
        setup: &[replace(AI, "Go,TEAM", "Go,GUARD")],
        mistake: replace(AI, "Name=Strike", "Name=Guard"),
        near_miss: replace(AI, "Name=Strike", "Name=Guards"),
    };
    assert_snapshot!(case.run(), @"
    warning[name-shadows-id]: The earlier team TEAM has the name GUARD, so the AI trigger gets
        that instead of the team GUARD.
    at AI.INI:32: GO=Go,GUARD,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1
    ");
}

#[test]
fn trigger_id_case() {
    let case = Case {
        code: "trigger-id-case",
        setup: &[WITH_SKIRMISH_MAP],
        mistake: append(MAP, "[AITriggerTypes]\ngo=Go,GUARD"),
        near_miss: append(MAP, "[AITriggerTypes]\nGO=Go,GUARD"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-id-case]: The game knows this AI trigger as GO, so it skips the line of go.
    at arena.map:8: go=Go,GUARD
    unsafe fix: Write GO
      @@ arena.map:7
       [AITriggerTypes]
      -go=Go,GUARD
      +GO=Go,GUARD
    reported after the fix: defense-needs-enemy
    ");
}

#[test]
fn trigger_not_enabled() {
    let case = Case {
        code: "trigger-not-enabled",
        setup: &[WITH_SKIRMISH_MAP, WITH_TRIGGER_IN_MAP],
        mistake: append(MAP, "[AITriggerTypesEnable]\nGO=yes"),
        near_miss: append(MAP, "[AITriggerTypesEnable]\nOWN=yes"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-not-enabled]: The map does not list Own in [AITriggerTypesEnable], so it is
        never drawn.
    at arena.map:8: OWN=Own,TEAM,<all>,0,-1,<none>,00,40,10,70,1,0,1,0,<none>,1,1,1
    unsafe fix: Enable it
      @@ arena.map:10
       GO=yes
      +OWN=yes
    ");
}

#[test]
fn enabled_despite_no() {
    let case = Case {
        code: "enabled-despite-no",
        setup: &[WITH_SKIRMISH_MAP],
        mistake: append(MAP, "[AITriggerTypesEnable]\nGO=no"),
        near_miss: append(MAP, "[AITriggerTypesEnable]\nGO=yes"),
    };
    assert_snapshot!(case.run(), @"
    warning[enabled-despite-no]: Being listed enables Go in skirmish, even with =no.
    at arena.map:8: GO=no
    ");
}

#[test]
fn enabled_despite_no_for_a_trigger_of_the_map() {
    let case = Case {
        code: "enabled-despite-no",
        setup: &[WITH_SKIRMISH_MAP, WITH_TRIGGER_IN_MAP],
        mistake: append(MAP, "[AITriggerTypesEnable]\nOWN=no"),
        near_miss: append(MAP, "[AITriggerTypesEnable]\nOWN=yes"),
    };
    assert_snapshot!(case.run(), @"
    warning[enabled-despite-no]: Being listed enables Own in skirmish, even with =no.
    at arena.map:10: OWN=no
    unsafe fix: Unlist it
      @@ arena.map:9
       [AITriggerTypesEnable]
      -OWN=no
      +;OWN=no
    reported after the fix: trigger-not-enabled
    ");
}
