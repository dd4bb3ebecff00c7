//! Rows of map triggers and tags that the engine misreads, or that name what is not there.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn map_trigger_cut_short() {
    let case = Case {
        code: "map-trigger-cut-short",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=South,<none>,Go,0,1,1,1,0", "SEND=South,<none>"),
        near_miss: replace(MAP, "SEND=South,<none>,Go,0,1,1,1,0", "SEND=South,<none>,Go"),
    };
    assert_snapshot!(case.run(), @"
    error[map-trigger-cut-short]: The map trigger SEND lacks its link or its name, which can
        crash the game while it loads.
    at arena.map:44: SEND=South,<none>
    ");
}

#[test]
fn step_count_wrong() {
    let case = Case {
        code: "step-count-wrong",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=1,13,0,10", "SEND=2,13,0,10"),
        near_miss: replace(MAP, "SEND=1,13,0,10", "SEND=1,13,0,10,8,0,0"),
    };
    assert_snapshot!(case.run(), @"
    error[step-count-wrong]: This row counts 2 events and has 1, so the game crashes while it
        loads the map.
    at arena.map:49: SEND=2,13,0,10
    unsafe fix: Write 1
      @@ arena.map:48
       [Events]
      -SEND=2,13,0,10
      +SEND=1,13,0,10
       WIN=1,11,0,1
    ");
}

#[test]
fn variable_out_of_range() {
    let case = Case {
        code: "variable-out-of-range",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=1,13,0,10", "SEND=1,37,0,50"),
        near_miss: replace(MAP, "SEND=1,13,0,10", "SEND=1,37,0,49"),
    };
    assert_snapshot!(case.run(), @"
    error[variable-out-of-range]: Local off in Go names variable 50, which does not exist.
    at arena.map:49: SEND=1,37,0,50
    ");
}

#[test]
fn waypoint_out_of_range() {
    let case = Case {
        code: "waypoint-out-of-range",
        setup: &[WITH_MISSION],
        mistake: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,8,0,0,0,0,0,0,CX",
        ),
        near_miss: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,8,0,0,0,0,0,0,CW",
        ),
    };
    assert_snapshot!(case.run(), @"
    error[waypoint-out-of-range]: Flare in Go names waypoint 101, which no map can have.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,8,0,0,0,0,0,0,CX
    also reported: flare-animation-unset
    ");
}

#[test]
fn comma_in_trigger_name() {
    let case = Case {
        code: "comma-in-trigger-name",
        setup: &[WITH_MISSION],
        mistake: replace(
            MAP,
            "SEND=South,<none>,Go,0,1,1,1,0",
            "SEND=South,<none>,Go, go,0,1,1,1,0",
        ),
        near_miss: replace(
            MAP,
            "SEND=South,<none>,Go,0,1,1,1,0",
            "SEND=South,<none>,Go,0,1,1,1,0,0",
        ),
    };
    assert_snapshot!(case.run(), @r#"
    warning[comma-in-trigger-name]: The comma after "Go" shifts this trigger's flags, so its
        difficulties are misread.
    at arena.map:44: SEND=South,<none>,Go, go,0,1,1,1,0
    unsafe fix: Take the comma out
      @@ arena.map:43
       [Triggers]
      -SEND=South,<none>,Go, go,0,1,1,1,0
      +SEND=South,<none>,Go go,0,1,1,1,0
       WIN=North,<none>,Win,0,1,1,1,0
    "#);
}

#[test]
fn row_without_trigger() {
    let case = Case {
        code: "row-without-trigger",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=1,13,0,10", "Send=1,13,0,10"),
        near_miss: replace(MAP, "SEND=1,13,0,10", "SEND=1,13,0,20"),
    };
    assert_snapshot!(case.run(), @"
    warning[row-without-trigger]: [Triggers] has no Send, so these events are never read. It is
        spelled SEND there.
    at arena.map:49: Send=1,13,0,10
    also reported: events-never-met, idle-map-trigger
    ");
}

#[test]
fn unknown_trigger_or_tag() {
    let case = Case {
        code: "unknown-trigger-or-tag",
        setup: &[WITH_MISSION],
        mistake: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,53,2,WINN,0,0,0,0,A",
        ),
        near_miss: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,53,2,win,0,0,0,0,A",
        ),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-trigger-or-tag]: Enable trigger in Go names WINN, which does not exist.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,53,2,WINN,0,0,0,0,A
    ");
}

#[test]
fn unknown_event_or_action() {
    let case = Case {
        code: "unknown-event-or-action",
        setup: &[WITH_MISSION],
        mistake: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,119,0,0,0,0,0,0,A",
        ),
        near_miss: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,114,0,0,0,0,0,0,A",
        ),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-event-or-action]: In Go, the unknown action 119 does nothing.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,119,0,0,0,0,0,0,A
    ");
}

