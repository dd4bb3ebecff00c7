//! Teams that crash the game, or that can never be raised or filled; and the IDs of all AI objects.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn team_without_task_force() {
    let case = Case {
        code: "team-without-task-force",
        setup: &[],
        mistake: replace(AI, "TaskForce=FORCE", "TaskForce=<none>"),
        near_miss: replace(AI, "TaskForce=FORCE", "TaskForce=force"),
    };
    assert_snapshot!(case.run(), @"
    error[team-without-task-force]: Strike has no TaskForce, so the game crashes while loading,
        because an AI trigger names it.
    at AI.INI:20: TaskForce=<none>
    ");
}

#[test]
fn team_without_script() {
    let case = Case {
        code: "team-without-script",
        setup: &[],
        mistake: replace(AI, "Script=ORDERS", ";Script=ORDERS"),
        near_miss: replace(AI, "Script=ORDERS", "Script=orders"),
    };
    assert_snapshot!(case.run(), @"
    error[team-without-script]: Strike has no Script, so the game crashes when it sets out.
    at AI.INI:18: [TEAM]
    ");
}

#[test]
fn none_as_id() {
    let case = Case {
        code: "none-as-id",
        setup: &[],
        mistake: replace(AI, "1=GUARD", "1=GUARD\n2=none"),
        near_miss: replace(AI, "1=GUARD", "1=GUARD\n2=nones"),
    };
    assert_snapshot!(case.run(), @r#"
    error[none-as-id]: "none" in [TeamTypes] crashes the game while it loads.
    at AI.INI:17: 2=none
    unsafe fix: Make it a comment
      @@ AI.INI:16
       1=GUARD
      -2=none
      +;2=none
    "#);
}

#[test]
fn unknown_team_in_action() {
    let case = Case {
        code: "unknown-team-in-action",
        setup: &[WITH_SKIRMISH_MAP],
        mistake: append(
            MAP,
            "[Actions]\nT=1,7,1,TAEM,0,0,0,0,A\n[Triggers]\nT=North,<none>,Go,0,1,1,1,0",
        ),
        near_miss: append(
            MAP,
            "[Actions]\nT=1,7,1,TEAM,0,0,0,0,A\n[Triggers]\nT=North,<none>,Go,0,1,1,1,0",
        ),
    };
    assert_snapshot!(case.run(), @"
    error[unknown-team-in-action]: No team has the ID TAEM, so the game crashes when this action
        fires.
    at arena.map:8: T=1,7,1,TAEM,0,0,0,0,A
    also reported: idle-map-trigger, reinforcement-without-dropship-type, trigger-without-tag
    ");
}

#[test]
fn team_position_out_of_range() {
    let case = Case {
        code: "team-position-out-of-range",
        setup: &[WITH_SKIRMISH_MAP],
        mistake: append(
            MAP,
            "[Actions]\nT=1,7,1,2,0,0,0,0,A\n[Triggers]\nT=North,<none>,Go,0,1,1,1,0",
        ),
        near_miss: append(
            MAP,
            "[Actions]\nT=1,7,1,1,0,0,0,0,A\n[Triggers]\nT=North,<none>,Go,0,1,1,1,0",
        ),
    };
    assert_snapshot!(case.run(), @"
    warning[team-position-out-of-range]: This action names team number 2 of 2 teams, so what it
        does is undefined.
    at arena.map:8: T=1,7,1,2,0,0,0,0,A
    also reported: idle-map-trigger, reinforcement-without-dropship-type, trigger-without-tag
    ");
}

#[test]
fn unsafe_id() {
    let case = Case {
        code: "unsafe-id",
        setup: &[],
        mistake: replace(AI, "0=ORDERS", "0=ORDERS\n1=ABCDEFGHIJKLMNOPQRSTUVWX"),
        near_miss: replace(AI, "0=ORDERS", "0=ORDERS\n1=ABCDEFGHIJKLMNOPQRSTUVW"),
    };
    assert_snapshot!(case.run(), @"
    warning[unsafe-id]: The game cuts ABCDEFGHIJKLMNOPQRSTUVWX to 23 characters and then does
        not find its definition.
    at AI.INI:9: 1=ABCDEFGHIJKLMNOPQRSTUVWX
    ");
}

#[test]
fn unknown_link() {
    let case = Case {
        code: "unknown-link",
        setup: &[],
        mistake: replace(AI, "Script=ORDERS", "Script=ODRERS"),
        near_miss: replace(AI, "Script=ORDERS", "Script=orders"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-link]: No file defines the script ODRERS, so Strike disbands as it starts.
    at AI.INI:21: Script=ODRERS
    unsafe fix: Write ORDERS
      @@ AI.INI:20
       TaskForce=FORCE
      -Script=ODRERS
      +Script=ORDERS
       Max=1
    ");
}

#[test]
fn max_zero() {
    let case = Case {
        code: "max-zero",
        setup: &[],
        mistake: replace(AI, "Max=1", "Max=0"),
        near_miss: replace(AI, "Max=1", "Max=-1"),
    };
    assert_snapshot!(case.run(), @"
    warning[max-zero]: Strike has Max=0, which blocks every AI trigger that names it.
    at AI.INI:22: Max=0
    unsafe fix: Set Max to 1
      @@ AI.INI:21
       Script=ORDERS
      -Max=0
      +Max=1
       House=North
    ");
}

#[test]
fn cannot_recruit() {
    let case = Case {
        code: "cannot-recruit",
        setup: &[],
        mistake: replace(AI, "Max=1", "Max=1\nGroup=4"),
        near_miss: replace(AI, "Max=1", "Max=1\nGroup=4\nRecruiter=yes"),
    };
    assert_snapshot!(case.run(), @"
    warning[cannot-recruit]: Strike has Group=4 with Recruiter=no, so it can recruit no newly
        built unit.
    at AI.INI:23: Group=4
    unsafe fix: Set Group to -1
      @@ AI.INI:22
       Max=1
      -Group=4
      +Group=-1
       House=North
    ");
}

#[test]
fn cannot_recruit_by_the_group_of_its_task_force() {
    let case = Case {
        code: "cannot-recruit",
        setup: &[],
        mistake: replace(AI, "0=2,TANK", "0=2,TANK\nGroup=4"),
        near_miss: replace(AI, "0=2,TANK", "0=2,TANK\nGroup=-1"),
    };
    assert_snapshot!(case.run(), @"
    warning[cannot-recruit]: Strike has Group=4 with Recruiter=no, so it can recruit no newly
        built unit.
    at AI.INI:6: Group=4
    unsafe fix: Set Group to -1
      @@ AI.INI:5
       0=2,TANK
      -Group=4
      +Group=-1

    hint[cannot-recruit]: GUARD has Group=4 with Recruiter=no, so it can recruit no newly built
        unit.
    at AI.INI:6: Group=4
    unsafe fix: Set Group to -1
      @@ AI.INI:5
       0=2,TANK
      -Group=4
      +Group=-1
    ");
}

#[test]
fn cannot_recruit_by_both_groups() {
    let case = Case {
        code: "cannot-recruit",
        setup: &[
            replace(AI, "0=2,TANK", "0=2,TANK\nGroup=5"),
            replace(AI, "[GUARD]", "[GUARD]\nRecruiter=yes"),
        ],
        mistake: replace(AI, "Max=1", "Max=1\nGroup=4"),
        near_miss: replace(AI, "Max=1", "Max=1\nGroup=4\nRecruiter=yes"),
    };
    assert_snapshot!(case.run(), @"
    warning[cannot-recruit]: Strike has Group=4 with Recruiter=no, so it can recruit no newly
        built unit.
    at AI.INI:24: Group=4
    unsafe fix: Turn Recruiter on
      @@ AI.INI:25
       House=North
      +Recruiter=yes
    ");
}

#[test]
fn bad_waypoint() {
    let case = Case {
        code: "bad-waypoint",
        setup: &[],
        mistake: replace(AI, "Max=1", "Max=1\nWaypoint=none"),
        near_miss: replace(AI, "Max=1", "Max=1\nWaypoint=<none>"),
    };
    assert_snapshot!(case.run(), @"
    warning[bad-waypoint]: none is read as waypoint 378, which does not exist.
    at AI.INI:23: Waypoint=none
    unsafe fix: Write <none>
      @@ AI.INI:22
       Max=1
      -Waypoint=none
      +Waypoint=<none>
       House=North
    ");
}

#[test]
fn bad_waypoint_as_a_number() {
    let case = Case {
        code: "bad-waypoint",
        setup: &[],
        mistake: replace(AI, "Max=1", "Max=1\nWaypoint=3"),
        near_miss: replace(AI, "Max=1", "Max=1\nWaypoint=D"),
    };
    assert_snapshot!(case.run(), @"
    warning[bad-waypoint]: A team's waypoint is written in letters; a number clears it.
    at AI.INI:23: Waypoint=3
    unsafe fix: Write D
      @@ AI.INI:22
       Max=1
      -Waypoint=3
      +Waypoint=D
       House=North
    ");
}

#[test]
fn team_without_owner() {
    let case = Case {
        code: "team-without-owner",
        setup: &[WITH_SKIRMISH_MAP],
        mistake: append(
            MAP,
            "[Actions]\nT=1,4,1,GUARD,0,0,0,0,A\n[Triggers]\nT=North,<none>,Go,0,1,1,1,0",
        ),
        near_miss: append(
            MAP,
            "[Actions]\nT=1,4,1,TEAM,0,0,0,0,A\n[Triggers]\nT=North,<none>,Go,0,1,1,1,0",
        ),
    };
    assert_snapshot!(case.run(), @"
    warning[team-without-owner]: The House of GUARD is none, so the map's action raises nothing.
    at AI.INI:25: [GUARD]
    also reported: idle-map-trigger, trigger-without-tag
    ");
}

#[test]
fn unknown_house() {
    let case = Case {
        code: "unknown-house",
        setup: &[],
        mistake: replace(AI, "House=North", "House=Nroth"),
        near_miss: replace(AI, "House=North", "House=<none>"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-house]: No country is called Nroth, so the team has no owner. Did you mean
        North?
    at AI.INI:23: House=Nroth
    ");
}

#[test]
fn start_position_not_repeated() {
    let case = Case {
        code: "start-position-not-repeated",
        setup: &[WITH_FIRESTORM, replace(AI, "House=North", "House=Spawn1")],
        mistake: append(AIFS, "[TeamTypes]\n0=TEAM\n[TEAM]\nMax=2"),
        near_miss: append(AIFS, "[TeamTypes]\n0=TEAM\n[TEAM]\nHouse=Spawn1"),
    };
    assert_snapshot!(case.run(), @"
    warning[start-position-not-repeated]: This section leaves House out, so Strike can pass to
        another player of the same country.
    at AIFS.INI:3: [TEAM]
    unsafe fix: Repeat House here
      @@ AIFS.INI:4
       Max=2
      +House=Spawn1
    ");
}
