//! Map triggers that can never fire or never stop, and missions that cannot be won.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn map_trigger_circle() {
    let case = Case {
        code: "map-trigger-circle",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=South,<none>,Go,0,1,1,1,0", "SEND=South,SEND,Go,0,1,1,1,0"),
        near_miss: replace(MAP, "SEND=South,<none>,Go,0,1,1,1,0", "SEND=South,WIN,Go,0,1,1,1,0"),
    };
    assert_snapshot!(case.run(), @"
    error[map-trigger-circle]: The link of Go leads back into its own tag, so the map never
        loads.
    at arena.map:44: SEND=South,SEND,Go,0,1,1,1,0
    ");
}

#[test]
fn map_trigger_circle_with_forcing() {
    let case = Case {
        code: "map-trigger-circle",
        setup: &[WITH_MISSION],
        mistake: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,22,2,SEND,0,0,0,0,A",
        ),
        near_miss: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,54,2,SEND,0,0,0,0,A,22,2,SEND,0,0,0,0,A",
        ),
    };
    assert_snapshot!(case.run(), @"
    error[map-trigger-circle]: Go forces Go, which forces it in turn, until the game crashes.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,22,2,SEND,0,0,0,0,A
    ");
}

#[test]
fn reinforcement_repeats_member() {
    let case = Case {
        code: "reinforcement-repeats-member",
        setup: &[
            WITH_MISSION,
            replace(MAP, "SEND=1,4,1,RAID,0,0,0,0,A", "SEND=1,80,1,RAID,0,0,0,0,A"),
        ],
        mistake: replace(MAP, "0=2,BUGGY", "0=2,BUGGY\n1=1,BUGGY"),
        near_miss: replace(MAP, "0=2,BUGGY", "0=2,BUGGY\n1=1,BUGGY\n2=1,TANK"),
    };
    assert_snapshot!(case.run(), @"
    error[reinforcement-repeats-member]: Go reinforces RAID, whose task force has one unit in
        two slots, so the game crashes.
    at arena.map:55: SEND=1,80,1,RAID,0,0,0,0,A
    also reported: reinforcement-without-dropship-type, repeated-member
    ");
}

#[test]
fn no_way_to_win() {
    let case = Case {
        code: "no-way-to-win",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "Win,0,1,1,1", "Win,0,0,1,1"),
        near_miss: replace(MAP, "WIN=1,1,0,0", "WIN=1,2,0,1"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-way-to-win]: Nothing that can happen makes North win this mission on Easy.
    at arena.map:2: Player=North
    ");
}

#[test]
fn no_way_to_lose() {
    let case = Case {
        code: "no-way-to-lose",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "LOSE=1,2,0,0", "LOSE=1,2,0,1"),
        near_miss: replace(MAP, "LOSE=1,2,0,0", "LOSE=1,1,0,1"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-way-to-lose]: Nothing that can happen makes North lose this mission.
    at arena.map:2: Player=North
    ");
}

#[test]
fn victory_held() {
    let case = Case {
        code: "victory-held",
        setup: &[WITH_MISSION],
        mistake: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,4,1,RAID,0,0,0,0,A,15,0,0,0,0,0,0,A",
        ),
        near_miss: replace(
            MAP,
            "SEND=1,4,1,RAID,0,0,0,0,A",
            "SEND=2,15,0,0,0,0,0,0,A,70,3,TAG1,0,0,0,0,A",
        ),
    };
    assert_snapshot!(case.run(), @"
    warning[victory-held]: Go holds victory back, and no map trigger destroys its tag.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,15,0,0,0,0,0,0,A
    ");
}

#[test]
fn trigger_owner_not_in_play() {
    let case = Case {
        code: "trigger-owner-not-in-play",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "SEND=South,<none>,Go,0,1,1,1,0", "SEND=Spawn1,<none>,Go,0,1,1,1,0"),
        near_miss: replace(
            MAP,
            "SEND=South,<none>,Go,0,1,1,1,0",
            "SEND=<none>,<none>,Go,0,1,1,1,0",
        ),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-owner-not-in-play]: Go never fires: its owner, Start position 1, is not in
        play, so the game drops it.
    at arena.map:44: SEND=Spawn1,<none>,Go,0,1,1,1,0
    ");
}

#[test]
fn trigger_without_tag() {
    let case = Case {
        code: "trigger-without-tag",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "TAG1=0,Go,SEND\n", ""),
        near_miss: replace(MAP, "TAG1=0,Go,SEND", "TAG1=0,Go,Go"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-without-tag]: Go never fires: no tag holds it.
    at arena.map:44: SEND=South,<none>,Go,0,1,1,1,0
    unsafe fix: Give it a tag
      @@ arena.map:60
       TAG3=0,Lose,LOSE
      +GO-TG=0,Go,SEND
    ");
}