#[test]
fn wrong_parameter_kind() {
    let case = Case {
        code: "wrong-parameter-kind",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=1,4,1,RAID,0,0,0,0,A", "SEND=1,4,0,RAID,0,0,0,0,A"),
        near_miss: replace(MAP, "SEND=1,4,1,RAID,0,0,0,0,A", "SEND=1,4,4,RAID,0,0,0,0,0"),
    };
    assert_snapshot!(case.run(), @"
    warning[wrong-parameter-kind]: Create team in Go has the wrong kind, so the game does not
        get RAID.
    at arena.map:54: SEND=1,4,0,RAID,0,0,0,0,A
    ");
}

#[test]
fn house_not_in_play() {
    let case = Case {
        code: "house-not-in-play",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=1,13,0,10", "SEND=1,10,0,2"),
        near_miss: replace(MAP, "SEND=1,13,0,10", "SEND=1,10,0,1"),
    };
    assert_snapshot!(case.run(), @"
    warning[house-not-in-play]: No buildings left in Go names house 2, which is not in play, so
        it holds at once.
    at arena.map:49: SEND=1,10,0,2
    ");
}

#[test]
fn position_past_list() {
    let case = Case {
        code: "position-past-list",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=1,13,0,10", "SEND=1,32,0,3"),
        near_miss: replace(MAP, "SEND=1,13,0,10", "SEND=1,32,0,2"),
    };
    assert_snapshot!(case.run(), @"
    warning[position-past-list]: Owns building in Go names building 3, and the rules have 3.
    at arena.map:49: SEND=1,32,0,3
    ");
}

#[test]
fn two_countdowns() {
    let case = Case {
        code: "two-countdowns",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=1,13,0,10", "SEND=2,13,0,10,51,0,20"),
        near_miss: replace(MAP, "SEND=1,13,0,10", "SEND=2,13,0,10,47,0,20"),
    };
    assert_snapshot!(case.run(), @"
    warning[two-countdowns]: Go has two countdowns, and the game uses the first for both.
    at arena.map:49: SEND=2,13,0,10,51,0,20
    ");
}

#[test]
fn idle_map_trigger() {
    let case = Case {
        code: "idle-map-trigger",
        setup: &[WITH_MISSION],
        mistake: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,13,0,1,0,0,0,0,A",
        ),
        near_miss: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,3,0,1,0,0,0,0,A",
        ),
    };
    assert_snapshot!(case.run(), @"
    hint[idle-map-trigger]: The action Alert house in Go has no effect.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,13,0,1,0,0,0,0,A
    ");
}

#[test]
fn waypoint_forms_differ() {
    let case = Case {
        code: "waypoint-forms-differ",
        setup: &[WITH_MISSION],
        mistake: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,17,0,0,0,0,0,0,B",
        ),
        near_miss: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,17,0,1,0,0,0,0,B",
        ),
    };
    assert_snapshot!(case.run(), @"
    hint[waypoint-forms-differ]: Reveal around in Go uses waypoint 0, and ignores the letters
        for 1.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,17,0,0,0,0,0,0,B
    ");
}
