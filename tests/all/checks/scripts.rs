//! Script lines that stall a team, end it early, or point at nothing.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn malformed_script_line() {
    let case = Case {
        code: "malformed-script-line",
        setup: &[],
        mistake: replace(AI, "0=0,1", "0=0"),
        near_miss: replace(AI, "0=0,1", "0=0, 1"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[malformed-script-line]: "0" is not mission,argument, so what the game reads is
        undefined.
    at AI.INI:11: 0=0
    unsafe fix: Write 0,0
      @@ AI.INI:10
       [ORDERS]
      -0=0
      +0=0,0
       1=49,0
    "#);
}

#[test]
fn empty_script() {
    let case = Case {
        code: "empty-script",
        setup: &[],
        mistake: replace(AI, "0=0,1\n1=49,0", "Name=Nothing"),
        near_miss: replace(AI, "0=0,1\n1=49,0", "7=49,0"),
    };
    assert_snapshot!(case.run(), @"
    warning[empty-script]: Nothing has no lines, so its teams disband as they start.
    at AI.INI:10: [ORDERS]
    ");
}

#[test]
fn unknown_mission() {
    let case = Case {
        code: "unknown-mission",
        setup: &[],
        mistake: replace(AI, "0=0,1", "0=53,0"),
        near_miss: replace(AI, "0=0,1", "0=52,0"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-mission]: OpenTS has no mission 53, so a team that follows ORDERS stalls
        here.
    at AI.INI:11: 0=53,0
    ");
}

#[test]
fn argument_out_of_range() {
    let case = Case {
        code: "argument-out-of-range",
        setup: &[],
        mistake: replace(AI, "0=0,1", "0=46,3"),
        near_miss: replace(AI, "0=0,1", "0=46,131074"),
    };
    assert_snapshot!(case.run(), @"
    warning[argument-out-of-range]: 3 names nothing for Attack building in this scenario.
    at AI.INI:11: 0=46,3
    ");
}

#[test]
fn bad_jump() {
    let case = Case {
        code: "bad-jump",
        setup: &[],
        mistake: replace(AI, "1=49,0", "1=49,0\n9=6,4"),
        near_miss: replace(AI, "1=49,0", "1=49,0\n9=6,1"),
    };
    assert_snapshot!(case.run(), @"
    warning[bad-jump]: ORDERS has 3 lines, counted from 1, so a jump to 4 disbands the team.
    at AI.INI:13: 9=6,4
    ");
}

#[test]
fn change_script_idles() {
    let case = Case {
        code: "change-script-idles",
        setup: &[],
        mistake: replace(AI, "1=49,0", "1=49,0\n2=17,0"),
        near_miss: replace(AI, "1=49,0", "1=49,0\n2=18,1"),
    };
    assert_snapshot!(case.run(), @"
    warning[change-script-idles]: Change script does not start the new script, so the team idles
        from here.
    at AI.INI:13: 2=17,0
    ");
}

#[test]
fn unreachable_lines() {
    let case = Case {
        code: "unreachable-lines",
        setup: &[],
        mistake: replace(AI, "0=0,1", "0=11,5"),
        near_miss: replace(AI, "0=0,1", "2=11,5"),
    };
    assert_snapshot!(case.run(), @"
    hint[unreachable-lines]: Assign mission never ends, so ORDERS never gets past line 1.
    at AI.INI:12: 1=49,0
    ");
}

#[test]
fn waits_for_no_passengers() {
    let case = Case {
        code: "waits-for-no-passengers",
        setup: &[replace(RULES, "Strength=100", "Passengers=5")],
        mistake: replace(AI, "0=0,1", "2=43,0"),
        near_miss: replace(AI, "0=0,1", "2=14,0\n3=43,0"),
    };
    assert_snapshot!(case.run(), @"
    warning[waits-for-no-passengers]: Nothing before this line loads the transport, so the team
        waits for ever.
    at AI.INI:11: 2=43,0
    ");
}

#[test]
fn never_succeeds() {
    let case = Case {
        code: "never-succeeds",
        setup: &[],
        mistake: replace(AI, "1=49,0", "1=0,2"),
        near_miss: replace(AI, "1=49,0", "4=49,0"),
    };
    assert_snapshot!(case.run(), @"
    hint[never-succeeds]: ORDERS never marks success, so the weight of 1 AI trigger can only
        sink.
    at AI.INI:10: [ORDERS]
    ");
}

#[test]
fn a_team_without_a_transport_does_not_wait() {
    let game = game_after(&[replace(AI, "0=0,1", "2=43,0")]);
    assert!(!super::harness::codes_in(&game).contains("waits-for-no-passengers"));
}