#[test]
fn trigger_never_enabled() {
    let case = Case {
        code: "trigger-never-enabled",
        setup: &[
            WITH_MISSION,
            replace(MAP, "SEND=South,<none>,Go,0,1,1,1,0", "SEND=South,<none>,Go,1,1,1,1,0"),
        ],
        mistake: replace(MAP, "WIN=1,1,0,0,", "WIN=2,54,2,SEND,0,0,0,0,A,1,0,0,"),
        near_miss: replace(MAP, "WIN=1,1,0,0,", "WIN=2,53,2,SEND,0,0,0,0,A,1,0,0,"),
    };
    assert_snapshot!(case.run(), @"
    warning[trigger-never-enabled]: Go never fires: it starts disabled, and no trigger that can
        fire enables it.
    at arena.map:44: SEND=South,<none>,Go,1,1,1,1,0
    ");
}

#[test]
fn events_never_met() {
    let case = Case {
        code: "events-never-met",
        setup: &[WITH_MISSION, replace(MAP, "SEND=1,13,0,10", "SEND=1,7,0,0")],
        mistake: replace(MAP, "Guard,None", "Guard,TAG2"),
        near_miss: replace(MAP, "Guard,None", "Guard,TAG1"),
    };
    assert_snapshot!(case.run(), @"
    warning[events-never-met]: Go never fires: nothing holds its tag that could report Killed by
        an attacker.
    at arena.map:49: SEND=1,7,0,0
    ");
}

#[test]
fn events_never_met_with_two_moments() {
    let case = Case {
        code: "events-never-met",
        setup: &[
            WITH_MISSION,
            replace(MAP, "Guard,None", "Guard,TAG1"),
            replace(MAP, "SEND=1,13,0,10", "SEND=2,44,0,0,40,0,0"),
        ],
        mistake: replace(MAP, "TAG1=0", "TAG1=1"),
        near_miss: replace(MAP, "TAG1=0", "TAG1=2"),
    };
    assert_snapshot!(case.run(), @"
    warning[events-never-met]: Go never fires: Attacked by and In the red by an attacker each
        last an instant, and a tag that fires once remembers neither.
    at arena.map:49: SEND=2,44,0,0,40,0,0
    ");
}

#[test]
fn variable_never_set() {
    let case = Case {
        code: "variable-never-set",
        setup: &[WITH_MISSION, replace(MAP, "SEND=1,13,0,10", "SEND=1,36,0,0")],
        mistake: replace(MAP, "0=3,1", "0=40,1"),
        near_miss: replace(MAP, "0=3,1", "0=39,0"),
    };
    assert_snapshot!(case.run(), @"
    warning[variable-never-set]: Go never fires: nothing that can happen sets Alarm.
    at arena.map:49: SEND=1,36,0,0
    ");
}

#[test]
fn no_tagged_objects() {
    let case = Case {
        code: "no-tagged-objects",
        setup: &[
            WITH_MISSION,
            replace(MAP, "SEND=1,4,1,RAID,0,0,0,0,A", "SEND=2,4,1,RAID,0,0,0,0,A,32,0,0,0,0,0,0,A"),
        ],
        mistake: replace(MAP, "Guard,None", "Guard,TAG2"),
        near_miss: replace(MAP, "Guard,None", "Guard,Go"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-tagged-objects]: Nothing holds the tag of Go, so Destroy tagged objects does
        nothing.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,32,0,0,0,0,0,0,A
    ");
}

#[test]
fn fires_every_frame() {
    let case = Case {
        code: "fires-every-frame",
        setup: &[WITH_MISSION, replace(MAP, "TAG1=0", "TAG1=2")],
        mistake: replace(MAP, "SEND=1,13,0,10", "SEND=1,30,0,1"),
        near_miss: replace(MAP, "SEND=1,13,0,10", "SEND=2,30,0,1,13,0,5"),
    };
    assert_snapshot!(case.run(), @"
    hint[fires-every-frame]: Go fires in every frame for as long as its events hold.
    at arena.map:44: SEND=South,<none>,Go,0,1,1,1,0
    ");
}

#[test]
fn variable_never_read() {
    let case = Case {
        code: "variable-never-read",
        setup: &[
            WITH_MISSION,
            replace(MAP, "SEND=1,4,1,RAID,0,0,0,0,A", "SEND=2,4,1,RAID,0,0,0,0,A,56,0,0,0,0,0,0,A"),
        ],
        mistake: replace(MAP, "WIN=1,11,0,1", "WIN=1,37,0,1"),
        near_miss: replace(MAP, "WIN=1,11,0,1", "WIN=1,36,0,0"),
    };
    assert_snapshot!(case.run(), @"
    hint[variable-never-read]: Alarm is set, but no map trigger waits for it.
    at arena.map:54: SEND=2,4,1,RAID,0,0,0,0,A,56,0,0,0,0,0,0,A
    ");
}
