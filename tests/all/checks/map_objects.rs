//! A map's houses, placed objects, waypoints and briefing.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn missing_waypoint() {
    let case = Case {
        code: "missing-waypoint",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "0=3,1", "0=3,2"),
        near_miss: replace(MAP, "0=3,1", "0=3,0"),
    };
    assert_snapshot!(case.run(), @"
    warning[missing-waypoint]: Script MARCH, line 1 uses waypoint 2, which the map does not
        place.
    at arena.map:37: 0=3,2
    ");
}

#[test]
fn unknown_placed_type() {
    let case = Case {
        code: "unknown-placed-type",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "South,BUGGY,256", "South,BUGY,256"),
        near_miss: replace(MAP, "South,BUGGY,256", "South,buggy,256"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-placed-type]: The rules have no vehicle BUGY, so the map does not place it.
    at arena.map:41: 0=South,BUGY,256,30,31,0,Guard,None,0,-1,0,-1,1,1
    ");
}

#[test]
fn object_owner_not_in_play() {
    let case = Case {
        code: "object-owner-not-in-play",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "0=South,BUGGY", "0=East,BUGGY"),
        near_miss: replace(MAP, "0=South,BUGGY", "0=North,BUGGY"),
    };
    assert_snapshot!(case.run(), @"
    warning[object-owner-not-in-play]: East is not in play, so the map does not place its
        objects.
    at arena.map:41: 0=East,BUGGY,256,30,31,0,Guard,None,0,-1,0,-1,1,1
    ");
}

#[test]
fn houses_out_of_order() {
    let case = Case {
        code: "houses-out-of-order",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "0=North\n1=South", "0=South"),
        near_miss: replace(MAP, "0=North\n1=South", "0=South\n1=North"),
    };
    assert_snapshot!(case.run(), @"
    warning[houses-out-of-order]: South is not in play: it is country 2 of the rules, and with 1
        row the map has only North.
    at arena.map:6: 0=South
    also reported: house-not-in-play, object-owner-not-in-play, team-without-owner,
        trigger-owner-not-in-play
    ");
}

#[test]
fn change_into_global_object() {
    let case = Case {
        code: "change-into-global-object",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "0=3,1", "0=18,0"),
        near_miss: replace(MAP, "0=3,1", "0=3,0"),
    };
    assert_snapshot!(case.run(), @"
    warning[change-into-global-object]: MARCH changes to number 0, which is Strike of AI.INI,
        and not the mission's own.
    at arena.map:37: 0=18,0
    ");
}

#[test]
fn briefing_cut_short() {
    let case = Case {
        code: "briefing-cut-short",
        setup: &[WITH_MISSION, replace(MAP, "[Units]", "[Briefing]\n1=Hold the pass\n[Units]")],
        mistake: replace(MAP, "the pass", "the pass; then strike"),
        near_miss: replace(MAP, "the pass", "the pass ; reworded"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[briefing-cut-short]: The briefing's line ends at the semicolon, after "Hold the
        pass".
    at arena.map:41: 1=Hold the pass; then strike
    "#);
}

#[test]
fn one_way_alliance() {
    let case = Case {
        code: "one-way-alliance",
        setup: &[WITH_MISSION],
        mistake: replace(MAP, "[South]", "[South]\nAllies=North"),
        near_miss: replace(MAP, "[South]", "[North]\nAllies=South\n[South]\nAllies=North"),
    };
    assert_snapshot!(case.run(), @"
    hint[one-way-alliance]: South is allied to North, but not the other way round.
    at arena.map:10: Allies=North
    ");
}

#[test]
fn difficulty_without_ai_triggers() {
    let case = Case {
        code: "difficulty-without-ai-triggers",
        setup: &[
            WITH_MISSION,
            replace(MAP, "Player=North", "Player=North\nIgnoreGlobalAITriggers=yes"),
            replace(
                MAP,
                "[Units]",
                "[AITriggerTypes]\nOWN=Own,RAID,South,0,-1,<none>,0,9,9,9,1,0,0,0,<none>,1,1,1\n[AITriggerTypesEnable]\nOWN=yes\n[Units]",
            ),
        ],
        mistake: replace(MAP, "<none>,1,1,1\n", "<none>,0,1,1\n"),
        near_miss: replace(MAP, "9,9,9", "8,8,8"),
    };
    assert_snapshot!(case.run(), @"
    hint[difficulty-without-ai-triggers]: South has no AI trigger on Easy.
    at arena.map:42: OWN=Own,RAID,South,0,-1,<none>,0,9,9,9,1,0,0,0,<none>,0,1,1
    also reported: max-zero
    ");
}
