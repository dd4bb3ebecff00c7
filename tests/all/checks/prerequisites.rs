//! Prerequisites that a player can never meet.

use insta::assert_snapshot;

use super::case::{ART, Case, GameStep, MPLAYER, append, replace};

const WITH_A_BASE: &[GameStep<'_>] = &[
    append(
        MPLAYER,
        "[BuildingTypes]\n1=YARD\n2=LAB\n3=DISH\n[YARD]\nOwner=North\nFactory=BuildingType\nStrength=9\n\
     [LAB]\nOwner=North\nTechLevel=1\nStrength=9\nPrerequisite=YARD\n[DISH]\nOwner=North\nStrength=9\nTechLevel=2\nPrerequisite=LAB",
    ),
    append(ART, "[YARD]\nCameo=A\n[LAB]\nCameo=A\n[DISH]\nCameo=A"),
];

#[test]
fn unbuildable_prerequisite() {
    let case = Case {
        code: "unbuildable-prerequisite",
        setup: WITH_A_BASE,
        mistake: replace(MPLAYER, "[LAB]\nOwner=North", "[LAB]\nOwner=South"),
        near_miss: replace(MPLAYER, "[LAB]\nOwner=North", "[LAB]\nOwner=South,North"),
    };
    assert_snapshot!(case.run(), @"
    warning[unbuildable-prerequisite]: DISH needs LAB, which North cannot build: this country is
        not among its owners.
    at MPLAYER.INI:18: Prerequisite=LAB
    also reported: no-buildup
    ");
}

#[test]
fn prerequisite_circle() {
    let case = Case {
        code: "prerequisite-circle",
        setup: WITH_A_BASE,
        mistake: replace(MPLAYER, "Prerequisite=YARD", "Prerequisite=DISH"),
        near_miss: replace(MPLAYER, "Prerequisite=YARD", "Prerequisite=YARD,YARD"),
    };
    assert_snapshot!(case.run(), @"
    warning[prerequisite-circle]: LAB needs DISH, which needs LAB, so a player can never build
        it.
    at MPLAYER.INI:13: Prerequisite=DISH
    also reported: no-buildup
    ");
}
