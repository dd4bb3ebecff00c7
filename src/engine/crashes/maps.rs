//! Crashes of a map's own rows, and of its actions.

use super::Test::{Any, NoType};
use super::{CERTAIN, Crash, MapFault, Need, POSSIBLE, Remedy, Subject};
use crate::engine::{Kind, Release, Releases};

pub(super) static CRASHES: &[Crash] = &[
    Crash {
        code: "player-not-in-mission",
        title: "A mission's player is not in it",
        subject: Subject::Map(MapFault::PlayerNotInMission),
        fault: "names no country that the rows of its [Houses] put in play",
        effect: "The game crashes while it loads the map.",
        ..CERTAIN
    },
    Crash {
        code: "base-node-missing",
        title: "A base node that is missing",
        subject: Subject::Map(MapFault::BaseNodeMissing),
        fault: "counts a base node that is missing, or lacks a coordinate",
        effect: "The game crashes while it loads the map.",
        ..CERTAIN
    },
    Crash {
        code: "too-many-dropships",
        title: "Too many dropships",
        subject: Subject::Map(MapFault::TooManyDropships),
        fault: "is above 3",
        effect: "The loadout screen writes past its three slots, which can crash the game.",
        remedy: Remedy::Value("3"),
        ..POSSIBLE
    },
    Crash {
        code: "home-cell-out-of-range",
        title: "A home cell that is no waypoint",
        subject: Subject::Map(MapFault::HomeCellOutOfRange),
        fault: "is no waypoint from 0 to 100",
        effect: "It overwrites other data of the scenario, which can crash the game.",
        ..POSSIBLE
    },
    Crash {
        code: "action-count-too-high",
        title: "A row that counts too many actions",
        subject: Subject::Map(MapFault::ActionCountTooHigh),
        fault: "counts more actions than it has",
        effect: "The game crashes while it loads the map.",
        ..CERTAIN
    },
    Crash {
        code: "action-fields-cut-short",
        title: "An action that is cut short",
        subject: Subject::Map(MapFault::ActionCutShort),
        fault: "ends in an action of fewer than seven fields",
        effect: "The game crashes while it loads the map.",
        ..CERTAIN
    },
    Crash {
        code: "action-position-out-of-range",
        title: "An action that names nothing",
        subject: Subject::Map(MapFault::ActionPositionOutOfRange),
        fault: "names a superweapon, a voxel animation or a particle system past the end of \
                 its list",
        effect: "The game can crash when that action runs.",
        ..POSSIBLE
    },
    Crash {
        code: "meteor-shower-size-out-of-range",
        title: "A meteor shower of no known size",
        subject: Subject::Map(MapFault::MeteorShowerSize),
        fault: "asks for a meteor shower of a size outside 0 to 3",
        effect: "The game makes no meteors, or so many that it can crash.",
        ..POSSIBLE
    },
    Crash {
        code: "meteor-shower-without-animations",
        title: "A meteor shower without meteors",
        subject: Subject::Rules,
        when: &[Any(&[NoType(Kind::Animation, "METLARGE"), NoType(Kind::Animation, "METSMALL")])],
        needs: &[Need::MapAction(58)],
        fault: "lack the animation METLARGE or METSMALL",
        effect: "The game can crash when that action runs.",
        ..POSSIBLE
    },
    Crash {
        code: "missile-action-without-weapon",
        title: "A missile action without its weapon",
        subject: Subject::Rules,
        when: &[NoType(Kind::Weapon, "MultiLauncher")],
        needs: &[Need::MapAction(95)],
        fault: "lack the weapon MultiLauncher",
        effect: "The game can crash when that action runs.",
        ..POSSIBLE
    },
    Crash {
        code: "missile-action-without-weapon",
        title: "A missile action without its weapon",
        subject: Subject::Rules,
        when: &[NoType(Kind::Weapon, "ChemLauncher")],
        needs: &[Need::MapAction(96)],
        fault: "lack the weapon ChemLauncher",
        effect: "The game can crash when that action runs.",
        ..POSSIBLE
    },
    Crash {
        code: "reinforcement-without-dropship-type",
        title: "Reinforcements without the dropship's type",
        releases: Releases::until(Release::V0_3_0),
        subject: Subject::Rules,
        when: &[NoType(Kind::Aircraft, "DSHP")],
        needs: &[Need::MapAction(7), Need::MapAction(80)],
        fault: "lack the aircraft DSHP",
        effect: "Every reinforcement looks that up unchecked, which can crash the game.",
        ..POSSIBLE
    },
];
